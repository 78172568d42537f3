import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import {
  applyEdit,
  createBoardState,
  createNoteEdits,
  findConflictingCells,
} from '../../../src/sudoku/board/board-state.ts';
import { CELLS, getDigitMask, PEERS } from '../../../src/sudoku/grid/grid.ts';

const PROPERTY_OPTIONS = { seed: 9, numRuns: 200 };
const createGridArbitrary = (item) => fc.array(item, { minLength: 81, maxLength: 81 });

it('finds conflicts in exactly the cells whose digit also appears in a peer', () => {
  const sparseGrid = createGridArbitrary(fc.integer({ min: -20, max: 9 }).map((digit) => Math.max(digit, 0)));
  fc.assert(
    fc.property(sparseGrid, (digits) => {
      const expected = CELLS.filter(
        (cell) => digits[cell] && PEERS[cell].some((peer) => digits[peer] === digits[cell]),
      );
      expect(new Set(findConflictingCells(digits))).toEqual(new Set(expected));
    }),
    PROPERTY_OPTIONS,
  );
});

it('adds a note to all selected cells, or removes it if all have it, and changes no other note', () => {
  const notes = createGridArbitrary(fc.nat(511));
  const cells = fc.uniqueArray(fc.nat(80), { minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(notes, cells, fc.integer({ min: 1, max: 9 }), (initialNotes, selectedCells, digit) => {
      const board = { ...createBoardState('.'.repeat(81)), notes: [...initialNotes] };
      for (const edit of createNoteEdits(board, selectedCells, digit)) applyEdit(board, edit);
      const digitMask = getDigitMask(digit);
      const expectedMask = selectedCells.every((cell) => initialNotes[cell] & digitMask) ? 0 : digitMask;
      expect(board.notes).toEqual(
        initialNotes.map((noteMask, cell) =>
          selectedCells.includes(cell) ? (noteMask & ~digitMask) | expectedMask : noteMask,
        ),
      );
    }),
    PROPERTY_OPTIONS,
  );
});
