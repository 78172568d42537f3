/** Lists and statistics over one player's games. Every query uses an index, so it stays fast with many games. */

import { type RawBuilder, sql } from 'kysely';
import { RULES_NAMES } from '../../bulls/scoring/rules.ts';
import type { Day } from '../../core/dates.ts';
import type { Database, Queries } from '../database/database.ts';
import { prepareLookup, prepareQuery } from '../database/prepared-queries.ts';
import { GAME_COLUMNS, type GameRecord, toGameRecord } from './game-record.ts';

/** The two lists of a player's games. */
export type GameListName = 'unfinished' | 'finished';

/** A player's wins in one category. */
export interface WinStats {
  winCount: number;
  /** The number of those wins that had help. */
  helpedCount: number;
  /** The lowest ranked result (see `selectRankedWins`), in seconds or guesses, or null if there is none. */
  bestResult: number | null;
  /** The median ranked result, or null if there is none. */
  medianResult: number | null;
}

/** Prepares the query for one page of a list. `statusCondition` must be the condition of that list's partial index. */
const prepareListQuery = (statusCondition: RawBuilder<boolean>) =>
  prepareQuery((queries, playerId: string, limit: number, offset: number) =>
    queries
      .selectFrom('games')
      .select(GAME_COLUMNS)
      .where('player', '=', playerId)
      .where(sql<boolean>`listed = 1 and ${statusCondition}`)
      .where('removed', '=', sql.lit(0))
      .orderBy('last_played_at', 'desc')
      .orderBy('opened_at', 'desc')
      .limit(limit)
      .offset(offset),
  );

const LIST_QUERIES = {
  unfinished: prepareListQuery(sql`status = 'playing'`),
  finished: prepareListQuery(sql`status <> 'playing'`),
};

const selectWins = (queries: Queries, playerId: string) =>
  queries.selectFrom('games').where('player', '=', playerId).where('result', 'is not', null);

/** Builds a query for the wins that set best and median results: those without help, of generated setups. */
const selectRankedWins = (queries: Queries, playerId: string) =>
  selectWins(queries, playerId).where('helped', '=', 0).where('origin', '=', 'generated');

const queryWinCounts = prepareQuery((queries, playerId: string) =>
  selectWins(queries, playerId)
    .select(({ fn }) => ['category', 'helped', 'origin', fn.countAll<number>().as('count')])
    .groupBy(['category', 'helped', 'origin']),
);

/** Reads `limit` results of ranked wins in `category`, in ascending order from the index `offset`. */
const queryRankedResults = prepareQuery(
  (queries, playerId: string, category: string, limit: number, offset: number) =>
    selectRankedWins(queries, playerId)
      .select('result')
      .where('category', '=', category)
      .orderBy('result')
      .limit(limit)
      .offset(offset),
);

const queryGuessDistribution = prepareQuery((queries, playerId: string) =>
  selectRankedWins(queries, playerId)
    .select(({ fn }) => ['result', fn.countAll<number>().as('count')])
    .where('category', 'in', RULES_NAMES)
    .groupBy(['category', 'result']),
);

/** Builds a query for the days of the daily wins that count toward a streak. */
const selectDailyWins = (queries: Queries, playerId: string, typeName: string) =>
  selectWins(queries, playerId)
    .where('kind', '=', typeName)
    .where('day', 'is not', null)
    .where('counts_for_streak', '=', sql.lit(1))
    .select('day');

const lookupLastDailyWin = prepareLookup((queries, playerId: string, typeName: string) =>
  selectDailyWins(queries, playerId, typeName).orderBy('day', 'desc').limit(sql.lit(1)),
);

/** Finds the first day of the latest streak: the latest daily win with no win on the previous day. */
const lookupStreakStart = prepareLookup((queries, playerId: string, typeName: string) =>
  queries
    .selectFrom(selectDailyWins(queries, playerId, typeName).as('won'))
    .select('won.day')
    .where(({ not, exists }) =>
      not(exists(selectDailyWins(queries, playerId, typeName).where('day', '=', sql<number>`won.day - 1`))),
    )
    .orderBy('won.day', 'desc')
    .limit(sql.lit(1)),
);

