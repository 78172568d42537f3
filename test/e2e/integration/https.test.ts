/** Tests the site behind a real nginx and a real Caddy, with the configurations in `docs/hosting.md`. */
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { connect as connectTls } from 'node:tls';
import { expect, it, onTestFinished, vi } from 'vitest';
import { spawnServer } from '../../support/cli-process.ts';
import { createEmptyDatabase } from '../../support/database.ts';
import { findFreePort } from '../../support/ports.ts';
import { SAMPLE_PUZZLE } from '../../support/sudoku.ts';
import { createTempDirectory } from '../../support/temp-directory.ts';
import { locateCell, openTab, pollInputValue, pollText } from '../chromium/browser.ts';

/**
 * Starts the site, and an nginx reverse proxy with a self-signed certificate, until the test ends. Returns the public
 * HTTPS URL and a function that reads nginx's access log.
 */
async function startSiteBehindNginx() {
  const { baseUrl } = await spawnServer({
    DATABASE_URL: await createEmptyDatabase(),
    TRUST_PROXY: 'loopback',
    RATE_LIMIT: '',
  });
  const nginxDirectory = mkdtempSync(join(tmpdir(), 'ninefour-'));
  // When root starts nginx, the worker processes run as another user, who needs access to the directory.
  chmodSync(nginxDirectory, 0o755);
  const certificateArgs = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=games.test';
  execFileSync('openssl', `${certificateArgs} -keyout key.pem -out fullchain.pem`.split(' '), {
    cwd: nginxDirectory,
    stdio: 'pipe',
  });

  const port = await findFreePort();
  const [, documentedServerBlock] = /```nginx\n(.*?)```/s.exec(readFileSync('docs/hosting.md', 'utf8'));
  const serverBlock = documentedServerBlock
    .replace('listen 443', `listen 127.0.0.1:${port}`)
    .replaceAll('/etc/ssl/games', nginxDirectory)
    .replace('http://127.0.0.1:3000', baseUrl);
  const tempPathDirectives = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (name) => `${name}_temp_path ${nginxDirectory}/${name};`,
  );
  const config = `daemon off; pid pid; events {} http { access_log access.log; ${tempPathDirectives.join(' ')} ${serverBlock} }`;
  writeFileSync(join(nginxDirectory, 'nginx.conf'), config);
  // Debian installs nginx in /usr/sbin, which is not on a non-root user's PATH.
  const env = { ...process.env, PATH: `${process.env.PATH}:/usr/sbin` };
  const nginx = spawn('nginx', ['-p', nginxDirectory, '-c', 'nginx.conf', '-e', 'stderr'], {
    env,
    stdio: 'inherit',
  });
  onTestFinished(async () => {
    nginx.kill();
    await once(nginx, 'close');
    rmSync(nginxDirectory, { recursive: true });
  });
  await vi.waitFor(() => once(connect(port, '127.0.0.1').end(), 'connect'), 15_000);
  return {
    baseUrl: `https://games.test:${port}`,
    readAccessLog: () => readFileSync(join(nginxDirectory, 'access.log'), 'utf8'),
  };
}

/**
 * Starts the site with `PUBLIC_URL`, and a Caddy reverse proxy with a certificate from Caddy's local authority, until
 * the test ends. Returns the public HTTPS URL.
 */
async function startSiteBehindCaddy() {
  const port = await findFreePort();
  const publicUrl = `https://games.test:${port}`;
  const { baseUrl } = await spawnServer({
    DATABASE_URL: await createEmptyDatabase(),
    PUBLIC_URL: publicUrl,
    TRUST_PROXY: 'loopback',
    RATE_LIMIT: '',
  });
  const [, documentedSiteBlock] = /```caddyfile\n(.*?)```/s.exec(readFileSync('docs/hosting.md', 'utf8'));
  const siteBlock = documentedSiteBlock
    .replace('games.example.org', publicUrl)
    .replace('127.0.0.1:3000', new URL(baseUrl).host);
  // With these options Caddy listens only on `port`, contacts no certificate authority and changes no trust store.
  const globalOptions = [
    'admin off',
    'default_bind 127.0.0.1',
    'auto_https disable_redirects',
    'local_certs',
    'skip_install_trust',
  ];
  const directory = createTempDirectory();
  writeFileSync(join(directory, 'Caddyfile'), `{\n${globalOptions.join('\n')}\n}\n${siteBlock}`);
  const env = { PATH: process.env.PATH, HOME: directory };
  const caddy = spawn('caddy', ['run'], { cwd: directory, env });
  const closed = once(caddy, 'close');
  onTestFinished(() => caddy.kill() && closed);
  let log = '';
  caddy.stderr.on('data', (text) => (log += text));
  await expect.poll(() => log).toContain('serving initial configuration');
  // Caddy issues the certificate in the background, so wait until a handshake succeeds.
  const tlsOptions = { host: '127.0.0.1', port, servername: 'games.test', rejectUnauthorized: false };
  await vi.waitFor(async () => {
    const socket = connectTls(tlsOptions);
    await once(socket, 'secureConnect');
    socket.destroy();
  }, 15_000);
  return { baseUrl: publicUrl };
}

const HTTPS_CONTEXT_OPTIONS = { ignoreHTTPSErrors: true, serviceWorkers: 'block' };

it.each([
  ['nginx', startSiteBehindNginx],
  ['Caddy', startSiteBehindCaddy],
])(
  'saves moves over HTTPS behind %s, with a secure cookie and share links that use the public URL',
  async (_proxyName, startSite) => {
    const site = await startSite();
    const page = await openTab(site, `/sudoku/shared/${SAMPLE_PUZZLE}`, HTTPS_CONTEXT_OPTIONS);
    await locateCell(page, 'r1c1').click();
    await page.keyboard.press('2');
    await page.click('#check');
    await pollText(page, '#status').toContain('1 wrong');
    const response = await page.reload();
    await pollInputValue(page, 'r1c1').toBe('2');

    expect(await response.headerValue('strict-transport-security')).toContain('max-age');
    expect((await page.context().cookies()).map(({ secure }) => secure)).toEqual([true]);
    expect(await page.locator('[data-share] textarea').inputValue()).toContain(
      `${site.baseUrl}/sudoku/shared/`,
    );
  },
);

it('links a second browser through the key link, without writing the key to the access log', async () => {
  const site = await startSiteBehindNginx();
  const phone = await openTab(site, '/bulls', { ...HTTPS_CONTEXT_OPTIONS, javaScriptEnabled: false });
  await phone.fill('#input', 'help');
  await phone.keyboard.press('Enter');
  await pollText(phone, '#transcript').toContain('looks like');
  await phone.goto('/devices');
  await phone.click('[value=show]');
  const linkUrl = await phone.locator('#link').getAttribute('href');

  const laptop = await openTab(site, linkUrl, HTTPS_CONTEXT_OPTIONS);
  await laptop.click('button[value=link]');
  await pollText(laptop, '#unfinished').toContain('Bulls and Cows');
  expect([
    site.readAccessLog().includes('POST /devices'),
    site.readAccessLog().includes(linkUrl.split('#')[1]),
  ]).toEqual([true, false]);
});
