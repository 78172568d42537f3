import type { IRouter } from 'express';
import type { AppContext } from '../play/app-context.ts';
import { sendPage } from '../rendering/page.ts';
import { renderHomePage } from './home-view.ts';

/** Registers the home page. Viewing it does not create a player or a session. */
export function registerHomeRoutes(router: IRouter, context: AppContext): void {
  router.get('/', async (request, response) => {
    sendPage(response, await renderHomePage(context, request.session.playerId));
  });
}
