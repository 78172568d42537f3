/** The routes of the player key, a secret that signs any browser in as that player without an account. */

import { pipeline } from 'node:stream/promises';
import type { IRouter, Request, Response } from 'express';
import { z } from 'zod';
import { requirePlayerId } from '../../services/context.ts';
import { getPlayerTag } from '../../services/player-tag.ts';
import { streamPlayerData } from '../../services/players/export-data.ts';
import { getPlayerInventory } from '../../services/players/player-inventory.ts';
import {
  hasSecretLength,
  issueSecrets,
  parseSecret,
  replaceKey,
} from '../../services/players/player-keys.ts';
import { getCaller } from '../middleware/caller.ts';
import { hasCookies } from '../middleware/cookies.ts';
import { createEnumField, createTextField, parseFields } from '../middleware/form-parser.ts';
import { assertFormFromCurrentPlayer, isFormFromEarlierPlayer } from '../middleware/player-check.ts';
import { createFailureLimit } from '../middleware/rate-limits.ts';
import { consumeFlash, setFlashMessage } from '../middleware/session.ts';
import { signIn, signOut } from '../middleware/sign-in.ts';
import { getVisitorTag } from '../middleware/visitor-cookie.ts';
import type { AppContext } from '../play/app-context.ts';
import { getAbsoluteUrl } from '../rendering/controls.ts';
import { formatFlash } from '../rendering/flash-text.ts';
import { redirectSeeOther, sendPage } from '../rendering/page.ts';
import { DEVICES_PATH, type DevicesFeedback, NOTICES, renderDevicesPage } from './view.ts';

/** High enough for the typos of a school class, whose visitors share one IP address and so one limit. */
const MAX_WRONG_KEYS_PER_MINUTE = 20;

const DEVICE_FIELDS = z.object({
  /** `link` signs in with `key`, `show` renders the key, `replace` generates a new key, and `leave` signs out. */
  action: createEnumField(['link', 'show', 'replace', 'leave']).default('link'),
  /** A key or a link code. The field is long enough for a pasted URL that ends in either. */
  key: createTextField(300).default(''),
  /** Whether `link` merges this browser's current player into the key's owner. */
  games: createEnumField(['merge', 'leave-out']).optional(),
  /** The tag of the visitor for whom the form was rendered, if any. */
  visitor: createTextField(50).optional(),
});

/** Registers the page that shows and accepts player keys, and the download of a player's data. */
export function registerDeviceRoutes(router: IRouter, context: AppContext): void {
  const wrongKeyLimit = createFailureLimit(MAX_WRONG_KEYS_PER_MINUTE, 'wrong keys');

  router.get(DEVICES_PATH, async (request, response) => {
    const flash = await consumeFlash(request);
    // Replacing the key is also a request to see the new one.
    const isKeyRequested = flash.messages?.some(({ kind }) => kind === 'key-replaced');
    await sendDevicesPage(request, response, {
      notice: formatFlash(flash) ?? selectQueryNotice(request),
      secrets: isKeyRequested ? await issueSecrets(context, getCaller(request)) : undefined,
    });
  });

  router.post(DEVICES_PATH, async (request, response) => {
    const form = parseFields(DEVICE_FIELDS, request.body);
    if (form.action === 'link') return handleSignIn(request, response, form);
    if (form.action === 'leave') {
      await signOut(request, context);
      return redirectSeeOther(response, `${DEVICES_PATH}?left`);
    }
    assertFormFromCurrentPlayer(request);
    if (form.action === 'show')
      return sendDevicesPage(request, response, { secrets: await issueSecrets(context, getCaller(request)) });
    await replaceKey(context, getCaller(request), request.sessionID);
    await setFlashMessage(request, { kind: 'key-replaced' });
    redirectSeeOther(response, DEVICES_PATH);
  });

  // Tells the client script whose pages are valid in this browser: the player's tag, and then the merged tags.
  router.get(`${DEVICES_PATH}/tags.json`, async (request, response) => {
    const { playerId } = request.session;
    const tags = playerId
      ? [getPlayerTag(playerId), ...(await context.storage.players.listMergedTags(playerId))]
      : [];
    response.setHeader('Cache-Control', 'no-store').json(tags);
  });

  // Streams the player's data as a JSON attachment.
  router.get(`${DEVICES_PATH}/data.json`, async (request, response) => {
    const playerId = requirePlayerId(getCaller(request));
    response.attachment('ninefour.json').setHeader('Cache-Control', 'no-store');
    await pipeline(streamPlayerData(context, playerId), response).catch((error) => {
      // A download that the client cancels is not a server error.
      if (error.code !== 'ERR_STREAM_PREMATURE_CLOSE') throw error;
    });
  });

  async function sendDevicesPage(
    request: Request,
    response: Response,
    feedback: DevicesFeedback,
  ): Promise<void> {
    const { playerId } = request.session;
    const inventory = playerId ? await getPlayerInventory(context, playerId) : undefined;
    const pageUrl = getAbsoluteUrl(request, DEVICES_PATH);
    sendPage(response, renderDevicesPage(pageUrl, inventory, getVisitorTag(request), feedback));
  }

  /** Signs the browser in as the owner of `form.key`, or renders the form again with status 422 and the reason. */
  async function handleSignIn(
    request: Request,
    response: Response,
    form: z.output<typeof DEVICE_FIELDS>,
  ): Promise<void> {
    wrongKeyLimit.assertBelowLimit(request);
    // A choice on an earlier player's page was not about the data that this browser has now.
    const mergeChoice = isFormFromEarlierPlayer(request) ? undefined : form.games;
    const secret = parseSecret(form.key);
    const result = await signIn(request, context, secret, mergeChoice);
    if (!('failure' in result)) return redirectSeeOther(response, '/games');

    // Text of another length cannot match a key or a link code, so it is a typo and not a guess.
    if (result.failure === 'unknown-secret' && hasSecretLength(secret))
      wrongKeyLimit.recordFailure(request, secret);
    // With scripts off, the history keeps a rejected post. The browser's next user could resubmit it to read the nearly
    // correct key. The player check rejects that for a player's form, but a visitor's form has no player tag.
    const isFromOtherVisitor = Boolean(form.visitor) && form.visitor !== getVisitorTag(request);
    const isKeyHidden = isFromOtherVisitor && result.failure === 'unknown-secret';
    const rejectedLink = { failure: result.failure, typedKey: form.key, isKeyHidden, mergeChoice };
    await sendDevicesPage(request, response.status(422), { rejectedLink });
  }
}

/** Returns the notice that the query selects. A signed-out browser has no session in which to store a flash message. */
function selectQueryNotice(request: Request): string | null {
  const { query, session } = request;
  if ('misplaced' in query) return NOTICES.misplacedKey;
  if ('left' in query && !session.playerId) return NOTICES.left;
  if (!('changed' in query)) return null;
  if (session.playerId) return NOTICES.otherPlayer;
  return hasCookies(request) ? NOTICES.signedOut : NOTICES.cookiesOff;
}
