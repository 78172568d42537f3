/** The results of technique searches, as plain data that can be stored, rendered and described in text. */

/** A (cell, digit) pair: one digit that one cell might hold. */
export interface Candidate {
  cell: number;
  digit: number;
}

/** The proposition that one of `cells` (often a single cell) holds `digit`. Claims are the endpoints of links. */
export interface Claim {
  cells: number[];
  digit: number;
}

/** A relation between two claims. If `strong`, they cannot both be false; otherwise they cannot both be true. */
export interface Link {
  from: Claim;
  to: Claim;
  strong: boolean;
}

/**
 * A precondition of a step. `{ cell }` states that the cell has no candidates except those in the step's
 * `candidates`. `{ unit, digit }` states the same of the digit's candidates in the unit. Premises determine
 * which earlier eliminations a step depends on.
 */
export type Premise = { cell: number } | { unit: number; digit: number };

/** A single that follows from a forcing chain's assumption: the only remaining candidate of `premise`. */
export interface ForcedPlacement extends Candidate {
  premise: Premise;
}

/**
 * A proof by contradiction that the candidate `assumption` is false. The board and the explanation number the
 * assumption 1, and the `placements` from 2.
 */
export interface ForcingProof {
  assumption: Candidate;
  placements: ForcedPlacement[];
  /** The cell that ends with no candidate, or the digit that ends with no possible cell in a unit. */
  contradiction: Premise;
}

/** The types of unique rectangle, in the conventional numbering. Type 5 uses type 2's logic and is reported as 2. */
export type RectangleType = 1 | 2 | 3 | 4 | 6 | 'hidden';

/** The details of a unique or hidden rectangle that its explanation text needs. */
export interface RectangleShape {
  type: RectangleType;
  /** The two digits that would give the puzzle a second solution if they filled all four corners. */
  pair: number[];
  /** The corner cells that the deduction requires to have no candidates outside `pair`. */
  floor: number[];
}

/** One instance of a technique's pattern: the placements and eliminations that it implies, and their justification. */
export interface Deduction {
  placements: Candidate[];
  eliminations: Candidate[];
  /** The units that the first stage of Explain names and highlights, to tell the player where to look. */
  focusUnits: number[];
  /** The units that contain the pattern. */
  units: number[];
  /** The cells that form the pattern. */
  cells: number[];
  /** The candidates that form the pattern. */
  candidates: Candidate[];
  /** The candidates to circle on the board, if circling all of `candidates` would be too many to follow. */
  circledCandidates?: Candidate[];
  /** The preconditions on the position that the deduction depends on. */
  premises: Premise[];
  /** The links of a chain or a wing, in the order in which the explanation presents them. */
  links: Link[];
  /** The proof by contradiction. Set only for a forcing chain. */
  forcing?: ForcingProof;
  /** The rectangle's type, digits and floor cells. Set only for a unique or hidden rectangle. */
  rectangle?: RectangleShape;
  /** The cells of each of the two almost locked sets. Set only for ALS-XZ. */
  sets?: number[][];
  /** The fin cells. Set only for a finned or sashimi fish. */
  fins?: number[];
}

/** Creates a deduction from `fields`. Each required field that is omitted defaults to an empty array. */
export const createDeduction = (fields: Partial<Deduction>): Deduction => ({
  placements: [],
  eliminations: [],
  focusUnits: [],
  units: [],
  cells: [],
  candidates: [],
  premises: [],
  links: [],
  ...fields,
});

/** Returns the links between consecutive `claims`, alternating strong and weak and starting with a strong link. */
export const createAlternatingLinks = (claims: readonly Claim[]): Link[] =>
  claims.slice(1).map((to, linkIndex) => ({ from: claims[linkIndex], to, strong: linkIndex % 2 === 0 }));
