import { sql } from 'kysely';
import type { Queries } from '../database/database.ts';
import type { Migration } from './migration.ts';

/** The number of games that one statement updates. */
const BATCH_SIZE = 500;

/** The columns of `games` that the conversion reads, as release 1.0.0 stored them. */
interface OldGameRow {
  id: string;
  kind: string;
  played: number;
  shelf: string | null;
  state: string;
}

/** Moves the fields that all game types share out of each game's JSON state and into columns of `games`. */
export const addGameLifecycleColumns: Migration = async (queries) => {
  const { schema } = queries;
  const alterGames = schema.alterTable('games');
  await alterGames.addColumn('previous', 'text').execute();
  await alterGames.addColumn('begun_at', 'bigint').execute();
  await alterGames.addColumn('revision', 'integer', (column) => column.notNull().defaultTo(0)).execute();
  await alterGames.addColumn('on_its_day', 'integer', (column) => column.notNull().defaultTo(0)).execute();
  await alterGames.addColumn('receipts', 'text', (column) => column.notNull().defaultTo('{}')).execute();

  await schema.dropIndex('games_shelved').execute();
  await schema.dropIndex('games_daily').execute();
  await rewriteGames(queries);
  await schema
    .createIndex('games_shelved')
    .on('games')
    .columns(['player', 'shelf', 'touched_at', 'opened_at'])
    .where('shelf', 'is not', null)
    .execute();
  await schema
    .createIndex('games_daily')
    .on('games')
    .columns(['player', 'kind', 'day', 'result', 'on_its_day'])
    .where('day', 'is not', null)
    .execute();

  await sql`update dailies set content = '{"rules":"standard","secret":' || content || '}'
    where kind = 'bulls'`.execute(queries);
};

/** Converts every game's state and fills its new columns, in batches. */
async function rewriteGames(queries: Queries): Promise<void> {
  for (let lastId = ''; ;) {
    const { rows } = await sql<OldGameRow>`select id, kind, played, shelf, state from games
      where id > ${lastId} order by id limit ${sql.lit(BATCH_SIZE)}`.execute(queries);
    if (!rows.length) return;
    lastId = rows[rows.length - 1].id;

    // Release 1.0.0 did not store the day of a daily's moves, so every played daily gets `on_its_day`, which
    // preserves streaks. It did not store the times of the first and last moves either, so the times at which the
    // game was generated and last opened are used instead.
    await sql`
      with changed (id, shelf, previous, receipts, state) as
        (values ${sql.join(rows.map((row) => sql`(${sql.join(convertGameRow(row))})`))})
      update games set
        shelf = changed.shelf, previous = changed.previous, receipts = changed.receipts, state = changed.state,
        on_its_day = case when day is null then 0 else played end,
        begun_at = case when played = 1 then touched_at end,
        touched_at = case when opened_at > touched_at then opened_at else touched_at end
      from changed where games.id = changed.id`.execute(queries);
  }
}

/** Returns the new values of `id`, `shelf`, `previous`, `receipts` and `state` for `row`, in that order. */
function convertGameRow(row: OldGameRow): (string | null)[] {
  const { sheet, day, previous = null, receipts, lastPress, ...state } = JSON.parse(row.state);
  let { shelf } = row;
  if (row.kind === 'sudoku') {
    state.board = sheet;
    if (!row.played) shelf = null;
  } else if (row.kind === 'bulls') {
    delete state.game.day;
    if (state.game.status === 'playing' && state.pad.some((mark: string) => mark !== 'open')) {
      shelf = 'unfinished';
    }
  } else if (row.played) {
    shelf = state.answers.at(-1).bulls === 4 ? 'finished' : 'unfinished';
  }
  const idempotency = { form: lastPress && { key: lastPress }, edits: receipts };
  return [row.id, shelf, previous, JSON.stringify(idempotency), JSON.stringify(state)];
}
