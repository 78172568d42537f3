/** Times every route, one request at a time, on small and large inputs. A post's time includes its redirect's page. */
import { MAX_GUESSES } from '../src/bulls/game/state.ts';
import { MAX_SHEET_PUZZLES } from '../src/web/sudoku/print/sheet.ts';
import { getInputValue, HttpClient } from './site/http-client.ts';
import { generateExtremePuzzles, NEARLY_EMPTY_GRID } from './site/puzzles.ts';
import { createTempPath, startSite } from './site/server.ts';
import { computePercentile, formatTime, printTable, timeAsyncCall } from './timing.ts';

/** Sampling of a route stops after `MAX_SAMPLE_COUNT` requests or `MAX_SAMPLING_MS`, whichever comes first. */
const MAX_SAMPLE_COUNT = 200;
const MAX_SAMPLING_MS = 2500;

const extremePuzzles = generateExtremePuzzles(200);
const site = await startSite(createTempPath('routes.db'));
const client = new HttpClient(site);
const rows: Record<string, string>[] = [];
/** The number of samples taken so far, over all routes. Requests use this counter to vary their input. */
let sampleIndex = 0;

/** Times `sendRequest` repeatedly, and adds a row named `label` to `rows`. `prepareSample` runs untimed before each. */
async function measureRoute(
  label: string,
  sendRequest: () => Promise<unknown>,
  prepareSample?: () => unknown,
) {
  const latenciesMs: number[] = [];
  for (
    const endTime = performance.now() + MAX_SAMPLING_MS;
    latenciesMs.length < MAX_SAMPLE_COUNT && performance.now() < endTime;
    sampleIndex++
  ) {
    await prepareSample?.();
    latenciesMs.push(await timeAsyncCall(sendRequest));
  }
  rows.push({
    request: label,
    median: formatTime(computePercentile(latenciesMs, 50)),
    slowest: formatTime(Math.max(...latenciesMs)),
  });
}

/** Returns a function that gets `path`, and asserts that the page contains `expectedText`. */
const createGetRequest = (path: string, expectedText: string) => () => client.fetchPage(path, expectedText);
/** Returns a function that posts `fields` to `path`, and asserts that the next page contains `expectedText`. */
const createPostRequest = (path: string, expectedText: string, fields: Record<string, string>) => () =>
  client.fetchPage(path, expectedText, fields);
const clearCookie = () => Object.assign(client, { cookie: '' });
const generateHardPuzzle = createPostRequest('/sudoku', 'r9c9', { difficulty: 'hard' });

for (const path of [
  '/sudoku',
  '/sudoku/pattern',
  '/sudoku/daily',
  '/bulls',
  '/bulls/daily',
  '/bulls/computer',
]) {
  await measureRoute(`${path}, a first visit`, createGetRequest(path, 'name="game"'), clearCookie);
}
await measureRoute('a new Hard puzzle', generateHardPuzzle);
await measureRoute(
  'a new Hard pattern puzzle',
  createPostRequest('/sudoku/pattern', 'r9c9', { difficulty: 'hard' }),
);
for (const action of ['check', 'hint', 'explain', 'fill', 'solution']) {
  await measureRoute(
    `Sudoku: ${action}`,
    createPostRequest('/sudoku', 'r9c9', { action }),
    createPostRequest('/sudoku', 'r9c9', { difficulty: 'easy' }),
  );
}
await measureRoute(
  'Explain, repeated through a Hard game',
  createPostRequest('/sudoku', 'r9c9', { action: 'explain' }),
  () => sampleIndex % 150 || generateHardPuzzle(),
);
await measureRoute('a shared link to an extreme puzzle', () =>
  client.fetchPage(`/sudoku/shared/${extremePuzzles[sampleIndex % 200]}`, 'Extreme'),
);
/** Opens the next extreme puzzle by its shared link, and returns the game's permanent path. */
const openExtremeGame = async () => {
  const html = await client.fetchPage(`/sudoku/shared/${extremePuzzles[sampleIndex % 200]}`, 'Extreme');
  return `/sudoku/games/${getInputValue(html, 'game')}`;
};
// Explain takes three presses per step, and only the first runs a search, so the other two are not timed.
let extremeGamePath = await openExtremeGame();
const pressExplain = (expectedText = 'r9c9') =>
  client.fetchPage(extremeGamePath, expectedText, { action: 'explain' });
