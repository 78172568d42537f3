/**
 * Alternating inference chains. Assume that a claim is false. A strong link then makes a second claim true, a
 * weak link makes a third false, and so on. If the chain ends with a strong link, its first or last claim
 * must be true, so any candidate that conflicts with both claims is eliminated.
 */

import { type CellSet, hasCommonCell, intersectCellSets, listCells } from '../../grid/cell-set.ts';
import { getDigitMask, UNITS_BY_CELL } from '../../grid/grid.ts';
import { type CandidateIndex, getCellSetsByDigit, listCandidates } from '../model/candidate-index.ts';
import {
  type Candidate,
  type Claim,
  createAlternatingLinks,
  createDeduction,
  type Deduction,
  type Premise,
} from '../model/deduction.ts';
import type { DeductionFinder, TechniqueMethod } from '../model/technique-method.ts';
import {
  type GraphBuilder,
  getCandidateGraph,
  LINK_TYPE,
  type LinkNode,
  type StrongEdge,
} from './link-graph.ts';

/**
 * The mask of allowed `LINK_TYPE` bits for each link of a chain. Even indexes are strong links, odd are weak.
 */
type ChainShape = readonly number[];

/**
 * The minimum chain length: two strong links and a weak link. A single strong link is a simpler technique.
 */
const MIN_LINKS = 3;

/** The maximum length, in links, of a chain that an Expert puzzle may require. */
const MAX_SHORT_LINKS = 7;

/** The maximum chain length. A longer chain is almost never needed, and no player could follow one. */
const MAX_LINKS = 31;

/** The number of chain extensions between yields. This many take under a millisecond. */
const CHAINS_BETWEEN_YIELDS = 2000;

/** Returns a method that finds chains whose links exactly match one of `shapes`. */
export const createFixedShapeChainMethod = (...shapes: ChainShape[]): TechniqueMethod => ({
  *findDeductions(index) {
    for (const shape of shapes) yield* searchChains(index, getCandidateGraph(index), shape, shape.length);
  },
});

/**
 * Returns a method that finds chains of any length, shortest first, in the graph from `getGraph`.
 * `strongTypes` and `weakTypes` are the masks of `LINK_TYPE` bits allowed for strong and weak links.
 */
export function createVariableLengthChainMethod(
  strongTypes: number,
  weakTypes: number,
  getGraph: GraphBuilder = getCandidateGraph,
): TechniqueMethod {
  function createFinder(maxLinks: number): DeductionFinder {
    const shape = Array.from({ length: maxLinks }, (_, linkIndex) =>
      linkIndex % 2 ? weakTypes : strongTypes,
    );
    return (index) => searchChains(index, getGraph(index), shape, MIN_LINKS);
  }
  return {
    findDeductions: createFinder(MAX_LINKS),
    findShortChains: createFinder(MAX_SHORT_LINKS),
  };
}

/** A chain that ends with a strong link, stored as a linked list from the last link backwards. */
interface Chain {
  first: LinkNode;
  /** The source node of `edge`, which is the chain's last strong link. */
  from: LinkNode;
  edge: StrongEdge;
  /** The shorter chain whose last node is weakly linked to `from`. Undefined for a chain of one link. */
  prefix: Chain | undefined;
}

/** `ImplicationTable` flags: a node is implied true, or implied false, if the chain's first node is false. */
const IMPLIED_TRUE = 1;
const IMPLIED_FALSE = 2;

/** `ImplicationTable` flag: the chain between two nodes has been reported, so its reverse is a duplicate. */
const REPORTED = 4;

/**
 * Yields the deductions of chains that match a prefix of `shape` and have at least `minLinks` links. Searches
 * breadth-first from all `nodes`, two links at a time, so that the shortest chains come first.
 */
function* searchChains(
  index: CandidateIndex,
  nodes: LinkNode[],
  shape: ChainShape,
  minLinks: number,
): ReturnType<DeductionFinder> {
  // The named chain techniques start and end on the same digit. Only a chain that allows every link type may
  // end on a different digit.
  const mayChangeDigit = shape[0] === LINK_TYPE.any;
  const implications = new ImplicationTable(nodes.length);
  const candidateCells = getCellSetsByDigit(index);

  let extensionCount = 0;
  let chains: Chain[] = [];
  for (const node of nodes) implications.startChains(node, shape[0], chains);
  for (let linkCount = 3; linkCount <= shape.length && chains.length; linkCount += 2) {
    const extendedChains: Chain[] = [];
    for (let chainIndex = 0; chainIndex < chains.length; chainIndex++) {
      if (++extensionCount % CHAINS_BETWEEN_YIELDS === 0) yield;
      let testIndex = extendedChains.length;
      implications.extendChain(
        chains[chainIndex],
        shape[linkCount - 2],
        shape[linkCount - 1],
        extendedChains,
      );
      for (; linkCount >= minLinks && testIndex < extendedChains.length; testIndex++) {
        const chain = extendedChains[testIndex];
        if (chain.first.digit !== chain.edge.to.digit && !mayChangeDigit) continue;
        const eliminations = listEliminations(index, candidateCells, chain.first, chain.edge.to);
        if (eliminations.length && implications.markReported(chain))
          yield convertChainToDeduction(chain, eliminations);
      }
    }
    chains = extendedChains;
  }
}

/** Records the implications found from each first node, so that a chain search visits no pair twice. */
class ImplicationTable {
  readonly #nodeCount: number;
  /** The flags for each pair of nodes, at index `first.id * nodeCount + reached.id`. */
  readonly #flags: Uint8Array;

  constructor(nodeCount: number) {
    this.#nodeCount = nodeCount;
    this.#flags = new Uint8Array(nodeCount * nodeCount);
  }

