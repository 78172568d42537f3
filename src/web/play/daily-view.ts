/** The view models of daily games. Days are in the server's time zone, which may differ from the player's. */

import { formatDate, formatDateWithWeekday, getDayStartTime, getLocalDay } from '../../core/dates.ts';
import { formatCount } from '../../core/english.ts';
import type { GameRecord } from '../../storage/repositories/game-record.ts';
import type { Notice } from '../rendering/controls.ts';
import type { RenderContext } from './game-presenter.ts';
import { findSuspendedGame } from './suspended-game.ts';

/**
 * The view model of `views/play/countdown.ejs`. The client script counts down to `start`, in milliseconds
 * since the epoch, and then shows a link to `href`.
 */
export interface CountdownView {
  start: number;
  text: string;
  href: string;
}

/** The view model of `views/play/daily.ejs`, which gives the date of a daily game. */
export interface DailyView {
  text: string;
  /** Null if the game's day is before today. */
  countdown: CountdownView | null;
  /**
   * Links to today's game or to an earlier unfinished game. The game's template renders these in its status
   * area.
   */
  news: Notice[];
}

const TIME_FORMAT = new Intl.DateTimeFormat('en-GB', {
  hour: '2-digit',
  minute: '2-digit',
  timeZoneName: 'short',
});

/**
 * Undefined if `TZ` specifies an offset or a file, such as `JST-9` or `:/etc/localtime`, instead of a name.
 */
const TIME_ZONE_NAME: string | undefined = TIME_FORMAT.resolvedOptions().timeZone;

/** The phrase that tells players that the server's time zone determines the day. */
export const SERVER_TIME_ZONE_PHRASE = `by the site’s clock${TIME_ZONE_NAME ? ` (${TIME_ZONE_NAME.replaceAll('_', ' ')})` : ''}`;

/**
 * Builds the countdown from `now` to the next midnight. `href` is the page that will show the next daily
 * game.
 */
export function buildCountdownView(now: number, href: string): CountdownView {
  const start = getDayStartTime(getLocalDay(now) + 1);
  const remainingMinutes = Math.ceil((start - now) / 60_000);
  const hoursText =
    remainingMinutes >= 60 ? `${formatCount(Math.floor(remainingMinutes / 60), 'hour')} ` : '';
  const text = `The next begins in ${hoursText}${formatCount(remainingMinutes % 60, 'minute')}, at ${TIME_FORMAT.format(start)}.`;
  return { start, text, href };
}

/** Builds the daily view of the game in `renderContext`, or returns null if it is not a daily game. */
export async function buildDailyView<State>(renderContext: RenderContext<State>): Promise<DailyView | null> {
  const { context, game, modePath } = renderContext;
  if (game.day === null) return null;
  const now = context.now();
  const isPast = game.day < getLocalDay(now);
  const suspendedGame = await findSuspendedGame(renderContext);
  const notices: Notice[] = [];
  if (isPast) {
    notices.push({
      text: `This is the game of ${formatDate(game.day)}.`,
      link: { href: modePath, label: 'Today’s is out.' },
    });
  } else if (suspendedGame?.day) {
    notices.push({
      text: `Your game of ${formatDateWithWeekday(suspendedGame.day)} is still in play.`,
      link: { href: suspendedGame.href, label: 'Go back to it' },
    });
  }
  return {
    text: `The game for ${formatDateWithWeekday(game.day)}, ${SERVER_TIME_ZONE_PHRASE}: one try, the same for everybody.`,
    countdown: isPast ? null : buildCountdownView(now, modePath),
    news: notices,
  };
}

/**
 * Returns the first line of a share text, such as `Ninefour daily Sudoku, 3 January 2027: solved in 4:07`.
 */
export const formatShareHeadline = ({ day }: GameRecord, gameTitle: string, outcome: string): string =>
  day === null
    ? `Ninefour ${gameTitle}: ${outcome}`
    : `Ninefour daily ${gameTitle}, ${formatDate(day)}: ${outcome}`;
