import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeGrids, encodeGrids } from '../../../src/sudoku/import/grid-encoding.ts';

test('round-trips grids of any density, and rejects truncated or invalid text', () => {
  const gridArbitrary = fc
    .nat(40)
    .chain((sparseness) =>
      fc
        .array(fc.integer({ min: 1 - sparseness * 3, max: 9 }), { minLength: 81, maxLength: 81 })
        .map((cells) => Uint8Array.from(cells, (digit) => Math.max(digit, 0))),
    );
  const property = fc.property(fc.array(gridArbitrary, { minLength: 1, maxLength: 3 }), (grids) => {
    const text = encodeGrids(grids);
    expect(decodeGrids(text)).toEqual(grids);
    expect([text.slice(0, -1), `${text}!`].map(decodeGrids)).toEqual([undefined, undefined]);
  });
  fc.assert(property, { seed: 94, numRuns: 100 });
});
