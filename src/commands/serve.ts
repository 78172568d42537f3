import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { networkInterfaces } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import { type Config, readConfig } from '../app/config.ts';
import { createApp } from '../app/create-app.ts';
import { createHttpServer } from '../app/http-server.ts';
import { createLogger } from '../app/logger.ts';
import { SetupError } from '../core/setup-error.ts';
import { redactDatabaseUrl } from '../storage/database/database-url.ts';
import { openStorage, type Storage } from '../storage/storage.ts';
import { formatStartupMessage } from './startup-message.ts';

/** The interval between deletions of expired rows. Every lifetime is measured in days, so one hour is sufficient. */
const MAINTENANCE_INTERVAL_MS = 3_600_000;

/** The time that in-flight requests get to finish at shutdown. Service managers allow at least 10 seconds. */
const SHUTDOWN_TIMEOUT_MS = 8000;

/** The interval at which a server started by npm checks whether its parent process has exited. */
const PARENT_POLL_INTERVAL_MS = 100;

/** Runs `ninefour serve`: serves the site until SIGTERM or SIGINT (Ctrl+C), then shuts down gracefully. */
export async function runServeCommand(): Promise<void> {
  const config = readConfig(process.env);
  const logger = createLogger();
  const storage = await openStorage(config.databaseUrl);
  try {
    const sessionSecret = config.sessionSecret ?? (await storage.getOrCreateSessionSecret());
    const app = createApp(
      { storage, random: randomInt, now: Date.now, logger },
      { ...config, sessionSecret },
    );
    const server = await startListening(createHttpServer(app), config);
    const shutdownRequest = waitForShutdownRequest();
    const interfaces = Object.values(networkInterfaces()).flatMap((addresses) => addresses ?? []);
    console.log(
      formatStartupMessage(
        server.address() as AddressInfo,
        redactDatabaseUrl(config.databaseUrl),
        interfaces,
        config.publicOrigin,
      ),
    );

    const maintenanceController = new AbortController();
    const maintenanceLoop = runMaintenanceLoop(storage, logger, maintenanceController.signal);

    logger.info({ signal: await shutdownRequest }, 'Stopping');
    maintenanceController.abort();
    await Promise.all([drainConnections(server), maintenanceLoop]);
  } finally {
    await storage.close();
  }
}

/** Resolves with the reason for shutdown: the name of the signal received, or a message that npm has exited. */
const waitForShutdownRequest = (): Promise<string> =>
  new Promise((resolve) => {
    process.on('SIGTERM', resolve).on('SIGINT', resolve);
    // npm forwards a signal only to the shell that it spawned, and that shell exits without forwarding it to this
    // process. Under npm, therefore, also poll for a change of parent process.
    if (!['start', 'npx'].includes(process.env.npm_lifecycle_event ?? '')) return;
    const parentPid = process.ppid;
    setInterval(() => process.ppid === parentPid || resolve('npm exited'), PARENT_POLL_INTERVAL_MS).unref();
  });

/**
 * Records the uptime and deletes expired rows at startup and then every hour, until `signal` aborts. A final pass
 * after the abort records the remaining uptime.
 */
async function runMaintenanceLoop(storage: Storage, logger: Logger, signal: AbortSignal): Promise<void> {
  const runMaintenance = async () => {
    try {
      await storage.uptime.recordElapsedTime(performance.now());
      const rows = await storage.deleteExpiredRows(signal);
      if (rows) logger.info({ rows }, 'Deleted expired rows');
    } catch (error) {
      logger.error({ err: error }, 'Failed to delete expired rows');
    }
  };
  await runMaintenance();
  while (!signal.aborted) {
    // `sleep` rejects only when `signal` aborts, which is not an error here.
    await sleep(MAINTENANCE_INTERVAL_MS, undefined, { signal }).catch(() => {});
    await runMaintenance();
  }
}

/** Binds `server` to `host` and `port`, and returns it. Throws `SetupError` if binding fails. */
async function startListening(server: Server, { host, port }: Config): Promise<Server> {
  try {
    await once(server.listen(port, host), 'listening');
    return server;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'EADDRINUSE') throw new SetupError(`Port ${port} is already in use. Set PORT to another.`);
    if (code === 'EACCES')
      throw new SetupError(`This user may not listen on port ${port}. Set PORT to another.`);
    throw new SetupError(
      `Cannot listen on HOST ${JSON.stringify(host)} (${code}). It must be an IP address or hostname of this machine.`,
    );
  }
}

/**
 * Stops `server` from accepting connections, and closes each open connection once its response is sent. Closes all
 * remaining connections after `SHUTDOWN_TIMEOUT_MS`.
 */
async function drainConnections(server: Server): Promise<void> {
  server.prependListener('request', (_request, response) => response.setHeader('Connection', 'close'));
  const idleCloseTimer = setInterval(() => server.closeIdleConnections(), 50);
  const forceCloseTimer = setTimeout(() => server.closeAllConnections(), SHUTDOWN_TIMEOUT_MS);
  await once(server.close(), 'close');
  clearInterval(idleCloseTimer);
  clearTimeout(forceCloseTimer);
}
