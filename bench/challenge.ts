/**
 * Measures latency in a full challenge, where every participant posts a move every two seconds and polls the results
 * table. Also measures the table's response time by participant count. Uses PostgreSQL and two servers if
 * `POSTGRES_URL` is set.
 */
import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';
import { MAX_PARTICIPANTS } from '../src/services/challenges/access.ts';
import { HttpClient } from './site/http-client.ts';
import { createTempDatabase, startSite } from './site/server.ts';
import { SudokuPlayer } from './site/sudoku-player.ts';
import { computePercentile, formatTime, printTable, timeAsyncCall } from './timing.ts';

const MOVE_INTERVAL_MS = 2000;
const WARM_UP_MS = 4000;
const MEASUREMENT_MS = 20_000;
const PARTICIPANT_COUNTS = [1 / 8, 1 / 4, 1 / 2, 1].map((fraction) =>
  Math.round(MAX_PARTICIPANTS * fraction),
);
/** The number of table requests at each participant count. The first half warm up the servers and are discarded. */
const REQUESTS_PER_SIZE = 200;

const database = await createTempDatabase();
const serverCount = process.env.POSTGRES_URL ? 2 : 1;
const servers = await Promise.all(Array.from({ length: serverCount }, () => startSite(database.url)));

const owner = new HttpClient(...servers);
const challengePath = String(
  (await owner.sendRequest('/challenges/new', { kind: 'sudoku' })).headers.location,
);

/** Fetches the challenge's page, and returns the value of its first `data-<name>` attribute. */
const fetchDataAttribute = async (name: string) =>
  new RegExp(`data-${name}="(.*?)"`).exec(
    await owner.fetchPage(challengePath, 'id="results"'),
  )?.[1] as string;
const tablePath = await fetchDataAttribute('source');

/** Fetches the results table as the client script does, and asserts that it has `expectedRowCount` rows. */
async function fetchTable(client: HttpClient, expectedRowCount: number): Promise<void> {
  const html = await client.fetchPage(tablePath, 'id="results"');
  assert.equal(html.split('id="player-').length - 1, expectedRowCount);
}

/**
 * Calls `sendRequest` every `intervalMs` from `startTime`, and returns the latencies after the warm-up. A latency is
 * measured from the scheduled time, so that it includes any delay caused by a slow earlier request.
 */
async function sendAtInterval(
  startTime: number,
  intervalMs: number,
  sendRequest: () => Promise<void>,
): Promise<number[]> {
  const latenciesMs: number[] = [];
  for (
    let scheduledTime = startTime + Math.random() * intervalMs;
    scheduledTime < startTime + WARM_UP_MS + MEASUREMENT_MS;
    scheduledTime += intervalMs
  ) {
    await setTimeout(Math.max(scheduledTime - performance.now(), 0));
    await sendRequest();
    if (scheduledTime > startTime + WARM_UP_MS) latenciesMs.push(performance.now() - scheduledTime);
  }
  return latenciesMs;
}

// The owner's table is never cached, so each request includes the full cost of the query and the rendering.
const players: SudokuPlayer[] = [];
const tableCostRows = [];
for (const participantCount of PARTICIPANT_COUNTS) {
  while (players.length < participantCount) {
    const name = `Player ${players.length + 1}`;
    players.push(await new SudokuPlayer(...servers).loadGame(challengePath, { action: 'join', name }));
  }
  const latenciesMs: number[] = [];
  while (latenciesMs.length < REQUESTS_PER_SIZE)
    latenciesMs.push(await timeAsyncCall(() => fetchTable(owner, participantCount)));
  const medianMs = computePercentile(latenciesMs.slice(REQUESTS_PER_SIZE / 2), 50);
  tableCostRows.push({
    players: participantCount,
    'table median': formatTime(medianMs),
    'per player': formatTime(medianMs / participantCount),
  });
}

// A browser polls the table on a separate connection, so a move is never queued behind a table request.
const tableClients = [
  owner,
  ...players.map(({ cookie }) => Object.assign(new HttpClient(...servers), { cookie })),
];
const refreshMs = Number(await fetchDataAttribute('refresh'));
const startTime = performance.now();
const [moveLatenciesMs, tableLatenciesMs] = await Promise.all([
  Promise.all(
    players.map((player) => sendAtInterval(startTime, MOVE_INTERVAL_MS, () => player.postBackgroundMove())),
  ),
  Promise.all(
    tableClients.map((client) =>
      sendAtInterval(startTime, refreshMs, () => fetchTable(client, MAX_PARTICIPANTS)),
    ),
  ),
]);
assert.ok(
  !(await owner.fetchPage(tablePath, 'cells')).includes('>0 of'),
  'The results table shows a participant with 0 filled cells.',
);

console.log(
  `${serverCount > 1 ? 'PostgreSQL' : 'SQLite'}, ${serverCount} server(s), ${MAX_PARTICIPANTS} players\n`,
);
printTable(
  Object.entries({ move: moveLatenciesMs.flat(), 'results table': tableLatenciesMs.flat() }).map(
    ([request, latenciesMs]) => ({
      request,
      'per second': Math.round((1000 * latenciesMs.length) / MEASUREMENT_MS),
      median: formatTime(computePercentile(latenciesMs, 50)),
      p99: formatTime(computePercentile(latenciesMs, 99)),
    }),
  ),
);
console.log();
printTable(tableCostRows);

await Promise.all([...players, ...tableClients].map((client) => client.close()));
await Promise.all(servers.map((server) => server.stop()));
await database.drop();
