/** Applies a posted form to a game of Bulls and Cows. */

import type { InterpreterContext } from '../../bulls/game/interpreter.ts';
import { enterLine, enterName, isGuess, normalizeLine, skipName } from '../../bulls/game/interpreter.ts';
import type { BullsState } from '../../bulls/game/state.ts';
import { appendExchange, cyclePadMark, MAX_GUESSES } from '../../bulls/game/state.ts';
import type { RulesName } from '../../bulls/scoring/rules.ts';
import { getLocalDay } from '../../core/dates.ts';
import type { FlashMessage } from '../../storage/formats/flash.ts';
import type { ActionContext, ActionOutcome } from '../games/game-rules.ts';

/**
 * A posted form, after validation. `draft` is text in the input that the pressed button does not submit, and
 * `renderedRules` are the rules of the game that the form was rendered from.
 */
export type BullsForm = { draft?: string; renderedRules?: RulesName } & (
  | { type: 'line' | 'name'; line: string }
  | { type: 'skip' }
  | { type: 'mark'; digit: number }
  | { type: 'rules'; rules: RulesName }
);

type BullsActionContext = ActionContext<BullsState, BullsForm>;

/** Returns an outcome that changes nothing, shows `message`, and puts `draft` back in the input. */
const rejectForm = (message: FlashMessage, draft?: string): ActionOutcome<BullsState> => ({
  flash: { messages: [message], draft },
});

/** Applies an up-to-date form. */
export async function applyBullsForm(actionContext: BullsActionContext): Promise<ActionOutcome<BullsState>> {
  const { game, form } = actionContext;
  const { status, rules } = game.state.game;

  // A win that waits for a name accepts only the name field or Skip, so that no other press can lose the result.
  if (form.type === 'name' || form.type === 'skip') {
    return status === 'naming' ? applyName(actionContext) : rejectForm({ kind: 'name-not-expected' });
  }
  if (status === 'naming') return rejectForm({ kind: 'name-expected' });
  if (form.type === 'rules') return { nextGame: { target: 'latest', category: form.rules } };
  if (status !== 'playing') {
    const isRestart = form.type === 'line' && normalizeLine(form.line) === 'restart';
    return isRestart
      ? { nextGame: { target: 'latest', category: rules } }
      : rejectForm({ kind: 'game-over' });
  }
  if (form.type === 'mark')
    return { state: cyclePadMark(game.state, form.digit), flash: { draft: form.draft } };
  return applyLine(actionContext, form.line);
}

/** Handles a stale form: its line is not scored and not counted, and is put back in the input. */
export function applyStaleBullsForm({ game, form }: BullsActionContext): ActionOutcome<BullsState> {
  // The page of a finished game has no input to restore.
  if (game.state.game.status !== 'playing') return rejectForm({ kind: 'stale-form' });
  return form.type === 'line' && isGuess(form.line)
    ? rejectForm({ kind: 'stale-guess' }, form.line)
    : rejectForm({ kind: 'stale-form' }, form.draft);
}

/** Applies a guess or a command. The reply is part of the new state, so it is shown only once the guess is saved. */
async function applyLine(
  actionContext: BullsActionContext,
  line: string,
): Promise<ActionOutcome<BullsState>> {
  const { state } = actionContext.game;
  if (state.game.attempts >= MAX_GUESSES && isGuess(line)) {
    return rejectForm({ kind: 'guess-limit' });
  }
  const lineResult = enterLine(state.game, line, await loadInterpreterContext(actionContext));
  const draft = lineResult.game.status === 'playing' ? actionContext.form.draft : undefined;
  return { state: appendExchange(state, line, lineResult), flash: { draft } };
}

/** Applies a name, or Skip, to a game whose status is `naming`. */
async function applyName(actionContext: BullsActionContext): Promise<ActionOutcome<BullsState>> {
  const { form } = actionContext;
  const { state } = actionContext.game;
  const interpreterContext = await loadInterpreterContext(actionContext);
  const line = form.type === 'name' ? form.line : '';
  const lineResult =
    form.type === 'name'
      ? enterName(state.game, line, interpreterContext)
      : skipName(state.game, interpreterContext);
  if (lineResult.game.status === 'naming') return rejectForm({ kind: 'invalid-name' }, line);

  const { result } = lineResult;
  return {
    state: appendExchange(state, line, lineResult),
    scoreboardEntry: result && {
      rules: state.game.rules,
      result,
      expectedScoreboards: interpreterContext.scoreboards,
    },
  };
}

/** Loads the `InterpreterContext`, with the scoreboards of the day of `wonAt` even if the name is submitted later. */
async function loadInterpreterContext({
  context,
  game,
  policy,
}: BullsActionContext): Promise<InterpreterContext> {
  const now = context.now();
  const { rules, wonAt = now } = game.state.game;
  const scoreboards = await context.storage.scores.getScoreboards(rules, getLocalDay(wonAt));
  return { random: context.random, now, policy, scoreboards };
}
