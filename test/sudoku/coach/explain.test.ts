import { describe, expect, it } from 'vitest';
import { createSeededRandom, pickRandom } from '../../../src/core/random.ts';
import { runToCompletion } from '../../../src/core/task.ts';
import { performAction, playMoves } from '../../../src/sudoku/actions/play.ts';
import { createNoteEdit } from '../../../src/sudoku/board/board-state.ts';
import {
  createSudokuGame,
  createSudokuSetup,
  getBoardDigits,
  listEmptyCells,
} from '../../../src/sudoku/game/game.ts';
import { generateClassicPuzzle } from '../../../src/sudoku/generator/classic-generator.ts';
import { CELLS, DIGITS, getDigitMask, listDigits, parseGrid, UNITS } from '../../../src/sudoku/grid/grid.ts';
import { TECHNIQUES } from '../../../src/sudoku/techniques/catalogue.ts';
import { buildSearchAreaDiagram } from '../../../src/sudoku/techniques/illustration.ts';
import { getLessonExample } from '../../../src/sudoku/techniques/lessons.ts';
import { createPosition } from '../../../src/sudoku/techniques/model/position.ts';
import { findPathToPlacement } from '../../../src/sudoku/techniques/step-path.ts';
import { buildBoardView } from '../../../src/web/sudoku/board/view.ts';
import { describeStep } from '../../../src/web/sudoku/messages/step.ts';
import { findStepDefects } from '../techniques/step-defects.ts';

const GAMES_PER_LEVEL = 2;

const pressButton = (game, action) => runToCompletion(performAction(game, action, createSeededRandom(0)));
const playChanges = (game, changes) => runToCompletion(playMoves(game, [{ changes }], 0)).game;
const getBasicCandidates = (game) => createPosition(getBoardDigits(game)).candidates;
const toDigitMask = (notes) => notes.reduce((mask, { digit }) => mask | getDigitMask(digit), 0);

/**
 * Note-taking styles. Each function returns the digit mask of the notes that a player adds to an empty cell.
 */
const NOTE_STYLES = {
  'no notes': () => 0,
  'all notes': (cell, basicCandidates) => basicCandidates[cell],
  'notes only where a box has two cells for a digit': (cell, basicCandidates) => {
    const box = UNITS.slice(18).find((cells) => cells.includes(cell));
    const countCandidateCells = (digit) =>
      box.filter((boxCell) => basicCandidates[boxCell] & getDigitMask(digit)).length;
    return toDigitMask(
      listDigits(basicCandidates[cell]).flatMap((digit) =>
        countCandidateCells(digit) === 2 ? { digit } : [],
      ),
    );
  },
  'missing notes': (cell, basicCandidates, random) => basicCandidates[cell] & random(512),
  'wrong notes': (_cell, _basicCandidates, random) =>
    getDigitMask(pickRandom(DIGITS, random)) | getDigitMask(pickRandom(DIGITS, random)),
};

/**
 * Renders the board with its open explanation, and returns each cell's highlight flag and the digit masks of
 * its displayed and struck-out candidates.
 */
