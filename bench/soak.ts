/**
 * Measures move latency during expensive requests, and asserts that memory does not grow under a sustained mixed load.
 */
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { MAX_SHEET_PUZZLES } from '../src/web/sudoku/print/sheet.ts';
import { HttpClient } from './site/http-client.ts';
import { generateExtremePuzzles, NEARLY_EMPTY_GRID } from './site/puzzles.ts';
import { createTempPath, startSite } from './site/server.ts';
import { SudokuPlayer } from './site/sudoku-player.ts';
import { computePercentile, formatTime, printTable, timeAsyncCall } from './timing.ts';

const HEAVY_CLIENT_COUNT = 20;
const CONTENTION_MS = 3000;
const STAGE_COUNT = 16;
const STAGE_MS = 15_000;

const extremePuzzleText = generateExtremePuzzles(50).join('\n');
const site = await startSite(createTempPath('soak.db'));
const players = await Promise.all(Array.from({ length: 50 }, () => new SudokuPlayer(site).loadGame()));
const heavyClients = Array.from({ length: HEAVY_CLIENT_COUNT }, () => new HttpClient(site));

/** Functions that send a CPU-intensive request, by table label. */
const EXPENSIVE_REQUESTS: Record<string, (client: HttpClient) => Promise<unknown>> = {
  'new Hard pattern puzzles': (client) => client.fetchPage('/sudoku/pattern', 'r9c9', { difficulty: 'hard' }),
  [`sheets of ${MAX_SHEET_PUZZLES} Hard`]: (client) =>
    client.fetchPage(`/sudoku/print?level=hard&count=${MAX_SHEET_PUZZLES}`, `Solution ${MAX_SHEET_PUZZLES}`),
  'imports of extreme puzzles': (client) =>
    client.fetchPage('/sudoku/import', 'Line 50', { puzzle: extremePuzzleText }),
  'imports of nearly empty grids': (client) =>
    client.fetchPage('/sudoku/import', 'Line 200', { puzzle: `${NEARLY_EMPTY_GRID}\n`.repeat(200) }),
  reviews: async (client) => {
    client.cookie = '';
    for (const input of ['1111', '2345', '6789']) await client.sendRequest('/bulls', { input });
    await client
      .fetchPage('/bulls', 'Good bye', { input: 'exit' })
      .catch(() => client.fetchPage('/bulls', 'Congratulations'));
  },
};

/** Calls `sendRequest` back to back for `durationMs`, and returns the latencies. */
async function sendRepeatedly(durationMs: number, sendRequest: () => Promise<unknown>): Promise<number[]> {
  const latenciesMs: number[] = [];
  for (const endTime = performance.now() + durationMs; performance.now() < endTime;)
    latenciesMs.push(await timeAsyncCall(sendRequest));
  return latenciesMs;
}

const contentionRows = [];
for (const [label, sendExpensiveRequest] of Object.entries({ nothing: undefined, ...EXPENSIVE_REQUESTS })) {
  await players[0].startNewPuzzle();
  const [moveLatenciesMs] = await Promise.all([
    sendRepeatedly(CONTENTION_MS, () => players[0].postBackgroundMove()),
    ...(sendExpensiveRequest
      ? heavyClients.map((client) => sendRepeatedly(CONTENTION_MS, () => sendExpensiveRequest(client)))
      : []),
  ]);
  contentionRows.push({
    [`a move, while ${HEAVY_CLIENT_COUNT} clients request`]: label,
    median: formatTime(computePercentile(moveLatenciesMs, 50)),
    p99: formatTime(computePercentile(moveLatenciesMs, 99)),
  });
}
printTable(contentionRows);

const stageRows = [];
for (let stage = 1, requestIndex = 0; stage <= STAGE_COUNT; stage++) {
  // Start new puzzles, so that no game reaches `MAX_MOVES`.
  for (const player of players) await player.startNewPuzzle();
  const methodNames = ['viewGame', 'postBackgroundMove', 'postFormMove'] as const;
  const latenciesByClient = await Promise.all([
    ...players.map((player) => sendRepeatedly(STAGE_MS, () => player[methodNames[requestIndex++ % 3]]())),
    ...Object.values(EXPENSIVE_REQUESTS).map((sendExpensiveRequest, index) =>
      sendRepeatedly(STAGE_MS, () => sendExpensiveRequest(heavyClients[index])),
    ),
  ]);
  const residentMegabytes = Math.round(
    Number(execFileSync('ps', ['-o', 'rss=', '-p', `${site.pid}`])) / 1024,
  );
  stageRows.push({
    'after seconds': (stage * STAGE_MS) / 1000,
    requests: latenciesByClient.flat().length,
    'resident MB': residentMegabytes,
  });
}
console.log();
printTable(stageRows);
await Promise.all([...players, ...heavyClients].map((client) => client.close()));
await site.stop();
assert.ok(
  stageRows[STAGE_COUNT - 1]['resident MB'] < 1.2 * stageRows[1]['resident MB'],
  'Resident memory grew by 20% or more between the second stage and the last.',
);
