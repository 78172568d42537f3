/** The view model of the scoreboards, and the sentence that gives a win's rank on them. */

import { formatGuessCount } from '../../bulls/game/messages.ts';
import { parseName, type Scoreboard, type ScoreboardResult } from '../../bulls/game/scoreboard.ts';
import type { BullsState } from '../../bulls/game/state.ts';
import { RULES, type RulesName } from '../../bulls/scoring/rules.ts';
import { formatDate, getLocalDay } from '../../core/dates.ts';
import type { ServiceContext } from '../../services/context.ts';

/** The view model of the `#scoreboards` section of `views/bulls/game.ejs`. */
export interface ScoreboardsView {
  title: string;
  boards: { title: string; results: { name: string; guessCountText: string; isHighlighted: boolean }[] }[];
}

/** The scoreboards of a page, each with its heading and with its period as part of a sentence. */
export type Scoreboards = readonly { title: string; periodPhrase: string; results: Scoreboard }[];

const RANK_LABELS = ['First', 'Second', 'Third', 'Fourth', 'Fifth'];

/**
 * Returns whether a scoreboard result came from `game`. A result has no player or game id, so its values are
 * compared.
 */
function isResultOfGame(
  { game, exchanges }: BullsState,
  { name, guesses, wonAt }: ScoreboardResult,
): boolean {
  const typedName = exchanges.findLast(({ isName }) => isName)?.line ?? '';
  return wonAt === game.wonAt && guesses === game.attempts && name === parseName(typedName);
}

/**
 * Loads the all-time scoreboard of `rules` and today's. A result belongs to the day of its winning guess, so if
 * `wonState` is listed on an earlier day's scoreboard, that scoreboard is loaded too.
 */
export async function loadScoreboards(
  { storage: { scores }, now }: ServiceContext,
  rules: RulesName,
  wonState?: BullsState,
): Promise<Scoreboards> {
  const today = getLocalDay(now());
  const [allTimeResults, todaysResults] = await scores.getScoreboards(rules, today);
  const scoreboards = [
    { title: 'All time', periodPhrase: 'of all time', results: allTimeResults },
    { title: 'Today', periodPhrase: 'today', results: todaysResults },
  ];
  const winDay = getLocalDay(wonState?.game.wonAt ?? now());
  if (!wonState || winDay === today) return scoreboards;
  const [, results] = await scores.getScoreboards(rules, winDay);
  const title = formatDate(winDay);
  return results.some((result) => isResultOfGame(wonState, result))
    ? [...scoreboards, { title, periodPhrase: `on ${title}`, results }]
    : scoreboards;
}

/**
 * Builds the view of `scoreboards`, and highlights the result of `wonState`, the game that has just been won.
 */
export const buildScoreboardsView = (
  rules: RulesName,
  scoreboards: Scoreboards,
  wonState?: BullsState,
): ScoreboardsView => ({
  title: `Top five, ${RULES[rules].title} rules`,
  boards: scoreboards.map(({ title, results }) => ({
    title,
    results: results.map((result) => ({
      name: result.name,
      guessCountText: formatGuessCount(result.guesses),
      isHighlighted: wonState !== undefined && isResultOfGame(wonState, result),
    })),
  })),
});

/**
 * Returns the rank of `wonState` on the first of `scoreboards` that lists it, such as
 * `Second today under the Standard rules.` Returns undefined if none lists it.
 */
export function describeScoreboardRank(scoreboards: Scoreboards, wonState: BullsState): string | undefined {
  for (const { periodPhrase, results } of scoreboards) {
    const resultIndex = results.findIndex((result) => isResultOfGame(wonState, result));
    if (resultIndex >= 0)
      return `${RANK_LABELS[resultIndex]} ${periodPhrase} under the ${RULES[wonState.game.rules].title} rules.`;
  }
  return undefined;
}
