/**
 * The URLs of lessons and practice pages. Their `from` parameter is the return path: the path of the game that the
 * player came from. "Back to the game" therefore needs no stored state, and is correct in every browser tab.
 */

import type { Request } from 'express';
import { getGamePath } from '../../services/games/game-paths.ts';
import { sudokuGameType } from '../../services/sudoku/game-type.ts';
import { TECHNIQUE_IDS, type TechniqueId } from '../../sudoku/techniques/catalogue.ts';

/** The path of the lesson list. It is also the navigation path of every lesson, practice page and review. */
export const LESSONS_PATH = '/sudoku/lessons';

/** The path prefix of the practice pages. */
export const PRACTICE_PATH = '/sudoku/practice';

/**
 * Matches the path of a game's page, which may be followed by `/review`. No other return path is accepted, so a
 * crafted `from` parameter cannot create a link to another website.
 */
const RETURN_PATH_PATTERN = /^\/sudoku(\/(daily|pattern|(games|shared)\/[\w.-]{3,100}))?(?=(\/review)?$)/;

/**
 * Returns the path of the game that `request` came from, if any. Falls back to the `Referer` header, because the
 * link of the Learn tab has no `from` parameter.
 */
export function findReturnPath(request: Request): string | undefined {
  const referrer = URL.parse(request.get('referer') ?? '');
  const paths = [request.query.from, referrer?.searchParams.get('from'), referrer?.pathname];
  return paths.map((path) => RETURN_PATH_PATTERN.exec(String(path))?.[0]).find(Boolean);
}

/** Returns the permanent path of the Sudoku game with id `gameId`. */
export const getSudokuGamePath = (gameId: string): string => getGamePath(sudokuGameType, gameId);

/** Returns the technique in a request's `:technique` route parameter, or undefined if no technique has that id. */
export const parseTechniqueParameter = ({ params }: Request): TechniqueId | undefined =>
  TECHNIQUE_IDS.find((technique) => technique === params.technique);

const formatReturnQuery = (returnPath?: string) => (returnPath ? `?from=${returnPath}` : '');

/** Returns the URL of the lesson list, with `returnPath` as its `from` parameter. */
export const getLessonListUrl = (returnPath?: string): string => LESSONS_PATH + formatReturnQuery(returnPath);

/** Returns the URL of the lesson on `technique`, with `returnPath` as its `from` parameter. */
export const getLessonUrl = (technique: TechniqueId, returnPath?: string): string =>
  `${LESSONS_PATH}/${technique}${formatReturnQuery(returnPath)}`;

/** Returns the URL of the practice page for `technique`, with `returnPath` as its `from` parameter. */
export const getPracticeUrl = (technique: TechniqueId, returnPath?: string): string =>
  `${PRACTICE_PATH}/${technique}${formatReturnQuery(returnPath)}`;

/** Returns the target of "Back to the game": `returnPath`, or by default the current classic game. */
export const getBackUrl = (returnPath?: string): string => returnPath ?? '/sudoku';
