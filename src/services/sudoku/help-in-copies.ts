import { MODE_POLICIES } from '../../core/game-modes.ts';
import type { GameRecord } from '../../storage/repositories/game-record.ts';
import { HELP_TYPES, type SudokuGame } from '../../sudoku/game/game.ts';
import type { ServiceContext } from '../context.ts';
import type { ActionOutcome } from '../games/game-rules.ts';

/**
 * If `outcome` wins `game`, adds the help that the player used in any copy of it: an ordinary game with the same
 * solution, which Import creates when a given is added or removed. Only a win needs the query, so no other move pays
 * for it.
 */
export async function addHelpFromCopies(
  { storage }: ServiceContext,
  game: GameRecord<SudokuGame>,
  outcome: ActionOutcome<SudokuGame>,
): Promise<ActionOutcome<SudokuGame>> {
  const { state } = outcome;
  if (state?.status !== 'won' || game.state.status === 'won') return outcome;
  const helpCounts = { ...state.helpCounts };
  for (const copy of await storage.games.listBySolution<SudokuGame>(
    game.playerId,
    game.typeName,
    state.solution,
  )) {
    if (copy.id === game.id || !MODE_POLICIES[copy.mode].allowsNewGame) continue;
    for (const helpType of HELP_TYPES) {
      // The maximum, not the sum: a copy that was won earlier includes the help of this game.
      const count = Math.max(helpCounts[helpType] ?? 0, copy.state.helpCounts[helpType] ?? 0);
      if (count) helpCounts[helpType] = count;
    }
  }
  return { ...outcome, state: { ...state, helpCounts } };
}
