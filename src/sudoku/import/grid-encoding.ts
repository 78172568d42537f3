/**
 * A compact URL-safe encoding of grids, with about one character per given. Printed sheets are identified by URLs
 * in this encoding, so it must never change.
 *
 * A character's value is its index in `ALPHABET`: 9 × (the number of empty cells before a given) + (the given's
 * digit − 1). The last value, `SKIP_CODE`, skips seven empty cells. A grid ends once 81 cells are consumed, and the
 * next grid starts at the next character.
 */
import type { Grid } from '../grid/grid.ts';

const ALPHABET = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_';
const SKIP_CODE = 63;
const CELLS_PER_SKIP = 7;

/** Encodes `grids` as one string of letters, digits, `-` and `_`. */
export function encodeGrids(grids: Grid[]): string {
  let text = '';
  for (const grid of grids) {
    for (let cell = 0; cell < 81;) {
      const givenOffset = grid.subarray(cell, cell + CELLS_PER_SKIP).findIndex((digit) => digit > 0);
      text += ALPHABET[givenOffset < 0 ? SKIP_CODE : givenOffset * 9 + grid[cell + givenOffset] - 1];
      cell += givenOffset < 0 ? CELLS_PER_SKIP : givenOffset + 1;
    }
  }
  return text;
}

/** Decodes the output of `encodeGrids`. Returns `undefined` if `text` is empty, invalid or ends within a grid. */
export function decodeGrids(text: string): Grid[] | undefined {
  const grids: Grid[] = [];
  let cell = 81;
  for (const character of text) {
    if (cell >= 81) {
      grids.push(new Uint8Array(81));
      cell = 0;
    }
    const value = ALPHABET.indexOf(character);
    cell += Math.floor(value / 9);
    if (value === SKIP_CODE) continue;
    if (value < 0 || cell >= 81) return undefined;
    grids[grids.length - 1][cell++] = (value % 9) + 1;
  }
  return cell >= 81 && grids.length > 0 ? grids : undefined;
}
