/** The panel that both games show after a win. */

import { getLocalDay } from '../../core/dates.ts';
import { MODE_POLICIES } from '../../core/game-modes.ts';
import type { ServiceContext } from '../../services/context.ts';
import type { GameRecord } from '../../storage/repositories/game-record.ts';
import type { Link, ShareView } from '../rendering/controls.ts';

/** A link, or a button that posts `action`, that is offered after a game ends. */
export type NextStep = Link | { label: string; action: string };

/**
 * The view model of `views/play/next-steps.ejs`. The first step in `next` is styled as the primary button.
 */
export interface NextStepsView {
  next: NextStep[];
  /** Null if the game's mode allows no help. */
  share: ShareView | null;
}

/** The view model of `views/play/win.ejs`. */
export interface WinView extends NextStepsView {
  title: string;
  text: string;
}

/**
 * Returns sentences that compare a won game with the player's best result, and give the daily streak.
 * `formatResult` converts a result to text such as `4:07` or `5 guesses`.
 */
export async function describeBestAndStreak(
  { storage, now }: ServiceContext,
  { playerId, typeName, mode, origin, summary }: GameRecord,
  formatResult: (result: number) => string,
): Promise<string> {
  const stats = storage.getPlayerStats(playerId);
  const [best, secondBest] = await stats.getTwoBestResults(summary.category);
  const streak = await stats.getStreak(typeName, getLocalDay(now()));
  const sentences = streak ? [`Daily streak: ${streak}.`] : [];

  // `best` and `secondBest` already take this game into account, if it can set a best.
  if (!MODE_POLICIES[mode].countsInStatistics)
    sentences.unshift('Only your other attempt at this game counts.');
  else if (origin !== 'generated') sentences.unshift('Imported and shared games set no best.');
  else if (best === undefined) sentences.unshift('A win without help will set your best.');
  else if (summary.isHelped || summary.result !== best)
    sentences.unshift(`Your best is ${formatResult(best)}.`);
  else if (secondBest === undefined) sentences.unshift('That is your best so far.');
  else
    sentences.unshift(
      secondBest === best ? 'That equals your best.' : `A new best, ahead of ${formatResult(secondBest)}!`,
    );
  return sentences.join(' ');
}
