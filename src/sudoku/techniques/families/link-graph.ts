/**
 * The link graph that the chain search traverses.
 *
 * Two candidates are *weakly* linked when they cannot both be true: they share a cell, or are the same digit
 * in one unit. They are also *strongly* linked when they cannot both be false, because that cell or that unit
 * has no third option. A *group*, a digit's two or three candidates where a box intersects a line, can be
 * linked like one candidate. Every claim of a chain has a strong link, so the graph omits claims without one.
 */

import { hasCommonCell } from '../../grid/cell-set.ts';
import { getColumnIndex, getRowIndex } from '../../grid/grid.ts';
import { BIT_COUNTS, BIT_INDEXES } from '../model/bit-masks.ts';
import { type CandidateIndex, getUnitCellMask, memoizeByIndex } from '../model/candidate-index.ts';
import type { Premise } from '../model/deduction.ts';
import { getUnitPart, type UnitPart } from '../model/unit-parts.ts';

/** Bit flags for what a link's two ends share. A chain shape combines flags to allow several link types. */
export const LINK_TYPE = { row: 1, column: 2, box: 4, unit: 7, cell: 8, any: 15 } as const;

/** A graph node: the claim that `digit` is in one of the cells of `part`, with its links to other nodes. */
export interface LinkNode {
  /** The node's index in the graph's node array. */
  id: number;
  part: UnitPart;
  digit: number;
  strongEdges: StrongEdge[];
  weakEdges: Edge[];
}

/**
 * One direction of a link. Two cells that share both a line and a box may have a strong link for each unit.
 */
interface Edge {
  to: LinkNode;
  /** The mask of the `LINK_TYPE` flags that apply to the link. */
  linkTypes: number;
}

/**
 * One direction of a strong link. `premise` is the cell, or the digit in a unit, that has only two options.
 */
export interface StrongEdge extends Edge {
  premise: Premise;
}

/** A function that returns the nodes of the link graph for the position `index`. */
export type GraphBuilder = (index: CandidateIndex) => LinkNode[];

/** Returns the link graph whose nodes are single candidates. Memoized for the last `index`. */
export const getCandidateGraph: GraphBuilder = memoizeByIndex((index) => buildLinkGraph(index, 2));

/**
 * Returns the link graph whose nodes are candidates and groups. Two groups cover at most six cells of a unit.
 * Memoized for the last `index`.
 */
export const getGroupGraph: GraphBuilder = memoizeByIndex((index) => buildLinkGraph(index, 6));

/**
 * Builds the link graph of `index`. A digit with more than `maxCellsPerUnit` candidate cells in a unit gets
 * no strong link in that unit.
 */
function buildLinkGraph(index: CandidateIndex, maxCellsPerUnit: number): LinkNode[] {
  const nodes: LinkNode[] = [];
  const nodesByCell = new Array<LinkNode[] | undefined>(81).fill(undefined);
  const nodesByDigit: LinkNode[][] = [[], [], [], [], [], [], [], [], [], []];

  /** Returns the node for `digit` in `part`. A new node gets its weak links to the existing nodes. */
  function getOrCreateNode(part: UnitPart, digit: number): LinkNode {
    const [top, middle, bottom] = part.cellSet;
    for (const node of nodesByDigit[digit]) {
      const { cellSet } = node.part;
      if (cellSet[0] === top && cellSet[1] === middle && cellSet[2] === bottom) return node;
    }
    const node: LinkNode = { id: nodes.length, part, digit, strongEdges: [], weakEdges: [] };
    for (const otherNode of nodesByDigit[digit]) {
      const sharedUnitMask = part.unitMask & otherNode.part.unitMask;
      if (sharedUnitMask && !hasCommonCell(part.cellSet, otherNode.part.cellSet))
        addWeakLink(node, otherNode, getUnitLinkTypes(sharedUnitMask));
    }
    if (part.cells.length === 1) {
      const cellNodes = nodesByCell[part.cells[0]] ?? [];
      for (const otherNode of cellNodes) addWeakLink(node, otherNode, LINK_TYPE.cell);
      cellNodes.push(node);
      nodesByCell[part.cells[0]] = cellNodes;
    }
    nodesByDigit[digit].push(node);
    nodes.push(node);
    return node;
  }

  for (let cell = 0; cell < 81; cell++) {
    const digitIndexes = BIT_INDEXES[index.candidates[cell]];
    if (digitIndexes.length !== 2) continue;
    const part = getUnitPart(getRowIndex(cell), 1 << getColumnIndex(cell));
    addStrongLink(
      getOrCreateNode(part, digitIndexes[0] + 1),
      getOrCreateNode(part, digitIndexes[1] + 1),
      LINK_TYPE.cell,
      { cell },
    );
  }
  for (let unit = 0; unit < 27; unit++) {
    for (let digit = 1; digit <= 9; digit++) {
      const locationMask = getUnitCellMask(index, unit, digit);
      if (BIT_COUNTS[locationMask] > maxCellsPerUnit) continue;
      // Enumerate the partitions of `locationMask` into two parts. The lowest cell is always in `firstPart`.
      const higherCells = locationMask & (locationMask - 1);
      for (let secondMask = higherCells; secondMask; secondMask = (secondMask - 1) & higherCells) {
        const firstPart = getUnitPart(unit, locationMask ^ secondMask);
        const secondPart = getUnitPart(unit, secondMask);
        if (!firstPart.isInIntersection || !secondPart.isInIntersection) continue;
        addStrongLink(
          getOrCreateNode(firstPart, digit),
          getOrCreateNode(secondPart, digit),
          getUnitLinkTypes(1 << unit),
          { unit, digit },
        );
      }
    }
  }
  return nodes;
}

/** Returns the `LINK_TYPE` flags (row, column, box) of the units in the 27-bit `unitMask`. */
const getUnitLinkTypes = (unitMask: number): number =>
  (unitMask & 511 ? LINK_TYPE.row : 0) |
  ((unitMask >> 9) & 511 ? LINK_TYPE.column : 0) |
  (unitMask >> 18 ? LINK_TYPE.box : 0);

function addWeakLink(a: LinkNode, b: LinkNode, linkTypes: number): void {
  a.weakEdges.push({ to: b, linkTypes });
  b.weakEdges.push({ to: a, linkTypes });
}

function addStrongLink(a: LinkNode, b: LinkNode, linkTypes: number, premise: Premise): void {
  a.strongEdges.push({ to: b, linkTypes, premise });
  b.strongEdges.push({ to: a, linkTypes, premise });
}
