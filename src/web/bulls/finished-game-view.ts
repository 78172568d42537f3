import type { BullsState } from '../../bulls/game/state.ts';
import { listClues } from '../../bulls/game/state.ts';
import { reviewBullsGame } from '../../bulls/review/review.ts';
import type { Task } from '../../core/task.ts';
import type { FinishedGameOptions } from '../play/game-presenter.ts';
import type { Link } from '../rendering/controls.ts';
import type { Page } from '../rendering/page.ts';
import { compileTemplate } from '../rendering/page.ts';
import { formatBullsOutcome } from './labels.ts';
import type { ReviewView } from './review-view.ts';
import { buildReviewView } from './review-view.ts';

/** The view model of `views/bulls/finished-game.ejs`. */
interface FinishedGameView {
  title: string;
  outcomeText: string;
  review: ReviewView | null;
  backLink: Link;
}

const renderFinishedGame = compileTemplate<FinishedGameView>('bulls/finished-game');

/** Renders a participant's finished game, with its secret and its review, for the others in the challenge. */
export function* renderFinishedGamePage(
  state: BullsState,
  { title, backLink }: FinishedGameOptions,
): Task<Page> {
  const { game } = state;
  const rows = yield* reviewBullsGame(game.rules, game.secret, listClues(state));
  const outcomeText = `The secret was ${game.secret}: ${formatBullsOutcome(game)}.`;
  const body = renderFinishedGame({
    title,
    outcomeText,
    review: rows.length ? buildReviewView(rows) : null,
    backLink,
  });
  return { title, navigationPath: '', body, style: 'bulls.css' };
}
