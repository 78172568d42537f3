import type { Candidate } from './deduction.ts';

/** Returns the distinct digits of `candidates`, in ascending order. */
export const listDistinctDigits = (candidates: readonly Candidate[]): number[] =>
  [...new Set(candidates.map(({ digit }) => digit))].sort();

/** Returns the distinct digits of those `candidates` that are in `cell`, in ascending order. */
export const listCellDigits = (candidates: readonly Candidate[], cell: number): number[] =>
  listDistinctDigits(candidates.filter((candidate) => candidate.cell === cell));

/** Returns the distinct cells of `candidates`, in ascending order. */
export const listDistinctCells = (candidates: readonly Candidate[]): number[] =>
  [...new Set(candidates.map(({ cell }) => cell))].sort((a, b) => a - b);

/** Returns the distinct cells of those `candidates` that have `digit`, in ascending order. */
export const listDigitCells = (candidates: readonly Candidate[], digit: number): number[] =>
  listDistinctCells(candidates.filter((candidate) => candidate.digit === digit));
