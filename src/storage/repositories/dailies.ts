import type { Day } from '../../core/dates.ts';
import type { Database } from '../database/database.ts';
import { prepareLookup } from '../database/prepared-queries.ts';
import { parseJson, serializeJson } from '../formats/codec.ts';
import { getSetupCodec } from '../formats/game-types.ts';

const lookupByDay = prepareLookup((queries, typeName: string, day: number) =>
  queries.selectFrom('dailies').select('content').where('day', '=', day).where('kind', '=', typeName),
);

/** The setup of each day's daily game of each type, which all players and all servers share. */
export class DailyRepository {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  /** Returns the setup for `typeName` on `day`, or undefined if no request has stored it yet. */
  async find<Setup>(typeName: string, day: Day): Promise<Setup | undefined> {
    const row = await lookupByDay(this.#database, typeName, day);
    return row && parseJson(getSetupCodec<Setup>(typeName), row.content);
  }

  /** Stores `setup` for `typeName` on `day` unless another request has stored one first. Returns the stored setup. */
  async getOrInsert<Setup>(typeName: string, day: Day, setup: Setup): Promise<Setup> {
    const codec = getSetupCodec<Setup>(typeName);
    const { content } = await this.#database.runWrite((queries) =>
      queries
        .insertInto('dailies')
        .values({ day, kind: typeName, content: serializeJson(codec, setup) })
        .onConflict((conflict) => conflict.columns(['day', 'kind']).doUpdateSet({ day }))
        .returning('content')
        .executeTakeFirstOrThrow(),
    );
    return parseJson(codec, content);
  }
}
