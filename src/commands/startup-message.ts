import { type AddressInfo, isIPv6 } from 'node:net';
import type { NetworkInterfaceInfo } from 'node:os';

/**
 * Formats the message that `serve` prints once it is listening on `address` and `port`: the site's URL for this
 * machine, `databaseLocation`, and the URLs at which other devices can reach the site: `publicOrigin` if it is
 * defined, and otherwise those of `interfaces`.
 */
export function formatStartupMessage(
  { address, port }: AddressInfo,
  databaseLocation: string,
  interfaces: NetworkInterfaceInfo[],
  publicOrigin?: string,
): string {
  const formatUrl = (host: string) => `http://${isIPv6(host) ? `[${host}]` : host}:${port}`;
  const isWildcardAddress = address === '0.0.0.0' || address === '::';
  // Cookies are scoped by hostname, so the local URL stays 127.0.0.1 when HOST changes to a wildcard address.
  const firstLine = `Ninefour is at ${formatUrl(isWildcardAddress ? '127.0.0.1' : address)} with its data in ${databaseLocation}`;
  if (publicOrigin) return `${firstLine}\nPlayers open it at ${publicOrigin}`;
  if (/^(127\.|::1$)/.test(address)) {
    return `${firstLine}\nOnly this machine can open it: set HOST=0.0.0.0 to accept connections from other devices.`;
  }

  // Omit link-local IPv6 addresses (those with a nonzero `scopeid`), which browsers cannot open.
  const externalAddresses = interfaces
    .filter(
      ({ internal, family, scopeid }) => !internal && (family === 'IPv4' || (address === '::' && !scopeid)),
    )
    .map((networkInterface) => networkInterface.address);
  const externalUrls = (isWildcardAddress ? externalAddresses : [address]).map(formatUrl);
  return [
    firstLine,
    externalUrls.length
      ? `Other devices can open it at ${externalUrls.join(' or ')}`
      : 'Other devices can open it once this machine is on a network.',
    'A browser’s games are tied to the URL that it used, so always use the same URL on each device.',
  ].join('\n');
}
