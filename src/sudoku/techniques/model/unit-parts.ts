import { type CellSet, createCellSet, intersectCellSets, PEER_SETS } from '../../grid/cell-set.ts';
import { UNITS } from '../../grid/grid.ts';
import { listCommonUnits, listUnitCells } from './candidate-index.ts';

/** A subset of one unit's cells, with the precomputed data that chain and almost locked set searches need. */
export interface UnitPart {
  cells: readonly number[];
  /** The same cells as `cells`, as a bit set. */
  cellSet: CellSet;
  /** The cells that are peers of every cell in `cells`. */
  commonPeers: CellSet;
  /** A 27-bit mask of the units that contain every cell in `cells`. */
  unitMask: number;
  /** Whether all of `cells` lie in one intersection of a box and a line. Always true for a single cell. */
  isInIntersection: boolean;
}

/** The lazily filled cache of `getUnitPart`, indexed by `unit * 512 + cellMask`. */
const UNIT_PART_CACHE = new Array<UnitPart | undefined>(UNITS.length * 512).fill(undefined);

/** Returns the cached `UnitPart` for the cells of `unit` that `cellMask` selects. The mask must not be 0. */
export function getUnitPart(unit: number, cellMask: number): UnitPart {
  const cacheIndex = unit * 512 + cellMask;
  UNIT_PART_CACHE[cacheIndex] ??= createUnitPart(listUnitCells(unit, cellMask));
  return UNIT_PART_CACHE[cacheIndex];
}

/** Computes the `UnitPart` for `cells`, which must all belong to one unit. */
function createUnitPart(cells: number[]): UnitPart {
  const units = listCommonUnits(cells);
  return {
    cells,
    cellSet: createCellSet(cells),
    commonPeers: cells.map((cell) => PEER_SETS[cell]).reduce(intersectCellSets),
    unitMask: units.reduce((unitMask, unit) => unitMask | (1 << unit), 0),
    isInIntersection: units.length > 1,
  };
}
