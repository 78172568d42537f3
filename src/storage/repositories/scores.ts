import { sql } from 'kysely';
import { SCOREBOARD_SIZE, type ScoreboardResult } from '../../bulls/game/scoreboard.ts';
import type { RulesName } from '../../bulls/scoring/rules.ts';
import { type Day, getLocalDay } from '../../core/dates.ts';
import type { Database, Queries } from '../database/database.ts';
import { prepareQuery } from '../database/prepared-queries.ts';

/** A scoreboard result with its row id, by which the site's operator can remove it. */
interface StoredResult extends ScoreboardResult {
  id: number;
}

/** Builds a query for the best `SCOREBOARD_SIZE` results under `rules`: fewest guesses first, then earliest. */
const selectBestResults = (queries: Queries, rules: string) =>
  queries
    .selectFrom('scores')
    .select(['id', 'name', 'guesses', 'won_at as wonAt'])
    .where('rules', '=', rules)
    .orderBy('guesses')
    .orderBy('won_at')
    .orderBy('id')
    .limit(sql.lit(SCOREBOARD_SIZE));

const queryAllTimeBest = prepareQuery(selectBestResults);
const queryDailyBest = prepareQuery((queries, rules: string, day: number) =>
  selectBestResults(queries, rules).where('day', '=', day),
);

/**
 * Every result that has entered a scoreboard. A scoreboard is a query for the best of them, so removing a result
 * promotes the next best.
 */
export class ScoreRepository {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  /** Returns the all-time scoreboard of `rules`, and the scoreboard of `rules` for `day`. */
  async getScoreboards(
    rules: RulesName,
    day: Day,
  ): Promise<[allTime: StoredResult[], daily: StoredResult[]]> {
    const { reader } = this.#database;
    return [(await queryAllTimeBest(reader, rules)).rows, (await queryDailyBest(reader, rules, day)).rows];
  }

  /** Returns those of `names` that no stored result has. The caller passes names that once entered a scoreboard. */
  async findRemovedNames(names: readonly string[]): Promise<Set<string>> {
    const removedNames = new Set(names);
    if (!removedNames.size) return removedNames;
    const remainingRows = await this.#database.reader
      .selectFrom('scores')
      .select('name')
      .distinct()
      .where('name', 'in', [...removedNames])
      .execute();
    for (const { name } of remainingRows) removedNames.delete(name);
    return removedNames;
  }

  /** Takes a lock that blocks other servers from adding a result until the caller's transaction ends. */
  async lock(): Promise<void> {
    await this.#database.runWrite((queries) =>
      queries
        .insertInto('settings')
        .values({ name: 'scoreboard-lock', value: '' })
        .onConflict((conflict) => conflict.column('name').doUpdateSet({ value: '' }))
        .execute(),
    );
  }

  /** Inserts a result for the scoreboards of `rules`. */
  async insert(rules: RulesName, { name, guesses, wonAt }: ScoreboardResult): Promise<void> {
    await this.#database.runWrite((queries) =>
      queries
        .insertInto('scores')
        .values({ rules, name, guesses, won_at: wonAt, day: getLocalDay(wonAt) })
        .execute(),
    );
  }

  /**
   * Deletes the results that match `id` and `name`, or all results if both are omitted. Returns the deleted count.
   */
  async remove({ id, name }: { id?: number; name?: string }): Promise<number> {
    const { numDeletedRows } = await this.#database.runWrite((queries) => {
      let query = queries.deleteFrom('scores');
      if (id !== undefined) query = query.where('id', '=', id);
      if (name !== undefined) query = query.where('name', '=', name);
      return query.executeTakeFirstOrThrow();
    });
    return Number(numDeletedRows);
  }
}