  /** Appends to `chains` each chain of one strong link from `first`. No chain may return to `first`. */
  startChains(first: LinkNode, strongTypes: number, chains: Chain[]): void {
    this.#flags[first.id * this.#nodeCount + first.id] = IMPLIED_TRUE | IMPLIED_FALSE;
    this.#followStrongLinks(first, first, undefined, strongTypes, chains);
  }

  /**
   * Appends to `chains` each extension of `chain`, by a weak and a strong link, that has a new implication.
   */
  extendChain(chain: Chain, weakTypes: number, strongTypes: number, chains: Chain[]): void {
    const rowStart = chain.first.id * this.#nodeCount;
    for (const { to, linkTypes } of chain.edge.to.weakEdges) {
      if (!(linkTypes & weakTypes) || this.#flags[rowStart + to.id] & IMPLIED_FALSE) continue;
      this.#flags[rowStart + to.id] |= IMPLIED_FALSE;
      this.#followStrongLinks(chain.first, to, chain, strongTypes, chains);
    }
  }

  /**
   * Marks a chain as reported. Returns false if the reverse chain, from `last` to `first`, was already
   * marked.
   */
  markReported({ first, edge: { to: last } }: Chain): boolean {
    this.#flags[first.id * this.#nodeCount + last.id] |= REPORTED;
    return !(this.#flags[last.id * this.#nodeCount + first.id] & REPORTED);
  }

  /**
   * Appends to `chains` a chain for each allowed strong link of `from` whose target is not yet implied true.
   */
  #followStrongLinks(
    first: LinkNode,
    from: LinkNode,
    prefix: Chain | undefined,
    strongTypes: number,
    chains: Chain[],
  ): void {
    const rowStart = first.id * this.#nodeCount;
    for (const edge of from.strongEdges) {
      if (!(edge.linkTypes & strongTypes) || this.#flags[rowStart + edge.to.id] & IMPLIED_TRUE) continue;
      this.#flags[rowStart + edge.to.id] |= IMPLIED_TRUE;
      chains.push({ first, from, edge, prefix });
    }
  }
}

/**
 * Returns whether `part` is a single cell that has the digit of `otherNode` as a candidate and is a peer of
 * all cells of `otherNode`.
 */
const hasConflictingCandidate = (
  candidateCells: CellSet[],
  { part }: LinkNode,
  otherNode: LinkNode,
): boolean =>
  part.cells.length === 1 &&
  hasCommonCell(part.cellSet, otherNode.part.commonPeers) &&
  hasCommonCell(part.cellSet, candidateCells[otherNode.digit]);

const isSameCell = ({ part: a }: LinkNode, { part: b }: LinkNode): boolean =>
  a.cells.length === 1 && b.cells.length === 1 && a.cells[0] === b.cells[0];

const NO_ELIMINATIONS: Candidate[] = [];

/**
 * Returns the candidates that conflict with both `first` and `last`, the end nodes of a chain.
 * `candidateCells` is indexed by digit and holds the cells that have that candidate.
 */
function listEliminations(
  index: CandidateIndex,
  candidateCells: CellSet[],
  first: LinkNode,
  last: LinkNode,
): Candidate[] {
  if (first.digit === last.digit) {
    const commonPeers = intersectCellSets(first.part.commonPeers, last.part.commonPeers);
    return hasCommonCell(commonPeers, candidateCells[first.digit])
      ? listCandidates(index, listCells(commonPeers), getDigitMask(first.digit))
      : NO_ELIMINATIONS;
  }
  if (!(first.part.unitMask & last.part.unitMask)) return NO_ELIMINATIONS;
  if (isSameCell(first, last))
    return listCandidates(index, first.part.cells, ~(getDigitMask(first.digit) | getDigitMask(last.digit)));
  const eliminations: Candidate[] = [];
  if (hasConflictingCandidate(candidateCells, first, last))
    eliminations.push({ cell: first.part.cells[0], digit: last.digit });
  if (hasConflictingCandidate(candidateCells, last, first))
    eliminations.push({ cell: last.part.cells[0], digit: first.digit });
  return eliminations;
}

function convertChainToDeduction(fullChain: Chain, eliminations: Candidate[]): Deduction {
  const claims: Claim[] = [];
  const premises: Premise[] = [];
  for (let chain: Chain | undefined = fullChain; chain; chain = chain.prefix) {
    claims.unshift(toClaim(chain.from), toClaim(chain.edge.to));
    premises.unshift(chain.edge.premise);
  }
  return createChainDeduction(claims, premises, eliminations);
}

const toClaim = ({ part, digit }: LinkNode): Claim => ({ cells: [...part.cells], digit });

/** Returns the deduction for a chain through `claims`. `premises` justifies each strong link, in order. */
export function createChainDeduction(
  claims: Claim[],
  premises: Premise[],
  eliminations: Candidate[],
): Deduction {
  const [first] = claims;
  const units = new Set<number>();
  for (const premise of premises) if ('unit' in premise) units.add(premise.unit);
  const candidates: Candidate[] = [];
  for (const { cells, digit } of claims) for (const cell of cells) candidates.push({ cell, digit });
  return createDeduction({
    eliminations,
    // The hint for a single-digit chain names the digit and no unit. Other hints name the first cell's box.
    focusUnits: claims.every(({ digit }) => digit === first.digit) ? [] : [UNITS_BY_CELL[first.cells[0]][2]],
    units: [...units],
    cells: [...new Set(candidates.map(({ cell }) => cell))],
    candidates,
    premises,
    links: createAlternatingLinks(claims),
  });
}
