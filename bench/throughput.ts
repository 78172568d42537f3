/**
 * Measures requests per second, against the reference server in `tutorial/`. Uses PostgreSQL if `POSTGRES_URL` is set.
 * If `BASELINE` is the directory of another built checkout, also measures that checkout's site, in interleaved rounds.
 */
import { createTempDatabase, type Server, startServer, startSite } from './site/server.ts';
import { SudokuPlayer } from './site/sudoku-player.ts';
import { computePercentile, formatTime, printTable } from './timing.ts';

const PLAYER_COUNT = 200;
const ROUND_COUNT = 12;
const ROUND_MS = 1000;

/** The `SudokuPlayer` method for Ninefour and its equivalent for the tutorial server, by table label. */
const WORKLOADS = {
  'a view of a game in progress': ['viewGame', 'viewGame'],
  'a move saved in the background': ['postBackgroundMove', 'postFormMove'],
  'a move with scripts off': ['postFormMove', 'postFormMove'],
} as const;

type MethodName = (typeof WORKLOADS)[keyof typeof WORKLOADS][number];

/** Creates `PLAYER_COUNT` players on `servers`, each with a game of 20 moves. */
async function createPlayers(servers: Server[]): Promise<SudokuPlayer[]> {
  const players: SudokuPlayer[] = [];
  while (players.length < PLAYER_COUNT) {
    const player = await new SudokuPlayer(...servers).loadGame();
    for (let move = 0; move < 20; move++) await player.postFormMove();
    players.push(player);
  }
  return players;
}

/** Makes all `players` call `methodName` back to back for `ROUND_MS`. Returns the latencies and the elapsed time. */
async function runRound(players: SudokuPlayer[], methodName: MethodName) {
  const latenciesMs: number[] = [];
  const startTime = performance.now();
  await Promise.all(
    players.map(async (player) => {
      for (let sendTime = startTime; sendTime < startTime + ROUND_MS; sendTime = performance.now()) {
        await player[methodName]();
        latenciesMs.push(performance.now() - sendTime);
      }
    }),
  );
  return { latenciesMs, elapsedMs: performance.now() - startTime };
}

/** Returns the requests per second and the formatted 99th percentile latency over all `rounds`. */
function summarizeRounds(rounds: { latenciesMs: number[]; elapsedMs: number }[]) {
  const latenciesMs = rounds.flatMap((round) => round.latenciesMs);
  return {
    requestsPerSecond:
      (1000 * latenciesMs.length) / rounds.reduce((sum, { elapsedMs }) => sum + elapsedMs, 0),
    p99: formatTime(computePercentile(latenciesMs, 99)),
  };
}

const tutorialServer = await startServer(['bench/tutorial/server.ts'], {
  NODE_ENV: 'production',
});
const tutorialPlayers = await createPlayers([tutorialServer]);
const postgresUrl = process.env.POSTGRES_URL;
const checkouts = process.env.BASELINE ? { this: '.', baseline: process.env.BASELINE } : { this: '.' };

/** Starts `serverCount` servers from `checkoutDirectory` on one new database, and creates their players. */
async function startDeployment(name: string, checkoutDirectory: string, serverCount: number) {
  const database = await createTempDatabase();
  const servers = await Promise.all(
    Array.from({ length: serverCount }, () => startSite(database.url, checkoutDirectory)),
  );
  const players = await createPlayers(servers);
  const stop = async () => {
    await Promise.all(players.map((player) => player.close()));
    await Promise.all(servers.map((server) => server.stop()));
    await database.drop();
  };
  return { name, players, stop };
}

for (const serverCount of postgresUrl ? [1, 2] : [1]) {
  const deployments = [];
  for (const [name, checkoutDirectory] of Object.entries(checkouts))
    deployments.push(await startDeployment(name, checkoutDirectory, serverCount));
  const rows = [];
  for (const [label, [siteMethodName, tutorialMethodName]] of Object.entries(WORKLOADS)) {
    const targets = [
      ...deployments.map(({ name, players }) => ({ name, players, methodName: siteMethodName, rounds: [] })),
      { name: 'tutorial', players: tutorialPlayers, methodName: tutorialMethodName, rounds: [] },
    ];
    for (let roundIndex = 0; roundIndex <= ROUND_COUNT; roundIndex++) {
      // Alternate the order, so that no server always runs while the same other one is collecting garbage.
      const orderedTargets = roundIndex % 2 ? targets.toReversed() : targets;
      for (const { players, methodName, rounds } of orderedTargets)
        rounds.push(await runRound(players, methodName));
    }
    // Discard the first round, which warms up the servers.
    const results = targets.map(({ name, rounds }) => ({ name, ...summarizeRounds(rounds.slice(1)) }));
    for (const { name, requestsPerSecond, p99 } of results) {
      const ratio = `${(requestsPerSecond / results.at(-1).requestsPerSecond).toFixed(2)}×`;
      rows.push({ request: label, site: name, 'per second': Math.round(requestsPerSecond), p99, ratio });
    }
  }
  console.log(
    `\n${postgresUrl ? 'PostgreSQL' : 'SQLite'}, ${serverCount} server(s), ${PLAYER_COUNT} players\n`,
  );
  printTable(rows);
  for (const deployment of deployments) await deployment.stop();
}
await Promise.all(tutorialPlayers.map((player) => player.close()));
await tutorialServer.stop();
