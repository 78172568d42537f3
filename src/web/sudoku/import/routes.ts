/** The routes that import a puzzle: typed or pasted into the import page, or opened from a shared link. */

import type { IRouter, Request, Response } from 'express';
import { z } from 'zod';
import { scheduleTask } from '../../../services/scheduler/scheduler.ts';
import { getSolutionAccess } from '../../../services/sudoku/known-puzzles.ts';
import { openPuzzle } from '../../../services/sudoku/open-puzzle.ts';
import { type Grid, serializeGrid } from '../../../sudoku/grid/grid.ts';
import type { ParseResult } from '../../../sudoku/import/parse-result.ts';
import {
  diagnoseTypos,
  type InvalidPuzzle,
  type ValidPuzzle,
  validatePuzzle,
} from '../../../sudoku/import/validate-puzzle.ts';
import { getCaller } from '../../middleware/caller.ts';
import { COOKIES_OFF_ERROR, hasCookies } from '../../middleware/cookies.ts';
import { parseFields } from '../../middleware/form-parser.ts';
import { HttpError } from '../../middleware/http-error.ts';
import { getOrCreatePlayerCaller, setFlashMessage } from '../../middleware/session.ts';
import type { AppContext } from '../../play/app-context.ts';
import { type Page, redirectSeeOther, sendPage } from '../../rendering/page.ts';
import { GRID_FIELD, parseLinkGrid } from '../puzzle-links.ts';
import { parseGridForm } from './grid-form.ts';
import { parsePastedText } from './pasted-text.ts';
import { decodePuzzleList, encodePuzzleListUrl, validatePuzzleList } from './puzzle-list.ts';
import { renderGridPage, renderListPage, toCellEntries } from './view.ts';

const PASTE_FIELDS = z.object({ puzzle: z.string().default('') });

const QUERY_FIELDS = z.object({
  /** The givens typed so far, which the client script keeps in the URL. */
  grid: GRID_FIELD.optional(),
  /** A grid to render with its suspected typos highlighted. */
  mend: GRID_FIELD.optional(),
  /** The grids of a puzzle list and their line numbers in the pasted text, as `encodePuzzleListUrl` writes them. */
  puzzles: z.string().optional(),
  lines: z.string().default(''),
});

const INVALID_LIST_ERROR = new HttpError(
  400,
  'That link holds no list',
  'It has been cut short or changed. Paste the puzzles again.',
);

const DIAGNOSIS_WITHHELD_MESSAGE =
  'Typos are not highlighted, because this grid resembles a puzzle that is in play.';