function getRenderedCells({ board, solution, explanation }) {
  const { illustration } = explanation[explanation.stage];
  const { rows } = buildBoardView(board, solution, { label: '', mode: 'open', illustration });
  const matchDigitMask = (pattern, html) =>
    toDigitMask([...html.matchAll(pattern)].map(([, digit]) => ({ digit: Number(digit) })));
  return rows
    .join('')
    .match(/<td.*?<\/td>/gs)
    .map((html) => ({
      marked: /^<td class="[^"]*(area|pattern|target)/.test(html),
      shown: matchDigitMask(/<i class="n(\d)/g, html),
      struck: matchDigitMask(/<i class="n(\d) out/g, html),
    }));
}

/**
 * Asserts that the open explanation of `game` matches the rendered board, and returns the explained step.
 * `eliminatedMasks` is the test's independent record of the candidates that the player has eliminated.
 */
function checkExplanation(game, eliminatedMasks) {
  const { stage, subject } = game.explanation;
  const basicCandidates = getBasicCandidates(game);
  const renderedCells = getRenderedCells(game);
  const remainingCandidates = basicCandidates.map((digits, cell) => digits & ~eliminatedMasks[cell]);
  const showsAllCandidates = CELLS.every(
    (cell) => (renderedCells[cell].shown & basicCandidates[cell]) === remainingCandidates[cell],
  );

  const digits = getBoardDigits(game);
  const [step] = runToCompletion(findPathToPlacement({ digits, candidates: remainingCandidates }));
  expect(subject.step).toEqual(step);
  // The step must be valid for the displayed candidates or, if not all are displayed, for the digits alone.
  expect(
    findStepDefects(
      step,
      { digits, candidates: showsAllCandidates ? remainingCandidates : basicCandidates },
      parseGrid(game.solution),
    ),
  ).toEqual([]);
  expect(showsAllCandidates || !step.eliminations.length).toBe(true);

  const getEliminationMask = (cell) =>
    stage === 'why' ? toDigitMask(step.eliminations.filter((elimination) => elimination.cell === cell)) : 0;
  expect(CELLS.filter((cell) => renderedCells[cell].shown & eliminatedMasks[cell])).toEqual([]);
  // A highlighted cell must strike out exactly its wrong notes and the step's eliminations.
  const incorrectCells = CELLS.filter((cell) => {
    const { marked, shown, struck } = renderedCells[cell];
    return marked && struck !== ((shown & ~basicCandidates[cell]) | getEliminationMask(cell));
  });
  expect(incorrectCells).toEqual([]);
  return step;
}

/**
 * Applies the explained step to `initialGame` as a player would with the keyboard: toggles each struck-out
 * note once, then enters the digits in `placements`.
 */
function applyStepManually(initialGame, { placements }) {
  let game = initialGame;
  const listStruckNotes = (state) =>
    getRenderedCells(state).flatMap(({ struck }, cell) =>
      listDigits(struck).map((digit) => ({ cell, digit })),
    );
  const struck = listStruckNotes(initialGame);
  for (const [index, { cell, digit }] of struck.entries()) {
    // The explanation must stay open and strike out exactly the notes that are not yet removed.
    expect(listStruckNotes(game)).toEqual(struck.slice(index));
    game = playChanges(game, [createNoteEdit(game.board, cell, getDigitMask(digit))]);
  }
  for (const { cell, digit } of placements) game = playChanges(game, [{ cell, entry: String(digit) }]);
  expect(game.explanation).toBeUndefined();
  return game;
}

describe.each(Object.keys(NOTE_STYLES))('Explain with %s', (style) => {
  it.each(['hard', 'expert'])(
    'gives explanations that match the rendered board at every step of %s games',
    (level) => {
      const random = createSeededRandom(`${style} ${level}`);
      for (let round = 0; round < GAMES_PER_LEVEL; round++) {
        let game = createSudokuGame(
          createSudokuSetup(runToCompletion(generateClassicPuzzle(level, random)), level),
          0,
        );
        const eliminatedMasks = CELLS.map(() => 0);
        const grades = new Set();
        for (let stepCount = 0; game.status === 'playing'; stepCount++) {
          expect(stepCount).toBeLessThan(200);
          if (stepCount % 8 === 0) {
            const basicCandidates = getBasicCandidates(game);
            const notes = (cell) => ({
              cell,
              add: NOTE_STYLES[style](cell, basicCandidates, random) & ~eliminatedMasks[cell],
            });
            game = playChanges(game, listEmptyCells(game).map(notes));
          }
          const where = pressButton(game, 'explain');
          checkExplanation(where, eliminatedMasks);
          const why = pressButton(where, 'explain');
          const step = checkExplanation(why, eliminatedMasks);
          grades.add(TECHNIQUES[step.technique].grade);
          const isManual = random(2) === 0;
          game = isManual ? applyStepManually(why, step) : pressButton(why, 'explain');

          // Explain must repeat a step after Undo. After Redo, the next iteration checks that it does not.
          if (!isManual && game.status === 'playing' && random(3) === 0) {
            const undoneGame = pressButton(game, 'undo');
            expect(pressButton(undoneGame, 'explain').explanation.subject.step).toEqual(
              why.explanation.subject.step,
            );
            game = pressButton(undoneGame, 'redo');
          }
          for (const { cell, digit } of step.eliminations) eliminatedMasks[cell] |= getDigitMask(digit);
          expect(CELLS.filter((cell) => game.board.notes[cell] & eliminatedMasks[cell])).toEqual([]);
        }
        // If a step had been skipped, the techniques of an easier level would have solved the puzzle.
        expect([game.status, grades.has(level) || grades.has('expert')]).toEqual(['won', true]);
      }
    },
  );
});

it('highlights both boxes that the "where" text of a unique rectangle names', () => {
  const { position, step } = getLessonExample('unique-rectangle');
  const boxes = /boxes (\d) and (\d)/.exec(describeStep(step).where).slice(1);
  const { illustration } = buildSearchAreaDiagram(position, step);
  expect(new Set(CELLS.filter((cell) => illustration[cell]?.role === 'area'))).toEqual(
    new Set(boxes.flatMap((box) => UNITS[17 + Number(box)])),
  );
});