/** Reads the game lists and the statistics of one player. */
export class PlayerStats {
  readonly #database: Database;
  readonly #playerId: string;

  constructor(database: Database, playerId: string) {
    this.#database = database;
    this.#playerId = playerId;
  }

  /** Lists up to `limit` games of the list `listName`, most recently played first, skipping the first `offset`. */
  async listGames(listName: GameListName, limit: number, offset: number): Promise<GameRecord[]> {
    const { rows } = await LIST_QUERIES[listName](this.#database.reader, this.#playerId, limit, offset);
    return rows.map(toGameRecord);
  }

  /** Counts the games that are listed or have a move. */
  async countPlayedGames(): Promise<number> {
    const query = this.#database.reader
      .selectFrom('games')
      .where('player', '=', this.#playerId)
      .where('expires_at', 'is', null);
    return (await query.select(({ fn }) => fn.countAll<number>().as('count')).executeTakeFirstOrThrow())
      .count;
  }

  /** Yields all the player's games, including unlisted games, in batches of about `batchSize`. */
  async *streamGames(batchSize: number): AsyncGenerator<GameRecord[]> {
    const ownGames = this.#database.reader.selectFrom('games').where('player', '=', this.#playerId);
    // Paginate by `identity`, which is indexed and nearly unique. Games that share an identity are in the same batch.
    for (let lastIdentity = ''; ;) {
      const nextIdentities = ownGames
        .select('identity')
        .where('identity', '>', lastIdentity)
        .orderBy('identity')
        .limit(batchSize);
      const rows = await ownGames
        .select([...GAME_COLUMNS, 'identity'])
        .where('identity', 'in', nextIdentities)
        .orderBy('identity')
        .execute();
      if (!rows.length) return;
      lastIdentity = rows[rows.length - 1].identity;
      yield rows.map(toGameRecord);
    }
  }

  /** Returns the statistics of each category in which the player has a win. */
  async getWinStats(): Promise<Map<string, WinStats>> {
    const statsByCategory = new Map<string, WinStats>();
    for (const { category, helped, origin, count } of (
      await queryWinCounts(this.#database.reader, this.#playerId)
    ).rows) {
      const stats = statsByCategory.getOrInsert(category, {
        winCount: 0,
        helpedCount: 0,
        bestResult: null,
        medianResult: null,
      });
      stats.winCount += count;
      if (helped) stats.helpedCount += count;
      if (helped || origin !== 'generated') continue;
      stats.bestResult = await this.#computeMeanResult(category, 1, 0);
      // The median is the middle result, or the mean of the two middle results if `count` is even.
      stats.medianResult = await this.#computeMeanResult(category, 2 - (count % 2), (count - 1) >> 1);
    }
    return statsByCategory;
  }

  /** Returns the two best ranked results in `category`, best first. */
  async getTwoBestResults(category: string): Promise<number[]> {
    const { rows } = await queryRankedResults(this.#database.reader, this.#playerId, category, 2, 0);
    return rows.map(({ result }) => Number(result));
  }

  /**
   * Returns the number of ranked Bulls and Cows wins for each guess count, separately for each set of rules.
   */
  async getGuessDistribution(): Promise<{ guesses: number; count: number }[]> {
    const { rows } = await queryGuessDistribution(this.#database.reader, this.#playerId);
    return rows.map(({ result, count }) => ({ guesses: Number(result), count }));
  }

  /** Returns the number of consecutive days with a daily win of `typeName`, ending on `today` or the day before. */
  async getStreak(typeName: string, today: Day): Promise<number> {
    const lastDay = (await lookupLastDailyWin(this.#database, this.#playerId, typeName))?.day;
    if (!lastDay || lastDay < today - 1) return 0;
    const firstDay = (await lookupStreakStart(this.#database, this.#playerId, typeName))?.day ?? lastDay;
    return lastDay - firstDay + 1;
  }

  /** Returns the mean of the `limit` results that start at index `offset` among the sorted results of `category`. */
  async #computeMeanResult(category: string, limit: number, offset: number): Promise<number> {
    const { rows } = await queryRankedResults(this.#database.reader, this.#playerId, category, limit, offset);
    return rows.reduce((sum, { result }) => sum + Number(result), 0) / limit;
  }
}
