/**
 * Searches for positions in which each technique is the simplest step, and writes them to
 * `src/sudoku/techniques/practice-positions.generated.ts`. The search takes about a minute and is deterministic.
 *
 *     node scripts/search-practice.ts
 *
 * Phase 1 solves random puzzles step by step, which finds enough positions for most techniques. For each rare
 * technique, phase 2 runs a random walk from every puzzle that required the technique: the walk moves one given
 * at a time, and accepts a mutation only if the puzzle still requires the technique.
 */

import { writeFileSync } from 'node:fs';
import { createSeededRandom, pickRandom } from '../src/core/random.ts';
import { runToCompletion } from '../src/core/task.ts';
import { CELLS, DIGITS, type Grid } from '../src/sudoku/grid/grid.ts';
import { countSolutions } from '../src/sudoku/solver/solve.ts';
import { TECHNIQUE_IDS, TECHNIQUES, type TechniqueId } from '../src/sudoku/techniques/catalogue.ts';
import { placeAllSingles } from '../src/sudoku/techniques/families/place-singles.ts';
import { findSimplestStep } from '../src/sudoku/techniques/find-steps.ts';
import {
  applyStep,
  clonePosition,
  createPosition,
  type Position,
} from '../src/sudoku/techniques/model/position.ts';
import { serializePosition } from '../src/sudoku/techniques/model/position-text.ts';
import type { Step } from '../src/sudoku/techniques/step.ts';
import { generateMinimalPuzzle } from './minimal-puzzles.ts';

/** The target number of stored positions for each technique. */
const POSITIONS_PER_TECHNIQUE = 30;
/** The number of random puzzles that phase 1 solves. */
const RANDOM_PUZZLE_COUNT = 25_000;
/** The maximum number of mutations that phase 2 tries for each technique. */
const MAX_MUTATIONS = 600_000;

/** Two positions that differ in fewer cells than this would look like duplicates to a player. */
const MIN_DIFFERING_CELLS = 6;

/** A position with fewer empty cells than this is too easy to be an exercise. */
const MIN_EMPTY_CELLS = 15;

/** For techniques whose patterns vary in size: the maximum cell count of a pattern that a learner must find. */
const MAX_PATTERN_CELLS: Partial<Record<TechniqueId, number>> = {
  'x-chain': 6,
  'xy-chain': 5,
  'alternating-chain': 6,
  'grouped-chain': 8,
  'als-xz': 6,
  'forcing-chain': 6,
};

const random = createSeededRandom('practice');
const positionsByTechnique = new Map(TECHNIQUE_IDS.map((id): [TechniqueId, Position[]] => [id, []]));
/** The source puzzles of the collected positions, from which the random walks of phase 2 start. */
const puzzlesByTechnique = new Map(TECHNIQUE_IDS.map((id): [TechniqueId, Grid[]] => [id, []]));

const needsMorePositions = (id: TechniqueId): boolean =>
  (positionsByTechnique.get(id)?.length ?? 0) < POSITIONS_PER_TECHNIQUE;

const countCells = (predicate: (cell: number) => boolean): number => CELLS.filter(predicate).length;

/**
 * Stores a copy of `position`, and its source `puzzle`, under the step's technique. Does nothing if the
 * technique has enough positions, or if the position breaks a limit on pattern size, similarity or empty cells.
 */
function collectPosition(puzzle: Grid, position: Position, { technique, cells }: Step): void {
  const collected = positionsByTechnique.get(technique) ?? [];
  if (!needsMorePositions(technique) || cells.length > (MAX_PATTERN_CELLS[technique] ?? 81)) return;
  const isDistinct = collected.every(
    ({ digits }) => countCells((cell) => digits[cell] !== position.digits[cell]) >= MIN_DIFFERING_CELLS,
  );
  if (!isDistinct || countCells((cell) => !position.digits[cell]) < MIN_EMPTY_CELLS) return;
  collected.push(clonePosition(position));
  puzzlesByTechnique.get(technique)?.push(puzzle);
}

/**
 * Solves `puzzle` by always applying the simplest step, and passes the first position of each technique to
 * `collectPosition`. Returns the techniques of the steps found.
 */
function collectFromPuzzle(puzzle: Grid): Set<TechniqueId> {
  const position = createPosition(puzzle);
  const usedTechniques = new Set<TechniqueId>();
  const needsSingles = TECHNIQUE_IDS.some((id) => TECHNIQUES[id].grade === 'easy' && needsMorePositions(id));
  for (;;) {
    if (!needsSingles) placeAllSingles(position);
    const step = position.digits.includes(0) && runToCompletion(findSimplestStep(position));
    if (!step) return usedTechniques;
    if (!usedTechniques.has(step.technique)) collectPosition(puzzle, position, step);
    usedTechniques.add(step.technique);
    applyStep(position, step);
  }
}

/**
 * Returns a copy of `puzzle` with one random given removed and a random digit written into a random cell, or
 * `undefined` if the copy does not have exactly one solution.
 */
function mutatePuzzle(puzzle: Grid): Grid | undefined {
  const mutatedPuzzle = puzzle.slice();
  mutatedPuzzle[
    pickRandom(
      CELLS.filter((cell) => puzzle[cell]),
      random,
    )
  ] = 0;
  mutatedPuzzle[pickRandom(CELLS, random)] = pickRandom(DIGITS, random);
  return countSolutions(mutatedPuzzle, 2) === 1 ? mutatedPuzzle : undefined;
}

for (let count = 0; count < RANDOM_PUZZLE_COUNT; count++)
  collectFromPuzzle(generateMinimalPuzzle(random).puzzle);
for (const [id, currentPuzzles] of puzzlesByTechnique) {
  const randomPositionCount = positionsByTechnique.get(id)?.length;
  const walkCount = currentPuzzles.length;
  for (
    let mutationIndex = 0;
    mutationIndex < MAX_MUTATIONS && needsMorePositions(id) && walkCount;
    mutationIndex++
  ) {
    const mutatedPuzzle = mutatePuzzle(currentPuzzles[mutationIndex % walkCount]);
    if (mutatedPuzzle && collectFromPuzzle(mutatedPuzzle).has(id))
      currentPuzzles[mutationIndex % walkCount] = mutatedPuzzle;
  }
  console.log(
    `${id}: ${positionsByTechnique.get(id)?.length}, of which ${randomPositionCount} from random puzzles`,
  );
}

const sourceEntries = [...positionsByTechnique].map(([id, positions]) => {
  const key = id.includes('-') ? `'${id}'` : id;
  return `  ${key}: [\n${positions.map((position) => `    '${serializePosition(position)}',\n`).join('')}  ],\n`;
});
writeFileSync(
  new URL('../src/sudoku/techniques/practice-positions.generated.ts', import.meta.url),
  `// Generated by \`node scripts/search-practice.ts\`. Do not edit this file: rerun the script instead.

import type { TechniqueId } from './catalogue.ts';

/** For each technique, positions in which it is the simplest step, in the format of \`position-text.ts\`. */
export const PRACTICE_POSITIONS: Record<TechniqueId, readonly string[]> = {
${sourceEntries.join('')}};
`,
);
