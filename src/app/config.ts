import { existsSync } from 'node:fs';
import { isIP } from 'node:net';
import { isAbsolute, join } from 'node:path';
import envPaths from 'env-paths';
import { SetupError } from '../core/setup-error.ts';
import { validateDatabaseUrl } from '../storage/database/database-url.ts';

/** The server's settings, read once from environment variables. */
export interface Config {
  port: number;
  host: string;
  /** The origin of `PUBLIC_URL`, such as `https://games.example.org`. If undefined, each request's is used. */
  publicOrigin?: string;
  databaseUrl: string;
  sessionSecret?: string;
  /** The number of trusted reverse proxies, or their IP addresses, CIDR ranges or `NAMED_SUBNETS`. */
  trustProxy: number | string[];
  /** The maximum number of requests per minute for one player. 0 disables every rate limit. */
  rateLimit: number;
}

/** 20 requests per second. A keystroke sends at most one request, and nobody types that fast for a minute. */
const DEFAULT_RATE_LIMIT = 1200;

/** The subnet names that Express's `trust proxy` setting accepts. */
const NAMED_SUBNETS = ['loopback', 'linklocal', 'uniquelocal'];

/** Returns the settings in `env`, treating an empty variable as unset. Throws `SetupError` for an invalid value. */
export function readConfig(env: Record<string, string | undefined>): Config {
  const readString = (name: string) => env[name]?.trim() || undefined;
  const readInteger = (name: string, maxValue: number) => {
    const value = readString(name);
    if (value === undefined) return undefined;
    if (/^\d+$/.test(value) && Number(value) <= maxValue) return Number(value);
    throw new SetupError(
      `${name} must be a whole number from 0 to ${maxValue}, not ${JSON.stringify(value)}.`,
    );
  };
  validateTimeZone(readString('TZ'));
  return {
    port: readInteger('PORT', 65_535) ?? 3000,
    host: readString('HOST') ?? '127.0.0.1',
    publicOrigin: parsePublicUrl(readString('PUBLIC_URL')),
    databaseUrl: validateDatabaseUrl(
      readString('DATABASE_URL') ?? join(envPaths('ninefour', { suffix: '' }).data, 'ninefour.db'),
    ),
    sessionSecret: readString('SESSION_SECRET'),
    trustProxy: parseTrustProxy(readString('TRUST_PROXY') ?? 'off'),
    rateLimit: readInteger('RATE_LIMIT', 1_000_000_000) ?? DEFAULT_RATE_LIMIT,
  };
}

/**
 * Throws `SetupError` if `setting`, the value of `TZ`, is an unknown time zone. Node.js silently falls back to UTC
 * for an unknown zone, so if the process's offset is 0 in both January and July, the named zone's must be 0 too.
 */
function validateTimeZone(setting = 'UTC'): void {
  const zone = setting.replace(/^:/, '');
  if (/^(UTC|GMT)[+-]0*[1-9]/i.test(zone)) {
    throw new SetupError(
      `TZ must name a time zone, such as Europe/London. In ${JSON.stringify(setting)} the sign is reversed, as POSIX requires: UTC+3 is three hours behind UTC.`,
    );
  }
  const utcMidnights = [0, 6].map((month) => new Date(Date.UTC(new Date().getFullYear(), month)));
  if (utcMidnights.some((midnight) => midnight.getTimezoneOffset() !== 0)) return;
  if (/^(UTC|GMT)0?$/.test(zone) || (isAbsolute(zone) && existsSync(zone))) return;
  try {
    const timeFormat = new Intl.DateTimeFormat('en-GB', { timeZone: zone, timeStyle: 'short' });
    if (utcMidnights.every((midnight) => timeFormat.format(midnight) === '00:00')) return;
  } catch {
    // `Intl` rejects an unknown zone; the `SetupError` below reports it.
  }
  throw new SetupError(
    `TZ must name a time zone exactly, such as Europe/London, not ${JSON.stringify(setting)}.`,
  );
}

/** Returns the origin of `value`, from `PUBLIC_URL`. Throws `SetupError` unless it is only an HTTP or HTTPS origin. */
function parsePublicUrl(value: string | undefined): string | undefined {
  if (value === undefined) return undefined;
  const url = URL.parse(value);
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url.origin;
  // The error message omits `value`, which may contain a password.
  throw new SetupError(
    'PUBLIC_URL must be an http:// or https:// URL with only a host and an optional port, such as https://games.example.org.',
  );
}

/** Converts `value`, from `TRUST_PROXY`, to a proxy count or a list of networks. Throws `SetupError` if invalid. */
function parseTrustProxy(value: string): number | string[] {
  if (/^(off|false|no)$/i.test(value)) return 0;
  // In Express, `true` lets any client spoof its IP address. A host who sets "true" means one proxy.
  if (/^(on|true|yes)$/i.test(value)) return 1;
  if (/^\d{1,2}$/.test(value)) return Number(value);
  const proxies = value.split(',').map((proxy) => proxy.trim());
  if (proxies.every((proxy) => NAMED_SUBNETS.includes(proxy) || isIpOrCidr(proxy))) return proxies;
  throw new SetupError(
    `TRUST_PROXY must be off, a number of proxies, or their IP addresses (such as loopback or 10.0.0.0/8), not ${JSON.stringify(value)}.`,
  );
}

/** Returns whether `text` is an IPv4 or IPv6 address, with an optional CIDR prefix length. */
function isIpOrCidr(text: string): boolean {
  const [, ipAddress = '', prefixLength = '1'] = /^([^/]+)(?:\/([1-9]\d*))?$/.exec(text) ?? [];
  return isIP(ipAddress) > 0 && Number(prefixLength) <= (isIP(ipAddress) === 4 ? 32 : 128);
}
