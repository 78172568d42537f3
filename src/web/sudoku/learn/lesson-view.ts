/**
 * Renders the lesson list and the lessons. A lesson shows a step in a real position, with the same diagram as
 * Explain.
 */

import { createBoardState } from '../../../sudoku/board/board-state.ts';
import { type PracticeStats, STREAK_TO_LEARN } from '../../../sudoku/coach/exercise.ts';
import { serializeGrid } from '../../../sudoku/grid/grid.ts';
import {
  TECHNIQUE_GRADES,
  TECHNIQUE_IDS,
  TECHNIQUES,
  type TechniqueId,
} from '../../../sudoku/techniques/catalogue.ts';
import { getLessonExample } from '../../../sudoku/techniques/lessons.ts';
import { TECHNIQUE_NAMES } from '../../../sudoku/techniques/technique-names.ts';
import { GRADE_TITLES } from '../../rendering/grade-text.ts';
import { compileTemplate, type Page } from '../../rendering/page.ts';
import { buildStepView, type ExplanationView } from '../board/explanation.ts';
import { type BoardView, buildBoardView } from '../board/view.ts';
import { LESSON_TEXTS } from '../messages/lesson-texts.ts';
import { describeStep } from '../messages/step.ts';
import { getBackUrl, getLessonListUrl, getLessonUrl, getPracticeUrl, LESSONS_PATH } from '../urls.ts';

/** A link to a lesson. `name` is the technique's display name. */
export interface LessonLink {
  name: string;
  href: string;
}

/** The view model of `views/sudoku/learn/lesson-list.ejs`. */
interface LessonListView {
  learntCount: number;
  techniqueCount: number;
  streakToLearn: number;
  /** The lesson on the simplest technique that the player has not learnt. */
  nextLesson: LessonLink | null;
  /** The lessons, grouped by grade. */
  groups: {
    title: string;
    lessons: (LessonLink & { status: 'new' | 'tried' | 'learnt'; statsText: string | null })[];
  }[];
  backUrl: string | null;
}

/** The view model of `views/sudoku/learn/lesson.ejs`. */
interface LessonView {
  name: string;
  grade: string;
  text: string;
  /** A sentence that says where to look in the example. */
  locationText: string;
  /** Whether the step eliminates candidates. A step that only places a digit is described without coordinates. */
  hasEliminations: boolean;
  board: BoardView;
  explanation: ExplanationView;
  previousLesson: LessonLink | null;
  nextLesson: LessonLink | null;
  practiceUrl: string;
  lessonListUrl: string;
  backUrl: string;
}

/** A player's practice statistics, by technique id. A technique that was never practised is absent. */
type StatsByTechnique = Partial<Record<string, PracticeStats>>;

const renderLessonList = compileTemplate<LessonListView>('sudoku/learn/lesson-list');
const renderLesson = compileTemplate<LessonView>('sudoku/learn/lesson');

/** Renders the lesson list with the player's `statsByTechnique`. `returnPath` is the game to link back to. */
export function renderLessonListPage(statsByTechnique: StatsByTechnique, returnPath?: string): Page {
  const body = renderLessonList(buildLessonListView(statsByTechnique, returnPath));
  return { title: 'Sudoku lessons', navigationPath: LESSONS_PATH, style: 'learn.css', body };
}

/** Renders the lesson on `technique`. `returnPath` is the game to link back to. */
export function renderLessonPage(technique: TechniqueId, returnPath?: string): Page {
  const body = renderLesson(buildLessonView(technique, returnPath));
  return { title: TECHNIQUE_NAMES[technique], navigationPath: LESSONS_PATH, style: 'learn.css', body };
}

/**
 * Returns the link to the lesson after (`offset` 1) or before (-1) the lesson on `technique`, or null if none
 * exists.
 */
export function findAdjacentLessonLink(
  technique: TechniqueId,
  offset: 1 | -1,
  returnPath?: string,
): LessonLink | null {
  const adjacentTechnique = TECHNIQUE_IDS[TECHNIQUE_IDS.indexOf(technique) + offset];
  return adjacentTechnique ? buildLessonLink(adjacentTechnique, returnPath) : null;
}

/** Formats `stats` as text such as `Learnt: 4 of 5 right`. */
export const formatPracticeStats = ({ isLearnt, solved, tried }: PracticeStats): string =>
  isLearnt ? `Learnt: ${solved} of ${tried} right` : `${solved} of ${tried} right`;

const buildLessonLink = (technique: TechniqueId, returnPath?: string): LessonLink => ({
  name: TECHNIQUE_NAMES[technique],
  href: getLessonUrl(technique, returnPath),
});

function buildLessonListView(statsByTechnique: StatsByTechnique, returnPath?: string): LessonListView {
  const getProgress = (technique: TechniqueId) => {
    const stats = statsByTechnique[technique];
    if (!stats) return { status: 'new', statsText: null } as const;
    return { status: stats.isLearnt ? 'learnt' : 'tried', statsText: formatPracticeStats(stats) } as const;
  };
  const unlearntTechniques = TECHNIQUE_IDS.filter((technique) => getProgress(technique).status !== 'learnt');
  return {
    learntCount: TECHNIQUE_IDS.length - unlearntTechniques.length,
    techniqueCount: TECHNIQUE_IDS.length,
    streakToLearn: STREAK_TO_LEARN,
    nextLesson: unlearntTechniques.length ? buildLessonLink(unlearntTechniques[0], returnPath) : null,
    groups: TECHNIQUE_GRADES.map((grade) => ({
      title: GRADE_TITLES[grade],
      lessons: TECHNIQUE_IDS.filter((technique) => TECHNIQUES[technique].grade === grade).map(
        (technique) => ({
          ...buildLessonLink(technique, returnPath),
          ...getProgress(technique),
        }),
      ),
    })),
    backUrl: returnPath ?? null,
  };
}

function buildLessonView(technique: TechniqueId, returnPath?: string): LessonView {
  const name = TECHNIQUE_NAMES[technique];
  const { position, step } = getLessonExample(technique);
  const digits = serializeGrid(position.digits);
  const description = describeStep(step);
  const explanation = buildStepView(position, step);
  return {
    name,
    grade: GRADE_TITLES[TECHNIQUES[technique].grade],
    text: LESSON_TEXTS[technique],
    locationText: (description.visual ?? description).where,
    hasEliminations: step.eliminations.length > 0,
    board: buildBoardView(createBoardState(digits), digits, {
      label: `${name}: an example`,
      mode: 'static',
      illustration: explanation.illustration,
    }),
    explanation,
    previousLesson: findAdjacentLessonLink(technique, -1, returnPath),
    nextLesson: findAdjacentLessonLink(technique, 1, returnPath),
    practiceUrl: getPracticeUrl(technique, returnPath),
    lessonListUrl: getLessonListUrl(returnPath),
    backUrl: getBackUrl(returnPath),
  };
}
