/** Compares latency on small and large data: a move in a new and a long game, and `/games` in two database sizes. */
import assert from 'node:assert/strict';
import { createBullsGame } from '../src/bulls/game/game.ts';
import { createBullsState } from '../src/bulls/game/state.ts';
import { getDayStartTime, getLocalDay } from '../src/core/dates.ts';
import { createSeededRandom } from '../src/core/random.ts';
import { runToCompletion } from '../src/core/task.ts';
import { bullsGameType } from '../src/services/bulls/game-type.ts';
import { summarizeGame } from '../src/services/games/game-summary.ts';
import { sudokuGameType } from '../src/services/sudoku/game-type.ts';
import { openStorage, type Storage } from '../src/storage/storage.ts';
import { createSudokuGame, createSudokuSetup } from '../src/sudoku/game/game.ts';
import { generateClassicPuzzle } from '../src/sudoku/generator/classic-generator.ts';
import { LEVEL_NAMES } from '../src/sudoku/generator/levels.ts';
import { HttpClient } from './site/http-client.ts';
import { createTempPath, startSite } from './site/server.ts';
import { SudokuPlayer } from './site/sudoku-player.ts';
import { computePercentile, formatTime, printTable, timeAsyncCall } from './timing.ts';

const SAMPLE_COUNT = 600;

const random = createSeededRandom('growth');
const setups = LEVEL_NAMES.map((level) =>
  createSudokuSetup(runToCompletion(generateClassicPuzzle(level, random)), level),
);

/**
 * Times a request on small data and a request on large data alternately, and returns a table row with their medians.
 * `prepareSmallRequest` does any untimed setup and returns the request. The first half of the samples are a warm-up.
 */
async function compareLatencies(
  label: string,
  prepareSmallRequest: () => Promise<() => Promise<unknown>>,
  sendLargeRequest: () => Promise<unknown>,
) {
  const samplePairs: number[][] = [];
  while (samplePairs.length < 2 * SAMPLE_COUNT)
    samplePairs.push([
      await timeAsyncCall(await prepareSmallRequest()),
      await timeAsyncCall(sendLargeRequest),
    ]);
  const [smallMedianMs, largeMedianMs] = [0, 1].map((sizeIndex) =>
    computePercentile(
      samplePairs.slice(SAMPLE_COUNT).map((pair) => pair[sizeIndex]),
      50,
    ),
  );
  return {
    request: label,
    small: formatTime(smallMedianMs),
    large: formatTime(largeMedianMs),
    ratio: `${(largeMedianMs / smallMedianMs).toFixed(2)}×`,
  };
}

/** Returns table rows that compare a move in a new game with a move in a game of 2,000 moves. */
async function measureLongGame() {
  const site = await startSite(createTempPath('moves.db'));
  const [newGamePlayer, longGamePlayer] = [new SudokuPlayer(site), await new SudokuPlayer(site).loadGame()];
  // With all notes filled in, each move changes many cells, which maximizes the size of the undo history.
  await longGamePlayer.fetchPage('/sudoku', 'notes', { action: 'fill' });
  await longGamePlayer.loadGame();
  for (let move = 0; move < 2000; move++) await longGamePlayer.postBackgroundMove();
  const rows = [];
  for (const methodName of ['postBackgroundMove', 'postFormMove'] as const) {
    const prepareNewGameMove = async () => {
      // Time the second move. The first also marks the game as played, and that extra cost would lower the ratio.
      await (await newGamePlayer.startNewPuzzle())[methodName]();
      return () => newGamePlayer[methodName]();
    };
    rows.push(
      await compareLatencies(`${methodName}: a new game, and after 2,000 moves`, prepareNewGameMove, () =>
        longGamePlayer[methodName](),
      ),
    );
  }
  await Promise.all([newGamePlayer.close(), longGamePlayer.close()]);
  await site.stop();
  return rows;
}

/**
 * Inserts `gameCount` games for `playerId`: a fifth unfinished, a fifth dailies in an unbroken streak, and a fifth
 * Bulls and Cows. One Sudoku in seven has a hint.
 */
function insertGames(storage: Storage, playerId: string, gameCount: number) {
  return storage.runTransaction(async ({ games }) => {
    // A daily is created and won on its own day, so that it counts for the streak.
    const insertPlayedGame = (gameType, mode, day, state) => {
      const createdAt = day ? getDayStartTime(day) : Date.now();
      const facts = { mode, origin: 'generated', day: day ?? null, createdAt } as const;
      return games.insert({
        ...facts,
        ...summarizeGame(gameType, facts, state, createdAt),
        playerId,
        typeName: gameType.name,
        allowsHelp: true,
        previousId: null,
        expiresAt: null,
        state,
      });
    };
    for (let index = 0; index < gameCount; index++) {
      const day = index % 5 === 1 ? getLocalDay(Date.now()) - Math.floor(index / 5) : undefined;
      const [mode, status] = [day ? 'daily' : 'ordinary', index % 5 ? 'won' : 'playing'] as const;
      if (index % 5 === 4) {
        const game = { ...createBullsGame('standard', '0347'), status, attempts: 3 + random(8) };
        await insertPlayedGame(bullsGameType, mode, day, {
          ...createBullsState(game),
          exchanges: [{ line: '0347', reply: [] }],
        });
      } else {
        const timer = { elapsedMs: 1000 * random(3000), countingSince: null };
        const game = {
          ...createSudokuGame(setups[index % 3], 0),
          status,
          timer,
          moves: 1,
          helpCounts: index % 7 ? {} : { hint: 1 },
        };
        await insertPlayedGame(sudokuGameType, mode, day, game);
      }
    }
  });
}

/** Starts a site where one player has `ownGameCount` games, and other players have `otherGameCount` in total. */
async function startPopulatedSite(ownGameCount: number, otherGameCount: number) {
  const databaseUrl = createTempPath('games.db');
  const site = await startSite(databaseUrl);
  const client = new HttpClient(site);
  await client.fetchPage('/bulls', 'transcript', { input: 'top' });
  const storage = await openStorage(databaseUrl);
  const sessionId = String(/s%3A([^.]+)/.exec(client.cookie)?.[1]);
  const { playerId } =
    (await storage.sessions.findById(sessionId)) ??
    assert.fail(`The session ${sessionId} is not in the database.`);
  await insertGames(storage, playerId, ownGameCount);
  for (let insertedCount = 0; insertedCount < otherGameCount; insertedCount += 100) {
    await insertGames(storage, await storage.players.create(), 100);
  }
  await storage.close();
  return { site, client, fetchGameList: () => client.fetchPage('/games', `<dd>${ownGameCount / 5} days`) };
}

/** Returns a table row that compares `/games` in a small and a large database. */
async function measureGameList() {
  const small = await startPopulatedSite(100, 0);
  const large = await startPopulatedSite(2000, 198_000);
  const row = await compareLatencies(
    '/games: 100 games, and 2,000 among 200,000',
    async () => small.fetchGameList,
    large.fetchGameList,
  );
  for (const { client, site } of [small, large]) await client.close().then(site.stop);
  return row;
}

printTable([...(await measureLongGame()), await measureGameList()]);
