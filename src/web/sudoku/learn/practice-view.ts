/** Renders a practice page. The exercise's solution is used only to check an answer. */

import type { Task } from '../../../core/task.ts';
import { createBoardState } from '../../../sudoku/board/board-state.ts';
import { formatCellLabel } from '../../../sudoku/board/cell-label.ts';
import {
  type AnswerResult,
  checkExerciseAnswer,
  isPlacementTechnique,
} from '../../../sudoku/coach/check-answer.ts';
import { getExercisePosition, type PracticeState } from '../../../sudoku/coach/exercise.ts';
import { CELLS, DIGITS, getCellName, listDigits } from '../../../sudoku/grid/grid.ts';
import type { TechniqueId } from '../../../sudoku/techniques/catalogue.ts';
import { findTechniqueSteps } from '../../../sudoku/techniques/find-steps.ts';
import { TECHNIQUE_NAMES } from '../../../sudoku/techniques/technique-names.ts';
import { compileTemplate, type Page } from '../../rendering/page.ts';
import { buildStepView, type ExplanationView } from '../board/explanation.ts';
import { type BoardView, buildBoardView } from '../board/view.ts';
import { describeRejection } from '../messages/rejection.ts';
import { getBackUrl, getLessonListUrl, getLessonUrl, getPracticeUrl, LESSONS_PATH } from '../urls.ts';
import { findAdjacentLessonLink, formatPracticeStats, type LessonLink } from './lesson-view.ts';

/** The view model of `views/sudoku/learn/practice.ejs`. */
interface PracticeView {
  title: string;
  form: { action: string; exerciseNumber: number };
  /** The result of the last answer, if any. */
  result: 'right' | 'wrong' | null;
  /** The status message. `prefix` is rendered in bold before `text`. */
  message: { prefix: string; text: string };
  board: BoardView;
  /** The step that the player found or that Show me revealed. While it is null, the page accepts an answer. */
  explanation: ExplanationView | null;
  /** The radio button of each cell, or null for a filled cell. */
  cells: ({ name: string; label: string; candidates: string } | null)[];
  digits: readonly number[];
  /** The last answer. Its radio buttons stay checked, so that the player can see a wrong answer on the board. */
  lastAnswer: { cellName: string; digit: number } | null;
  answerButtonLabel: string;
  statsText: string | null;
  /** Set once the player has learnt the technique being practised. */
  nextLesson: LessonLink | null;
  lessonUrl: string;
  lessonListUrl: string;
  backUrl: string;
}

const renderPractice = compileTemplate<PracticeView>('sudoku/learn/practice');

/** The result to display for each answer outcome. `not-candidate` is displayed as wrong. */
const RESULTS_BY_OUTCOME = { right: 'right', wrong: 'wrong', 'not-candidate': 'wrong' } as const;

/**
 * Renders the current exercise of `practice`. `flashText` replaces the status message, and `returnPath` is the game
 * to link back to.
 */
export function* renderPracticePage(
  technique: TechniqueId,
  practice: PracticeState,
  flashText: string | null,
  returnPath?: string,
): Task<Page> {
  const { exercise } = practice;
  const name = TECHNIQUE_NAMES[technique];
  const position = getExercisePosition(exercise);
  const answerResult = exercise.answer && (yield* checkExerciseAnswer(technique, exercise, exercise.answer));
  // An exercise that is finished but has no answer was revealed with Show me.
  const [revealedStep] =
    !answerResult && exercise.finishedAt !== undefined
      ? yield* findTechniqueSteps(technique, position, 1)
      : [];
  const step = answerResult?.outcome === 'right' ? answerResult.step : revealedStep;
  const explanation = step ? buildStepView(position, step) : null;
  const title = `Practice: ${name}`;

  const view: PracticeView = {
    title,
    form: { action: getPracticeUrl(technique, returnPath), exerciseNumber: exercise.number },
    result: answerResult && !flashText ? RESULTS_BY_OUTCOME[answerResult.outcome] : null,
    message: flashText
      ? { prefix: `${name}.`, text: flashText }
      : buildStatusMessage(technique, practice, answerResult),
    board: buildBoardView(
      { ...createBoardState(exercise.digits), notes: exercise.candidates },
      exercise.digits,
      {
        label: `${name}: a position to practise on`,
        mode: 'locked',
        illustration: explanation?.illustration,
      },
    ),
    explanation,
    cells: CELLS.map((cell) => {
      const notes = exercise.candidates[cell];
      const label = formatCellLabel(cell, { text: '', state: 'empty', notes });
      return notes ? { name: getCellName(cell), label, candidates: listDigits(notes).join('') } : null;
    }),
    digits: DIGITS,
    lastAnswer: exercise.answer
      ? { cellName: getCellName(exercise.answer.cell), digit: exercise.answer.digit }
      : null,
    answerButtonLabel: isPlacementTechnique(technique) ? 'Place it' : 'Remove it',
    statsText: practice.tried ? formatPracticeStats(practice) : null,
    nextLesson: practice.isLearnt ? findAdjacentLessonLink(technique, 1, returnPath) : null,
    lessonUrl: getLessonUrl(technique, returnPath),
    lessonListUrl: getLessonListUrl(returnPath),
    backUrl: getBackUrl(returnPath),
  };
  return {
    title,
    navigationPath: LESSONS_PATH,
    style: 'learn.css',
    script: 'practice.js',
    body: renderPractice(view),
  };
}

/** Returns the feedback on `answerResult` or on Show me. Before either, returns the exercise's instructions. */
function buildStatusMessage(
  technique: TechniqueId,
  practice: PracticeState,
  answerResult?: AnswerResult,
): PracticeView['message'] {
  const { solved, tried, exercise } = practice;
  if (answerResult?.outcome === 'right') {
    const text = practice.isLearnt
      ? `Learnt: ${solved} of ${tried} right at the first try.`
      : `${solved} of ${tried} right at the first try.`;
    return { prefix: 'Right!', text };
  }
  if (answerResult && exercise.answer)
    return {
      prefix: 'Not that one.',
      text: describeRejection(answerResult.rejection, exercise.answer, technique),
    };
  if (exercise.finishedAt !== undefined)
    return { prefix: 'Here it is.', text: 'Look for the same in the next one.' };
  return {
    prefix: `${TECHNIQUE_NAMES[technique]}.`,
    text: isPlacementTechnique(technique)
      ? 'Find it on this board. Choose a cell, then the digit that goes there.'
      : 'Find it on this board. Choose a cell, then a candidate that it removes.',
  };
}
