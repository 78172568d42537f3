/**
 * The "Your games" page: a paginated list of unfinished games, another of finished games, and the statistics.
 */

import { getLocalDay } from '../../core/dates.ts';
import type { GameListName, PlayerStats } from '../../storage/repositories/player-stats.ts';
import type { AppContext } from '../play/app-context.ts';
import { buildGameCard, type GameCard } from '../play/game-card.ts';
import type { ConfirmView } from '../rendering/controls.ts';
import { compileTemplate, type Page } from '../rendering/page.ts';
import { buildStatsView, type StatsView } from './stats-view.ts';

/** The number of games on one page of a list. */
export const PAGE_SIZE = 12;

/** The page number of each list, starting at 1. */
type PageNumbers = Record<GameListName, number>;

/** One page of the list of games that have `status`. */
interface GameListView {
  status: GameListName;
  title: string;
  /** Shown if `cards` is empty. */
  emptyText: string;
  cards: GameCard[];
  newerPageHref: string | null;
  olderPageHref: string | null;
}

/** The view model of `views/games/list.ejs`. */
interface GameListPageView {
  notice: string | null;
  lists: GameListView[];
  stats: StatsView;
  canDeletePlayer: boolean;
}

const renderGameLists = compileTemplate<GameListPageView>('games/list');

const LIST_LABELS: Record<GameListName, { title: string; emptyText: string }> = {
  unfinished: { title: 'Unfinished', emptyText: 'Nothing is in progress.' },
  finished: { title: 'Finished', emptyText: 'Games that you finish will be here.' },
};

/** Returns the URL of the page with the lists at `pageNumbers`. */
export const getGameListUrl = ({ unfinished, finished }: PageNumbers): string =>
  unfinished === 1 && finished === 1 ? '/games' : `/games?unfinished=${unfinished}&finished=${finished}`;

const buildRemovalConfirmation = (gameId: string): ConfirmView => ({
  name: 'remove',
  value: gameId,
  label: 'Remove',
  icon: null,
  question:
    'Remove this game from the list? Your record, your streak and any challenge’s table stay as they are.',
  answer: 'Remove it',
});

/**
 * Renders the games and statistics of `playerId`, which is undefined for a visitor, with `notice` above them.
 */
export async function renderGameListPage(
  context: AppContext,
  playerId: string | undefined,
  pageNumbers: PageNumbers,
  notice: string | null,
): Promise<Page> {
  // The empty id matches no game, so a visitor gets empty lists and statistics.
  const stats = context.storage.getPlayerStats(playerId ?? '');
  const body = renderGameLists({
    notice,
    lists: [
      await buildGameListView(context, stats, 'unfinished', pageNumbers),
      await buildGameListView(context, stats, 'finished', pageNumbers),
    ],
    stats: await buildStatsView(stats, getLocalDay(context.now())),
    canDeletePlayer: playerId !== undefined,
  });
  return { title: 'Your games', navigationPath: '/games', style: 'lists.css', body };
}

/**
 * Builds one page of the games that have `status`. Its pagination links preserve the other list's page
 * number.
 */
async function buildGameListView(
  context: AppContext,
  stats: PlayerStats,
  status: GameListName,
  pageNumbers: PageNumbers,
): Promise<GameListView> {
  const { title, emptyText } = LIST_LABELS[status];
  const pageNumber = pageNumbers[status];
  // Fetching one extra game shows whether there is a next page, without a count query.
  const games = await stats.listGames(status, PAGE_SIZE + 1, (pageNumber - 1) * PAGE_SIZE);
  const getPageHref = (targetPageNumber: number) =>
    `${getGameListUrl({ ...pageNumbers, [status]: targetPageNumber })}#${status}`;
  return {
    status,
    title,
    emptyText: pageNumber === 1 ? emptyText : 'There are no games this far back.',
    cards: games.slice(0, PAGE_SIZE).map((game) => ({
      ...buildGameCard(context, game),
      removal: { action: getGameListUrl(pageNumbers), confirmation: buildRemovalConfirmation(game.id) },
    })),
    newerPageHref: pageNumber > 1 ? getPageHref(pageNumber - 1) : null,
    olderPageHref: games.length > PAGE_SIZE ? getPageHref(pageNumber + 1) : null,
  };
}
