import express, { type Express } from 'express';
import type { Logger } from 'pino';
import type { ServiceContext } from '../services/context.ts';
import { registerChallengeRoutes } from '../web/challenges/routes.ts';
import { registerDeviceRoutes } from '../web/devices/routes.ts';
import { registerHomeRoutes } from '../web/games/home-routes.ts';
import { registerGameListRoutes } from '../web/games/routes.ts';
import { createErrorHandler, handleNotFound } from '../web/middleware/error-handler.ts';
import { createFormParser } from '../web/middleware/form-parser.ts';
import { createHealthCheck } from '../web/middleware/health-check.ts';
import { createOriginCheck } from '../web/middleware/origin.ts';
import { createPlayerCheck } from '../web/middleware/player-check.ts';
import { createIpRateLimit, createPlayerRateLimit } from '../web/middleware/rate-limits.ts';
import { setSecurityHeaders } from '../web/middleware/security.ts';
import { createSessionMiddleware } from '../web/middleware/session-chain.ts';
import { serveManifest, serveServiceWorker } from '../web/middleware/web-app-manifest.ts';
import type { AppContext } from '../web/play/app-context.ts';
import { registerPlayRoutes } from '../web/play/routes.ts';
import { getAssetUrl, serveAsset } from '../web/rendering/assets.ts';
import { MAX_IMPORT_BODY_BYTES } from '../web/sudoku/import/pasted-text.ts';
import { registerImportRoutes } from '../web/sudoku/import/routes.ts';
import { registerLessonRoutes } from '../web/sudoku/learn/lesson-routes.ts';
import { registerPracticeRoutes } from '../web/sudoku/learn/practice-routes.ts';
import { saveConflictSetting } from '../web/sudoku/play/settings.ts';
import { registerPrintRoutes } from '../web/sudoku/print/routes.ts';
import { registerReviewRoutes } from '../web/sudoku/review/routes.ts';
import type { Config } from './config.ts';
import { GAME_TYPES } from './game-types.ts';

/** The settings that the Express app reads. */
type AppSettings = Pick<Config, 'publicOrigin' | 'trustProxy' | 'rateLimit'> & { sessionSecret: string };

/** Creates the Express app. A request passes through the handlers in the order below until one sends a response. */
export function createApp(
  { logger, ...dependencies }: ServiceContext & { logger: Logger },
  { publicOrigin, trustProxy, rateLimit, sessionSecret }: AppSettings,
): Express {
  const context: AppContext = { ...dependencies, gameTypes: GAME_TYPES };
  const app = express();
  app.set('trust proxy', trustProxy || false);
  // `getSiteOrigin` reads this setting.
  app.set('public origin', publicOrigin);
  // `createFailureLimit` reads this setting.
  app.set('rate limits', rateLimit > 0);
  if (rateLimit) context.storage.quota.enforce();
  app.disable('etag').disable('x-powered-by');

  app.use(setSecurityHeaders);
  if (rateLimit) app.use(createIpRateLimit(rateLimit));

  // These routes precede the session middleware, so they neither load nor create a session.
  app.get('/assets/:hash/:name', serveAsset);
  app.get('/manifest.webmanifest', serveManifest);
  app.get('/service-worker.js', serveServiceWorker);
  const { handleHealthCheck, recordCorruption } = createHealthCheck(context.storage, logger);
  app.get('/healthz', handleHealthCheck);
  app.get('/favicon.ico', (_request, response) => response.redirect(getAssetUrl('icon.svg')));
  app.get('/robots.txt', (_request, response) => response.type('text').send(ROBOTS_TXT));

  app.use(
    createOriginCheck(publicOrigin, logger),
    createFormParser({ '/sudoku/import': MAX_IMPORT_BODY_BYTES }),
    createSessionMiddleware(context, sessionSecret),
  );
  if (rateLimit) app.use(createPlayerRateLimit(rateLimit, context.storage.quota));
  app.use(createPlayerCheck(context));

  app.post('/sudoku{/*page}', saveConflictSetting);
  for (const gameType of GAME_TYPES) registerPlayRoutes(app, context, gameType);
  for (const registerRoutes of ROUTE_REGISTRARS) registerRoutes(app, context);
  app.use(handleNotFound, recordCorruption, createErrorHandler(logger));
  return app;
}

/** The functions that register all routes other than the game types' play routes, in matching order. */
const ROUTE_REGISTRARS = [
  registerImportRoutes,
  registerPrintRoutes,
  registerLessonRoutes,
  registerPracticeRoutes,
  registerReviewRoutes,
  registerChallengeRoutes,
  registerGameListRoutes,
  registerDeviceRoutes,
  registerHomeRoutes,
];

/** Restricts crawlers to the content pages, because each request for a game page would generate a game. */
const ROBOTS_TXT =
  'User-agent: *\nAllow: /sudoku/lessons\nDisallow: /sudoku\nDisallow: /bulls\nDisallow: /games\nDisallow: /devices\n';
