/**
 * The routes of challenges. A challenge is one puzzle or secret that each participant plays once, with a results table.
 */

import type { ErrorRequestHandler, IRouter, Request, Response } from 'express';
import { z } from 'zod';
import { parseName } from '../../bulls/game/scoreboard.ts';
import type { ChallengeAccess } from '../../services/challenges/access.ts';
import { assertOwner, findJoinBlocker } from '../../services/challenges/access.ts';
import { CHALLENGE_CODE_LENGTH, parseChallengeCode } from '../../services/challenges/challenge-code.ts';
import { joinChallenge } from '../../services/challenges/join-challenge.ts';
import { createJoinQueue } from '../../services/challenges/join-queue.ts';
import {
  closeChallenge,
  deleteChallenge,
  setParticipantRemoved,
} from '../../services/challenges/manage-challenge.ts';
import { openFinishedGame } from '../../services/challenges/open-finished-game.ts';
import { getGamePath } from '../../services/games/game-paths.ts';
import { getGameType } from '../../services/games/game-type.ts';
import { hasSecretLength } from '../../services/players/player-keys.ts';
import { scheduleTask } from '../../services/scheduler/scheduler.ts';
import { DEVICES_PATH } from '../devices/view.ts';
import { getCaller } from '../middleware/caller.ts';
import {
  createEnumField,
  createIntegerField,
  createTextField,
  parseFields,
} from '../middleware/form-parser.ts';
import { consumeFlashText, getOrCreatePlayerCaller, setFlashMessage } from '../middleware/session.ts';
import { signOut } from '../middleware/sign-in.ts';
import type { AppContext } from '../play/app-context.ts';
import { redirectSeeOther, sendPage } from '../rendering/page.ts';
import { renderCodePage } from './code-view.ts';
import { createChallengeFinder, UnknownCodeError } from './find-challenge.ts';
import { getChallengePresenter, INVALID_NICKNAME_MESSAGE } from './labels.ts';
import { registerNewChallengeRoutes } from './new-challenge-routes.ts';
import { getChallengePath, NEW_CHALLENGE_PATH } from './paths.ts';
import { formatResultsCsv } from './results-csv.ts';
import { createResultsTableRenderer } from './results-table.ts';
import type { ChallengeFeedback } from './view.ts';
import { renderChallengePage } from './view.ts';

const participantNumberField = createIntegerField(1, 1_000_000_000);

const CHALLENGE_FIELDS = z.object({
  action: createEnumField(['join', 'leave', 'close', 'delete']).default('join'),
  name: z.string().default(''),
  remove: participantNumberField.optional(),
  restore: participantNumberField.optional(),
});

/** The field is long enough for a pasted invitation URL. */
const CODE_FIELDS = z.object({ code: createTextField(300).optional() });

const FINISHED_GAME_PARAMS = z.object({ number: participantNumberField });

