/** Gives a player many games quickly, by copying the row of one game. */
import { executeSql } from './database.ts';

/**
 * Inserts `count` copies of the game `gameId` in the database at `databaseUrl`, each opened earlier than the last. The
 * copies of a daily are of the preceding days. The id of a copy is the first 12 characters of `gameId` and a number.
 */
export async function cloneGame(databaseUrl, gameId, count) {
  const [game] = await executeSql(databaseUrl, `select * from games where id = '${gameId}'`);
  const idSql = `'${gameId.slice(0, 12)}' || cast(10000000 + n as text)`;
  const overrides = { id: idSql, identity: idSql, day: 'day - n', opened_at: 'opened_at - n' };
  const columns = Object.keys(game);
  await executeSql(
    databaseUrl,
    `with recursive copy (n) as (select 1 union all select n + 1 from copy where n < ${count})
     insert into games (${columns}) select ${columns.map((column) => overrides[column] ?? column)}
     from games, copy where id = '${gameId}'`,
  );
}
