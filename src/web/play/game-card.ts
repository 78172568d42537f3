/** The card that summarizes a game in the lists of the home page and the "Your games" page. */

import { formatDate, getLocalDay } from '../../core/dates.ts';
import { capitalizeFirstLetter } from '../../core/english.ts';
import { MODE_POLICIES } from '../../core/game-modes.ts';
import { getGamePath } from '../../services/games/game-paths.ts';
import { getGameType } from '../../services/games/game-type.ts';
import { isInProgress } from '../../services/games/switch-game.ts';
import type { GameRecord } from '../../storage/repositories/game-record.ts';
import type { ConfirmView } from '../rendering/controls.ts';
import type { AppContext } from './app-context.ts';
import type { CardContent } from './game-presenter.ts';

/** The view model of one item in `views/games/cards.ejs`. */
export interface GameCard extends CardContent {
  id: string;
  href: string;
  lastPlayedText: string;
  /** The label of the button that resumes the game, or null if the game cannot be resumed. */
  resumeLabel: string | null;
  /** The URL and the button of the form that removes the game. Only the "Your games" page sets it. */
  removal?: { action: string; confirmation: ConfirmView };
}

const TIME_FORMAT = new Intl.DateTimeFormat('en-GB', { hour: '2-digit', minute: '2-digit' });

/** Builds the card of `game` from the content that its game type's presenter supplies. */
export function buildGameCard(context: AppContext, game: GameRecord): GameCard {
  const { id, day, lastPlayedAt, summary } = game;
  const gameType = getGameType(context, game);
  const content = gameType.presenter.describeCard(game.state, context.now());
  const title = MODE_POLICIES[game.mode].isChallenge ? `Challenge: ${content.title}` : content.title;
  const resumeLabel = summary.status === 'given-up' ? 'Try again' : 'Resume';
  return {
    ...content,
    id,
    href: getGamePath(gameType, id),
    title: day === null ? title : `Daily ${title}, ${formatDate(day)}`,
    detail: capitalizeFirstLetter(content.detail),
    lastPlayedText: `Last played ${formatDate(getLocalDay(lastPlayedAt))}, ${TIME_FORMAT.format(lastPlayedAt)}`,
    resumeLabel: isInProgress(gameType, game) ? resumeLabel : null,
  };
}