/** Registers every page of challenges. */
export function registerChallengeRoutes(router: IRouter, context: AppContext): void {
  const { storage } = context;
  const findChallenge = createChallengeFinder(context);
  const enqueueJoin = createJoinQueue();
  const renderResultsTable = createResultsTableRenderer(context);

  // A header is used instead of robots.txt, because a crawler may still list a URL that robots.txt disallows, and
  // these URLs contain the code.
  router.use(['/c', '/challenges'], (_request, response, next) => {
    response.setHeader('X-Robots-Tag', 'noindex, nofollow');
    next();
  });
  registerNewChallengeRoutes(router, context);

  // The code form is posted, so that a key which is typed into it by mistake does not enter a URL.
  router
    .route('/c')
    .get((request, response) => handleCode(request, response, request.query))
    .post((request, response) => handleCode(request, response, request.body));

  router.get('/c/:code', async (request, response) => {
    const access = await findChallenge(request, request.params.code);
    await sendChallengePage(request, response, access, { notice: await consumeFlashText(request) });
  });

  // Joins the challenge, signs the browser out for the next participant, or performs one of its owner's actions.
  router.post('/c/:code', async (request, response) => {
    const { action, name, remove, restore } = parseFields(CHALLENGE_FIELDS, request.body);
    const access = await findChallenge(request, request.params.code);
    const participantNumber = remove ?? restore;
    if (participantNumber) {
      const result = await setParticipantRemoved(
        context,
        access,
        participantNumber,
        participantNumber === remove,
      );
      await setFlashMessage(
        request,
        result === 'full'
          ? { kind: 'challenge-full' }
          : { kind: `participant-${result}`, number: participantNumber },
      );
    } else if (action === 'join') {
      return enqueueJoin(access.challenge.code, getCaller(request).signal, () =>
        handleJoin(request, response, access, name),
      );
    } else if (action === 'leave') {
      await signOut(request, context);
    } else if (action === 'close') {
      await closeChallenge(context, access);
    } else {
      await deleteChallenge(context, access);
      await setFlashMessage(request, { kind: 'challenge-deleted' });
      return redirectSeeOther(response, NEW_CHALLENGE_PATH);
    }
    redirectSeeOther(response, getChallengePath(access.challenge.code));
  });

  // Serves the results table alone, which the client script polls. After a deletion every open page polls once more,
  // and that must not count as wrong codes. So this route has no failure limit, and instead requires the challenge's
  // creation time in milliseconds, which a guesser does not know.
  router.get('/c/:code/table', async (request, response) => {
    const challenge = await storage.challenges.findByCode(parseChallengeCode(request.params.code));
    if (!challenge || request.query.made !== `${challenge.createdAt}`)
      throw new UnknownCodeError(request.params.code);
    const body = await renderResultsTable(challenge, request.session.playerId);
    sendPage(response, { title: 'Results', navigationPath: '', body, style: 'challenge.css' });
  });

  router.get('/c/:code/results.csv', async (request, response) => {
    const access = await findChallenge(request, request.params.code);
    assertOwner(access);
    const { challenge } = access;
    const csv = formatResultsCsv(
      context,
      challenge,
      await storage.participants.listByChallenge(challenge.code),
    );
    response.attachment(`challenge-${challenge.code}.csv`).setHeader('Cache-Control', 'no-store').send(csv);
  });

  // Shows one participant's finished game to the others who have finished.
  router.get('/c/:code/players/:number', async (request, response) => {
    const { number } = parseFields(FINISHED_GAME_PARAMS, request.params);
    const access = await findChallenge(request, request.params.code);
    const { participant, game } = await openFinishedGame(context, access, number);
    const renderTask = getChallengePresenter(context, game).renderFinishedGame(game.state, {
      // The name comes last, so that a right-to-left name cannot reorder the rest of the title.
      title: `The game of #${number}, ${participant.name}`,
      backLink: { href: getChallengePath(access.challenge.code), label: 'Back to the table' },
      viewerGameId: access.participant?.gameId,
    });
    sendPage(response, await scheduleTask(renderTask, getCaller(request)));
  });

  router.use('/c', handleUnknownCode);

  /** Asks for a code, or redirects to the challenge of the code in `fields`. */
  async function handleCode(
    request: Request,
    response: Response,
    fields: Record<string, unknown>,
  ): Promise<void> {
    const { code } = parseFields(CODE_FIELDS, fields);
    if (code === undefined) return sendPage(response, renderCodePage());
    // Redirect, so that neither the page nor its history entry holds the key.
    if (parseChallengeCode(code).length !== CHALLENGE_CODE_LENGTH && hasSecretLength(code))
      return redirectSeeOther(response, `${DEVICES_PATH}?misplaced`);
    redirectSeeOther(response, getChallengePath((await findChallenge(request, code)).challenge.code));
  }

  async function sendChallengePage(
    request: Request,
    response: Response,
    access: ChallengeAccess,
    feedback: ChallengeFeedback,
  ): Promise<void> {
    const tableHtml = await renderResultsTable(access.challenge, access.playerId);
    sendPage(response, await renderChallengePage(context, request, access, tableHtml, feedback));
  }

  /** Joins under `typedName` and redirects to the game, or renders the challenge's page with the reason why not. */
  async function handleJoin(
    request: Request,
    response: Response,
    access: ChallengeAccess,
    typedName: string,
  ): Promise<void> {
    const { challenge, participant } = access;
    if (await findJoinBlocker(context, access))
      return sendChallengePage(request, response.status(403), access, {});
    const nickname = participant?.name ?? parseName(typedName);
    if (!nickname) {
      return sendChallengePage(request, response.status(422), access, {
        error: INVALID_NICKNAME_MESSAGE,
        typedName,
      });
    }
    const caller = await getOrCreatePlayerCaller(request, context);
    const gameId = await joinChallenge(context, caller, challenge.code, nickname);
    if (gameId) return redirectSeeOther(response, getGamePath(getGameType(context, challenge), gameId));
    // The challenge has changed since it was read: it is now full, closed or deleted.
    await sendChallengePage(request, response.status(403), await findChallenge(request, challenge.code), {});
  }
}

/** Renders the code form again with the unknown code in its field, so that the code can be corrected. */
const handleUnknownCode: ErrorRequestHandler = (error, _request, response, next) =>
  error instanceof UnknownCodeError
    ? sendPage(response.status(error.status), renderCodePage(error.typedCode, error.message))
    : next(error);
