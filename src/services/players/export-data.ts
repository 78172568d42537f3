/**
 * Exports all stored data about a player as JSON. The format is public: every key is either written out in this file
 * or comes from a stored format, so renaming a member of a domain type cannot change it.
 */

import { setImmediate } from 'node:timers/promises';
import { DAY_MS } from '../../core/dates.ts';
import { getSetupCodec } from '../../storage/formats/game-types.ts';
import type { SudokuSetupV1 } from '../../storage/formats/schemas.ts';
import { winResultCodec } from '../../storage/formats/win-result.ts';
import type { Challenge } from '../../storage/repositories/challenges.ts';
import type { GameRecord } from '../../storage/repositories/game-record.ts';
import type { Participant } from '../../storage/repositories/participants.ts';
import type { PracticeStats } from '../../sudoku/coach/exercise.ts';
import type { RegistryContext } from '../games/game-type.ts';
import { getGameType } from '../games/game-type.ts';

/** The number of games read per query, so that a large export uses little memory and does not block other requests. */
const GAME_BATCH_SIZE = 25;

/** Yields the JSON export of `playerId` in chunks. Omits the player's key, so the file cannot be used to sign in. */
export async function* streamPlayerData(context: RegistryContext, playerId: string): AsyncGenerator<string> {
  const { storage } = context;
  const practiceEntries = Object.entries(await storage.practice.getStatsByTechnique(playerId));
  const { name, nickname } = await storage.players.getNames(playerId);
  const playerData = {
    name,
    nickname,
    browsers: await storage.sessions.countByPlayer(playerId),
    practice: Object.fromEntries(
      practiceEntries.map(([technique, stats]) => [technique, stats && exportPracticeStats(stats)]),
    ),
    challenges: {
      made: (await storage.challenges.listByOwner(playerId)).map(exportChallenge),
      joined: (await storage.participants.listByPlayer(playerId)).map(exportParticipant),
    },
    games: [],
  };
  // `games` is the last key: emit the JSON up to that array's closing bracket, then stream the array's elements.
  const playerJson = JSON.stringify(playerData, null, 2);
  yield playerJson.slice(0, playerJson.lastIndexOf(']'));
  let separator = '\n';
  for await (const games of storage.getPlayerStats(playerId).streamGames(GAME_BATCH_SIZE)) {
    const exportedGames = await Array.fromAsync(games, (game) => exportGame(context, game));
    yield separator + exportedGames.map((game) => JSON.stringify(game)).join(',\n');
    separator = ',\n';
    await setImmediate();
  }
  yield '\n  ]\n}\n';
}

/** Converts one technique's practice `stats` to the export format. */
function exportPracticeStats(stats: PracticeStats) {
  return { tried: stats.tried, solved: stats.solved, streak: stats.streak, learnt: stats.isLearnt };
}

/** Returns the `slot` of a challenge or of a challenge game, which in this format also says whether help is allowed. */
const getChallengeSlot = ({ allowsHelp }: { allowsHelp: boolean }) =>
  allowsHelp ? 'challenge' : 'challenge-without-help';

/**
 * Converts `challenge` to the export format. Always omits a Sudoku's solution, and omits the whole setup unless the
 * owner already knows the answer.
 */
function exportChallenge(challenge: Challenge) {
  const setup = getSetupCodec(challenge.typeName).encode(challenge.setup);
  const { solution, ...setupWithoutSolution } = setup as Partial<SudokuSetupV1>;
  return {
    code: challenge.code,
    kind: challenge.typeName,
    slot: getChallengeSlot(challenge),
    makerName: challenge.ownerName,
    category: challenge.category,
    makerKnows: challenge.ownerKnowsAnswer,
    mark: challenge.resultToBeat && winResultCodec.encode(challenge.resultToBeat),
    closed: challenge.isClosed,
    joined: challenge.joinCount,
    madeAt: new Date(challenge.createdAt),
    setup: challenge.ownerKnowsAnswer ? setupWithoutSolution : undefined,
  };
}

/** Converts `participant`, the player's membership of a challenge, to the export format. */
function exportParticipant(participant: Participant) {
  return {
    challenge: participant.challengeCode,
    game: participant.gameId,
    number: participant.number,
    name: participant.name,
    removed: participant.isRemoved,
    joinedAt: new Date(participant.joinedAt),
    wonAt: participant.wonAt && new Date(participant.wonAt),
  };
}

/** Converts `game` to the export format. */
async function exportGame(context: RegistryContext, game: GameRecord) {
  const { day, summary, state } = game;
  const listName = summary.status === 'playing' ? 'unfinished' : 'finished';
  return {
    id: game.id,
    kind: game.typeName,
    slot: game.mode === 'challenge' ? getChallengeSlot(game) : game.mode,
    origin: game.origin,
    day: day === null ? null : new Date(day * DAY_MS).toISOString().slice(0, 10),
    lastPlayed: new Date(game.lastPlayedAt),
    played: Number(summary.isPlayed),
    shelf: summary.isListed ? listName : null,
    removed: game.isRemoved,
    category: summary.category,
    helped: Number(summary.isHelped),
    result: summary.result,
    state: await getGameType(context, game).rules.exportState(state, context),
  };
}
