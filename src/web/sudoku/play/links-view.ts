/** Builds the parts of a Sudoku page that link elsewhere: the win panel, Share, and the review and print links. */

import type { SudokuGame } from '../../../sudoku/game/game.ts';
import { formatPlaySeconds } from '../../../sudoku/game/timer.ts';
import { type ChallengeParticipation, listChallengeOffers } from '../../challenges/game-links.ts';
import { formatShareHeadline } from '../../play/daily-view.ts';
import type { RenderContext } from '../../play/game-presenter.ts';
import { describeBestAndStreak, type WinView } from '../../play/win-view.ts';
import { buildShareView, getAbsoluteUrl, type Link, type ShareView } from '../../rendering/controls.ts';
import { GRADE_TITLES } from '../../rendering/grade-text.ts';
import { formatSudokuOutcome } from '../labels.ts';
import { getSudokuGamePath } from '../urls.ts';

/** The win panel, Share control and links of a Sudoku page. */
export interface SudokuLinksView {
  win: WinView | null;
  /** The Share control beside `links`. Null after a win, when the page's only Share control is in the win panel. */
  share: ShareView | null;
  links: Link[];
}

/**
 * Builds the win panel, Share control and links of a game. They reveal no digits except the givens. `participation`
 * is set for a challenge game.
 */
export async function buildSudokuLinksView(
  renderContext: RenderContext<SudokuGame>,
  participation?: ChallengeParticipation,
): Promise<SudokuLinksView> {
  const { context, request, game, policy } = renderContext;
  const { state } = game;
  const givens = state.puzzle.replaceAll('.', '0');
  const outcome = formatSudokuOutcome(state);
  const resultText = GRADE_TITLES[state.grade] + (outcome ? `, ${outcome}` : '');
  const reviewLink = { href: `${getSudokuGamePath(game.id)}/review`, label: 'Review' };
  // A challenge game shares the challenge's URL, because a friend who has played the puzzle can no longer compete.
  const shareUrl = getAbsoluteUrl(request, participation?.resultsLink.href ?? `/sudoku/shared/${givens}`);
  // A game without help has neither Share nor Print, since both open the puzzle on a page that offers help.
  const share = policy.allowsHelp
    ? buildShareView([formatShareHeadline(game, 'Sudoku', resultText)], shareUrl, state.status !== 'won')
    : null;
  const printLinks = policy.allowsHelp
    ? [{ href: `/sudoku/print?puzzle=${givens}`, label: 'Print this puzzle' }]
    : [];
  if (state.status !== 'won') {
    return {
      win: null,
      share,
      links: [
        ...(participation ? [participation.resultsLink] : []),
        ...(outcome ? [reviewLink] : []),
        ...printLinks,
      ],
    };
  }

  const resultComment = participation
    ? (participation.verdict ?? 'That is the time since you joined.')
    : await describeBestAndStreak(context, game, formatPlaySeconds);
  const nextGameControl = policy.allowsNewGame
    ? { label: 'New Puzzle', action: 'new' }
    : { label: 'Play on', href: '/sudoku' };
  const next = [
    participation?.resultsLink ?? nextGameControl,
    reviewLink,
    ...(await listChallengeOffers(renderContext, game)),
  ];
  return {
    win: { title: 'Congratulations!', text: `${resultText}. ${resultComment}`, next, share },
    share: null,
    links: printLinks,
  };
}