/** Registers the import page, and the path that opens a shared puzzle. */
export function registerImportRoutes(router: IRouter, context: AppContext): void {
  router.get('/sudoku/import', async (request, response) => {
    const { grid, mend: gridToCorrect, puzzles, lines } = parseFields(QUERY_FIELDS, request.query);

    // A list links to `?mend=` for each invalid puzzle. Show that puzzle with its suspected typos.
    const validation =
      gridToCorrect && (await scheduleTask(validatePuzzle(gridToCorrect), getCaller(request)));
    if (validation && 'problem' in validation)
      return sendPage(response, await renderCorrectionPage(request, gridToCorrect, validation, ''));

    // Without a list, show the grid form with any givens from the URL.
    if (puzzles === undefined)
      return sendPage(response, renderGridPage({ entries: toCellEntries(gridToCorrect ?? grid) }));

    // Show the list that the URL encodes.
    const results = decodePuzzleList(puzzles, lines);
    if (!results) throw INVALID_LIST_ERROR;
    const items = await scheduleTask(validatePuzzleList(results), getCaller(request));
    sendPage(response, renderListPage(items, ''));
  });

  router.post('/sudoku/import', async (request, response) => {
    // Both forms of the page post here. Only the grid form has cell fields.
    const { puzzle: pastedText } = parseFields(PASTE_FIELDS, request.body);
    if (!pastedText && 'r1c1' in request.body) return importGridForm(request, response);

    // Parse the text. A string is an error message about the text as a whole.
    const results = await scheduleTask(parsePastedText(pastedText), getCaller(request));
    if (typeof results === 'string')
      return sendUnprocessablePage(response, renderGridPage({ pastedText, errorSentences: [results] }));

    // Offer a choice between several puzzles, or import a single puzzle directly.
    if (results.length > 1) return importList(request, response, results, pastedText);
    const [result] = results;
    if ('grid' in result) return importGrid(request, response, result.grid, pastedText);

    // Report a parse error, with the cells that could be parsed filled into the grid form.
    const errorSentences = [`Line ${result.line}: ${result.problem}`];
    const entries = toCellEntries(result.draft);
    sendUnprocessablePage(response, renderGridPage({ pastedText, entries, errorSentences }));
  });

  router.get('/sudoku/shared/:digits', async (request, response) => {
    const grid = parseLinkGrid(request.params.digits);
    const validation = grid
      ? await scheduleTask(validatePuzzle(grid), getCaller(request))
      : { problem: 'It should end in 81 digits. Perhaps it was cut short.' };
    if ('problem' in validation) throw new HttpError(400, 'That link holds no puzzle', validation.problem);
    // Without cookies, the redirect to the game would lead to a new player's puzzle. This response sets the visitor
    // cookie, so one redirect to the same path shows whether the browser keeps cookies.
    if (!hasCookies(request)) {
      if ('cookie-check' in request.query) throw COOKIES_OFF_ERROR;
      return redirectSeeOther(response, `${request.path}?cookie-check`);
    }
    redirectSeeOther(response, await openImportedPuzzle(request, validation, 'shared'));
  });

  /** Imports the posted grid form, or responds with the form again if it is empty or has a non-digit entry. */
  async function importGridForm(request: Request, response: Response): Promise<void> {
    const form = parseGridForm(request.body);
    if ('grid' in form) return importGrid(request, response, form.grid, '');
    const { entries, suspectCells, problem } = form;
    sendUnprocessablePage(response, renderGridPage({ entries, suspectCells, errorSentences: [problem] }));
  }

  /** Redirects to a game of `grid` if it is a valid puzzle. Otherwise responds with the page for correcting it. */
  async function importGrid(
    request: Request,
    response: Response,
    grid: Grid,
    pastedText: string,
  ): Promise<void> {
    const validation = await scheduleTask(validatePuzzle(grid), getCaller(request));
    if ('setup' in validation)
      return redirectSeeOther(response, await openImportedPuzzle(request, validation, 'imported'));
    sendUnprocessablePage(response, await renderCorrectionPage(request, grid, validation, pastedText));
  }

  /** Renders the grid form with the invalid `grid`, its error message and its suspected typos. */
  async function renderCorrectionPage(
    request: Request,
    grid: Grid,
    invalidPuzzle: InvalidPuzzle,
    pastedText: string,
  ): Promise<Page> {
    const diagnosis = await scheduleTask(diagnoseTypos(grid, invalidPuzzle), getCaller(request));
    const entries = toCellEntries(grid);
    // Withhold a diagnosis that derives from today's daily or from one of the caller's games. A player could use
    // it to check entries in that puzzle without the check being counted as help.
    for (const { puzzle, solution } of diagnosis.solvedPuzzles) {
      const setup = { puzzle: serializeGrid(puzzle), solution: serializeGrid(solution) };
      if ((await getSolutionAccess(context, getCaller(request), setup)) !== 'free') {
        const errorSentences = [invalidPuzzle.problem, DIAGNOSIS_WITHHELD_MESSAGE];
        return renderGridPage({ pastedText, entries, errorSentences });
      }
    }
    return renderGridPage({
      pastedText,
      entries,
      errorSentences: diagnosis.sentences,
      suspectCells: diagnosis.suspects,
    });
  }

  /** Redirects to a URL that encodes `results`. If they cannot be encoded, responds with the list page itself. */
  async function importList(
    request: Request,
    response: Response,
    results: ParseResult[],
    pastedText: string,
  ) {
    const listUrl = encodePuzzleListUrl(results);
    if (listUrl) return redirectSeeOther(response, listUrl);

    const items = await scheduleTask(validatePuzzleList(results), getCaller(request));
    const hasValidPuzzle = items.some((item) => 'setup' in item);
    sendPage(response.status(hasValidPuzzle ? 200 : 422), renderListPage(items, pastedText));
  }

  /** Opens a game of `puzzle`, sets the flash message that introduces the game, and returns the game's path. */
  async function openImportedPuzzle(
    request: Request,
    puzzle: ValidPuzzle,
    origin: 'imported' | 'shared',
  ): Promise<string> {
    const caller = await getOrCreatePlayerCaller(request, context);
    const { path, match } = await openPuzzle(context, caller, puzzle.setup, origin);
    const { setup, hardestTechnique } = puzzle;
    await setFlashMessage(
      request,
      match === 'new'
        ? { kind: 'imported-new', grade: setup.grade, hardestTechnique }
        : { kind: `imported-${match}` },
    );
    return path;
  }
}

/** Sends `page` with status 422 (Unprocessable Content). */
const sendUnprocessablePage = (response: Response, page: Page) => sendPage(response.status(422), page);
