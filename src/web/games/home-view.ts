/**
 * The home page: links to both games, the status of today's daily games, and the player's games in progress.
 */

import { formatDateWithWeekday, getLocalDay } from '../../core/dates.ts';
import { capitalizeFirstLetter } from '../../core/english.ts';
import { MODE_POLICIES } from '../../core/game-modes.ts';
import { bullsGameType } from '../../services/bulls/game-type.ts';
import { getModePath } from '../../services/games/game-paths.ts';
import type { GameType } from '../../services/games/game-type.ts';
import { getGameType } from '../../services/games/game-type.ts';
import { sudokuGameType } from '../../services/sudoku/game-type.ts';
import type { GameRecord } from '../../storage/repositories/game-record.ts';
import { getDailyLevel } from '../../sudoku/game/daily-level.ts';
import { LEVELS } from '../../sudoku/generator/levels.ts';
import type { AppContext } from '../play/app-context.ts';
import { buildCountdownView, type CountdownView, SERVER_TIME_ZONE_PHRASE } from '../play/daily-view.ts';
import { buildGameCard, type GameCard } from '../play/game-card.ts';
import { compileTemplate, type Page } from '../rendering/page.ts';

/** The link to one of today's daily games. `icon` is the id of a symbol in `public/art.svg`. */
interface DailyCard {
  href: string;
  title: string;
  icon: string;
  statusText: string;
}

/** The view model of `views/games/home.ejs` and `views/games/today.ejs`. */
interface HomeView {
  /**
   * Whether the player has played a game. If so, the page begins with the daily games and the games in
   * progress.
   */
  isReturningPlayer: boolean;
  dateText: string;
  /** A sentence that names the time zone in which the daily games change. */
  timeZoneText: string;
  countdown: CountdownView;
  dailyCards: DailyCard[];
  inProgressCards: GameCard[];
}

const renderHome = compileTemplate<HomeView>('games/home');

/** The number of cards that fit in one row. The "Your games" page lists the other games in progress. */
const MAX_IN_PROGRESS_CARDS = 2;

/**
 * Renders the home page for `playerId`. For a visitor it defaults to the empty string, which matches no game.
 */
export async function renderHomePage(context: AppContext, playerId = ''): Promise<Page> {
  const { storage, now } = context;
  const stats = storage.getPlayerStats(playerId);
  const today = getLocalDay(now());
  const buildDailyCard = async (gameType: GameType, title: string, icon: string): Promise<DailyCard> => {
    const game = await storage.games.findDaily(playerId, gameType.name, today);
    const streak = await stats.getStreak(gameType.name, today);
    const statusText = describeDailyStatus(context, game) + (streak ? `. Streak: ${streak}` : '');
    return { href: getModePath(gameType, 'daily'), title, icon, statusText };
  };
  const dailyCards = [
    await buildDailyCard(sudokuGameType, `Daily Sudoku, ${LEVELS[getDailyLevel(today)].title}`, 'logo'),
    await buildDailyCard(bullsGameType, 'Daily Bulls and Cows', 'bull'),
  ];
  const unfinishedGames = await stats.listGames('unfinished', MAX_IN_PROGRESS_CARDS + dailyCards.length, 0);
  const body = renderHome({
    isReturningPlayer: unfinishedGames.length > 0 || (await stats.listGames('finished', 1, 0)).length > 0,
    dateText: formatDateWithWeekday(today),
    timeZoneText: `Everybody gets the same two games each day, ${SERVER_TIME_ZONE_PHRASE}.`,
    countdown: buildCountdownView(now(), '/'),
    dailyCards,
    // Today's daily games are excluded, because `dailyCards` already shows them.
    inProgressCards: unfinishedGames
      .filter(({ day }) => day !== today)
      .slice(0, MAX_IN_PROGRESS_CARDS)
      .map((game) => buildGameCard(context, game)),
  });
  return {
    title: 'Sudoku, and Bulls and Cows',
    navigationPath: '/',
    body,
    script: 'home.js',
    style: 'lists.css',
  };
}

/**
 * Returns `Not played yet`, `In progress` or the result of the daily `game`, which is undefined if it was
 * never opened.
 */
function describeDailyStatus(context: AppContext, game?: GameRecord): string {
  if (!game?.summary.isPlayed) return 'Not played yet';
  const { rules, presenter } = getGameType(context, game);
  return rules.canResume(game.state, MODE_POLICIES.daily)
    ? 'In progress'
    : capitalizeFirstLetter(presenter.describeCard(game.state, context.now()).detail);
}