await pressExplain();
await measureRoute(
  'Explain’s first press, repeated through extreme games',
  () => pressExplain('Why?'),
  async () => {
    await pressExplain();
    if ((await pressExplain()).includes('/review')) extremeGamePath = await openExtremeGame();
  },
);
await measureRoute(
  'the review of an extreme game, given up at once',
  () => client.fetchPage(`${extremeGamePath}/review`, 'A stall of'),
  async () => {
    extremeGamePath = await openExtremeGame();
    await client.sendRequest(extremeGamePath, { action: 'solution' });
  },
);
for (const technique of ['x-wing', 'forcing-chain']) {
  const path = `/sudoku/practice/${technique}`;
  const requestNewPosition = createPostRequest(path, 'Show me', { action: 'new' });
  let answerFields = {};
  await measureRoute(`practice, ${technique}: a new position`, requestNewPosition);
  await measureRoute(
    'its answer',
    () => client.fetchPage(path, 'data-result', { action: 'answer', ...answerFields }),
    async () => {
      const [, cell, digit] =
        /name="cell" value="(\w+)"[^>]*data-candidates="(\d)/.exec(await requestNewPosition()) ?? [];
      answerFields = { cell, digit };
    },
  );
}
await measureRoute(
  'import: a nearly empty grid',
  createPostRequest('/sudoku/import', 'more than one', { puzzle: NEARLY_EMPTY_GRID }),
);
await measureRoute(
  'import: 200 extreme puzzles',
  createPostRequest('/sudoku/import', 'Line 200', { puzzle: extremePuzzles.join('\n') }),
);
await measureRoute('print: 1 Easy', createGetRequest('/sudoku/print?count=1', 'Solution 1'));
await measureRoute(
  `print: ${MAX_SHEET_PUZZLES} Hard`,
  createGetRequest(`/sudoku/print?count=${MAX_SHEET_PUZZLES}&level=hard`, `Solution ${MAX_SHEET_PUZZLES}`),
);
await measureRoute(
  'a lesson: the longest chain',
  createGetRequest('/sudoku/lessons/grouped-chain', 'Remove'),
);

const postGuess = () =>
  client.fetchPage('/bulls', 'transcript', { input: String(1000 + ((sampleIndex++ * 1237) % 9000)) });
/** Starts a Bulls and Cows game as a new player, and returns the game's permanent path. */
const startBullsGame = async () => {
  clearCookie();
  return `/bulls/games/${getInputValue(await client.fetchPage('/bulls', 'transcript'), 'game')}`;
};
await measureRoute('a guess', postGuess, () => sampleIndex % 7 || startBullsGame());
for (const guessCount of [7, MAX_GUESSES]) {
  const gamePath = await startBullsGame();
  for (let guessIndex = 0; guessIndex < guessCount; guessIndex++)
    await client.sendRequest('/bulls', { input: String(guessIndex < 7 ? 1023 + 1111 * guessIndex : 1023) });
  await measureRoute(`a game of ${guessCount} guesses`, createGetRequest(gamePath, 'transcript'));
  await client.sendRequest(gamePath, { input: 'exit' });
  await measureRoute(`its review`, createGetRequest(gamePath, 'Review'));
}
await measureRoute(
  'an answer to the computer',
  createPostRequest('/bulls/computer', 'left', { bulls: '0', cows: '1' }),
  createPostRequest('/bulls/computer', 'left', { action: 'new' }),
);
for (const path of ['/', '/games', '/healthz'])
  await measureRoute(path, createGetRequest(path, path === '/healthz' ? 'ok' : 'Your games'));

printTable(rows);
await client.close();
await site.stop();
