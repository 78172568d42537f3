/**
 * The view models for a Bulls and Cows game that has ended: the win panel, the share text and the next steps.
 * The ended game is either the page's own game or the previous game, which the page shows above its own.
 */

import { hasClues } from '../../bulls/game/game.ts';
import { formatGuessCount, formatMessageLines } from '../../bulls/game/messages.ts';
import type { BullsState } from '../../bulls/game/state.ts';
import { RULES } from '../../bulls/scoring/rules.ts';
import type { Score } from '../../bulls/scoring/score.ts';
import { bullsGameType } from '../../services/bulls/game-type.ts';
import { getGamePath } from '../../services/games/game-paths.ts';
import type { GameRecord } from '../../storage/repositories/game-record.ts';
import { findChallengeParticipation, listChallengeOffers } from '../challenges/game-links.ts';
import { formatShareHeadline } from '../play/daily-view.ts';
import type { RenderContext } from '../play/game-presenter.ts';
import { describeBestAndStreak, type NextStep, type NextStepsView, type WinView } from '../play/win-view.ts';
import { buildShareView, getAbsoluteUrl, type Link, type Notice } from '../rendering/controls.ts';
import { formatBullsOutcome } from './labels.ts';
import { getScoredGuess } from './score-icons.ts';
import { describeScoreboardRank, type Scoreboards } from './scoreboards-view.ts';

/** Formats a score as emoji for the share text. Every row is padded to four emoji, so that the rows align. */
const formatShareRow = ({ bulls, cows }: Score) =>
  '🐂'.repeat(bulls) + '🐄'.repeat(cows) + '➖'.repeat(4 - bulls - cows);

/** Returns a link to the review on the page of `endedGame`, or null if that game has no clue to review. */
function buildReviewLink(
  { game }: RenderContext<BullsState>,
  endedGame: GameRecord<BullsState>,
  label: string,
): Link | null {
  const path = endedGame === game ? '' : getGamePath(bullsGameType, endedGame.id);
  return hasClues(endedGame.state.game) ? { href: `${path}#review`, label } : null;
}

/** Returns the notice that reveals the secret of `endedGame`, which ended without a win. */
export function buildSecretNotice(
  renderContext: RenderContext<BullsState>,
  endedGame: GameRecord<BullsState>,
): Notice {
  const { game } = endedGame.state;
  const isPageGame = endedGame === renderContext.game;
  // Every win starts another game. New game replaces that one before its first clue, which is not a loss.
  if (!isPageGame && game.status === 'restarted' && !hasClues(game))
    return { text: `A new game has started. The unplayed game’s secret was ${game.secret}.`, link: null };
  return {
    text: `The ${isPageGame ? '' : 'last '}secret was ${game.secret}: ${formatBullsOutcome(game)}.`,
    link: isPageGame ? null : buildReviewLink(renderContext, endedGame, 'Review that game'),
  };
}

/**
 * Builds the next steps after `endedGame`, and its share text, which has each guess's score but none of its
 * digits.
 */
export async function buildNextStepsView(
  renderContext: RenderContext<BullsState>,
  endedGame: GameRecord<BullsState>,
): Promise<NextStepsView> {
  const { request, policy, modePath } = renderContext;
  const { game, exchanges } = endedGame.state;
  const title = game.rules === 'standard' ? 'Bulls and Cows' : `Bulls and Cows (${RULES[game.rules].title})`;
  const scoreRows = exchanges.flatMap((exchange) => getScoredGuess(exchange) ?? []).map(formatShareRow);
  const shareLines = [formatShareHeadline(endedGame, title, formatBullsOutcome(game) ?? ''), ...scoreRows];
  const resultsLink = (await findChallengeParticipation(renderContext, endedGame))?.resultsLink;
  const steps = [
    resultsLink ?? buildNextGameStep(renderContext, endedGame),
    buildReviewLink(renderContext, endedGame, 'Review'),
    ...(await listChallengeOffers(renderContext, endedGame)),
  ].filter((step) => step !== null);
  return {
    // No step is offered until the player has answered or skipped the scoreboard's name prompt.
    next: game.status === 'naming' ? [] : steps,
    share: policy.allowsHelp
      ? buildShareView(shareLines, getAbsoluteUrl(request, resultsLink?.href ?? modePath))
      : null,
  };
}

/** Returns the link or button that leads from `endedGame` to another game. */
function buildNextGameStep(
  { game, policy }: RenderContext<BullsState>,
  endedGame: GameRecord<BullsState>,
): NextStep {
  // The page's game is already the next game. Its permanent path shows it without `endedGame`.
  if (endedGame !== game) return { href: getGamePath(bullsGameType, game.id), label: 'Next game' };
  return policy.allowsNewGame
    ? { action: 'restart', label: 'New game' }
    : { href: bullsGameType.basePath, label: 'Play more' };
}

/**
 * Builds the win panel of `wonGame`: the player's best result and streak, the rank on `scoreboards` and the
 * next steps.
 */
export async function buildBullsWinView(
  renderContext: RenderContext<BullsState>,
  wonGame: GameRecord<BullsState>,
  scoreboards: Scoreboards,
): Promise<WinView> {
  const { game, exchanges } = wonGame.state;
  // The transcript of a won game visually hides every message except the scores. So the panel repeats the
  // messages that explain why the win did not enter the scoreboard.
  const rejectionMessages = exchanges
    .at(-1)
    ?.reply.filter(({ kind }) => kind === 'barred' || kind === 'overtaken');
  const sentences = [
    (await findChallengeParticipation(renderContext, wonGame))?.verdict ??
      (await describeBestAndStreak(renderContext.context, wonGame, formatGuessCount)),
    describeScoreboardRank(scoreboards, wonGame.state) ?? [],
    ...(rejectionMessages ?? []).map(formatMessageLines),
  ];
  return {
    title: `Found in ${formatGuessCount(game.attempts)}!`,
    text: sentences.flat().join(' '),
    ...(await buildNextStepsView(renderContext, wonGame)),
  };
}
