import { formatList } from '../../core/english.ts';

/** The levels, easiest first. Each but Beginner is named after the grade of technique that its puzzles need. */
export const LEVEL_NAMES = ['beginner', 'easy', 'medium', 'hard', 'expert'] as const;

/** A difficulty level that puzzles are generated at. */
export type Level = (typeof LEVEL_NAMES)[number];

/** A level's title and its constraints on the givens. The required techniques are in `level-distance.ts`. */
export interface LevelRules {
  /** The level's display name. */
  title: string;
  /** The exact number of givens. */
  givenCount: number;
  /** The maximum number of givens in one box. The limit spreads the givens over the board. */
  maxGivensPerBox: number;
  /** The maximum number of givens with the same digit, so that no digit starts with nearly all its cells filled. */
  maxGivensPerDigit: number;
}

/** The rules of each level. The classic generator and the pattern generator both satisfy them. */
export const LEVELS: Record<Level, LevelRules> = {
  beginner: { title: 'Beginner', givenCount: 45, maxGivensPerBox: 6, maxGivensPerDigit: 6 },
  easy: { title: 'Easy', givenCount: 32, maxGivensPerBox: 4, maxGivensPerDigit: 4 },
  medium: { title: 'Medium', givenCount: 30, maxGivensPerBox: 4, maxGivensPerDigit: 5 },
  hard: { title: 'Hard', givenCount: 28, maxGivensPerBox: 5, maxGivensPerDigit: 5 },
  expert: { title: 'Expert', givenCount: 26, maxGivensPerBox: 5, maxGivensPerDigit: 5 },
};

/** The levels for which `PATTERNS` defines layouts. */
export const PATTERN_LEVELS: readonly Level[] = ['easy', 'medium', 'hard'];

/** Returns an error message for players if `level` has no patterns, and otherwise `undefined`. */
export function getPatternLevelError(level: Level): string | undefined {
  if (PATTERN_LEVELS.includes(level)) return undefined;
  const titles = PATTERN_LEVELS.map((name) => LEVELS[name].title);
  return `Patterns are drawn only at ${formatList(titles)}. ${LEVELS[level].title} puzzles are Classic only.`;
}
