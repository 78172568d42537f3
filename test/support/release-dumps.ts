/** Loads SQL dumps of databases that released versions wrote, for migration and compatibility tests. */
import { mkdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { executeSql } from './database.ts';

/** Returns the SQL dump of the database that `release`, such as `1.0.0`, wrote. */
export const readReleaseDump = (release) =>
  readFileSync(new URL(`../storage/released-${release}.sql`, import.meta.url), 'utf8');

/** Returns the session cookie of the player in the dump of `release`. */
export const getReleaseCookie = (release) => /cookie: (\S+)/.exec(readReleaseDump(release))[1];

/** The session cookie of the player in the dump of release 1.0.0, and a time just after that player's last move. */
export const RELEASE_1_0_0 = { cookie: getReleaseCookie('1.0.0'), time: Date.parse('2027-01-06T12:05:00Z') };

/** Loads the dump of `release` into the empty SQLite or PostgreSQL database at `databaseUrl`. Returns that URL. */
export async function loadReleaseDump(databaseUrl, release = '1.0.0') {
  const dump = readReleaseDump(release);
  if (databaseUrl.startsWith('postgres')) {
    const postgresDump = dump.replace(/^(PRAGMA|.* sqlite_sequence).*$/gm, '');
    await executeSql(
      databaseUrl,
      postgresDump.replace('integer primary key autoincrement', 'serial primary key'),
    );
    await executeSql(databaseUrl, "select setval('scores_id_seq', 1)");
    return databaseUrl;
  }
  mkdirSync(dirname(databaseUrl), { recursive: true });
  const connection = new DatabaseSync(databaseUrl);
  connection.exec(dump);
  connection.close();
  return databaseUrl;
}

/** The number of games that the player in the dump of release 1.0.0 has. */
const GAMES_PER_PLAYER = 7;

/** Copies the only player of an unmigrated 1.0.0 database until there are at least `minGameCount` games. */
export async function duplicateReleasePlayer(databaseUrl, minGameCount) {
  const randomIdSql = databaseUrl.startsWith('postgres')
    ? 'substr(md5(random()::text), 1, 20)'
    : 'lower(hex(randomblob(10)))';
  await executeSql(
    databaseUrl,
    `with recursive copy (n) as (select 1 union all select n + 1 from copy where n < ${Math.ceil(minGameCount / GAMES_PER_PLAYER) - 1})
     insert into sessions select ${randomIdSql}, ${randomIdSql}, data, seen_at, played from copy, sessions`,
  );
  await executeSql(
    databaseUrl,
    `with original as materialized (select * from games)
     insert into games select ${randomIdSql}, sessions.player, kind, slot, identity, version, opened_at, touched_at,
       original.played, shelf, category, helped, result, day, state
     from sessions cross join original where sessions.player != original.player`,
  );
}
