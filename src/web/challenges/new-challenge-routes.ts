import { hash } from 'node:crypto';
import type { IRouter } from 'express';
import { parseName } from '../../bulls/game/scoreboard.ts';
import { buildChallengeSource } from '../../services/challenges/challenge-source.ts';
import { createChallenge, MAX_CHALLENGES_PER_OWNER } from '../../services/challenges/create-challenge.ts';
import { getCaller } from '../middleware/caller.ts';
import { parseFields } from '../middleware/form-parser.ts';
import { consumeFlashText, getOrCreatePlayerCaller } from '../middleware/session.ts';
import type { AppContext } from '../play/app-context.ts';
import { redirectSeeOther, sendPage } from '../rendering/page.ts';
import { INVALID_NICKNAME_MESSAGE } from './labels.ts';
import { createNewChallengeSchema } from './new-challenge-form.ts';
import { renderNewChallengePage } from './new-challenge-view.ts';
import { getChallengePath, NEW_CHALLENGE_PATH } from './paths.ts';

/** Registers the page on which a challenge is created. */
export function registerNewChallengeRoutes(router: IRouter, context: AppContext): void {
  const formSchema = createNewChallengeSchema(context);

  router.get(NEW_CHALLENGE_PATH, async (request, response) => {
    const form = parseFields(formSchema, request.query);
    const notice = await consumeFlashText(request);
    sendPage(response, await renderNewChallengePage(context, getCaller(request), form, { notice }));
  });

  router.post(NEW_CHALLENGE_PATH, async (request, response) => {
    const form = parseFields(formSchema, request.body);
    // An error renders the form again as it was typed, so that it can be corrected.
    const sendFormError = async (error: string) =>
      sendPage(
        response.status(422),
        await renderNewChallengePage(context, getCaller(request), form, { error }),
      );

    const ownerName = form.name?.trim() ? parseName(form.name) : null;
    if (ownerName === undefined) return sendFormError(INVALID_NICKNAME_MESSAGE);

    // Select the setup first, so that an invalid form does not make a visitor a player.
    const { kind: typeName, game: reusedGameId } = form;
    const source = await buildChallengeSource(context, getCaller(request), {
      typeName,
      reusedGameId,
      options: form,
    });
    if (typeof source === 'string') return sendFormError(source);

    const code = await createChallenge(context, await getOrCreatePlayerCaller(request, context), {
      typeName,
      source,
      reusedGameId,
      ownerName,
      allowsHelp: form.help === 'allowed',
      idempotencyKey: form.nonce ? hash('sha1', JSON.stringify(form), 'base64url') : null,
    });
    if (code) return redirectSeeOther(response, getChallengePath(code));
    await sendFormError(
      `You have ${MAX_CHALLENGES_PER_OWNER} challenges, which is the limit. Delete one to make another.`,
    );
  });
}
