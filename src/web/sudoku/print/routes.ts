/** The routes for printing a single puzzle, or a sheet, which is generated once and then encoded in its URL. */

import type { IRouter, Request } from 'express';
import { z } from 'zod';
import { scheduleTask } from '../../../services/scheduler/scheduler.ts';
import { getSolutionAccess, type SolutionAccess } from '../../../services/sudoku/known-puzzles.ts';
import { recordPrintedSolution } from '../../../services/sudoku/printed-solution.ts';
import type { SudokuSetup } from '../../../sudoku/game/game.ts';
import { LEVEL_NAMES } from '../../../sudoku/generator/levels.ts';
import type { Grid } from '../../../sudoku/grid/grid.ts';
import { validatePuzzle } from '../../../sudoku/import/validate-puzzle.ts';
import { getCaller } from '../../middleware/caller.ts';
import { createEnumField, createIntegerField, parseFields } from '../../middleware/form-parser.ts';
import { HttpError } from '../../middleware/http-error.ts';
import type { AppContext } from '../../play/app-context.ts';
import { type Page, redirectSeeOther, sendPage } from '../../rendering/page.ts';
import { GRID_FIELD } from '../puzzle-links.ts';
import { decodeSheet, encodeSheet, MAX_SHEET_PUZZLES } from './sheet.ts';
import { generateSheet, solveSheet } from './sheet-puzzles.ts';
import {
  PARTS_VALUES,
  PUZZLES_PER_PAGE_VALUES,
  renderInvalidPuzzlePage,
  renderPuzzlePage,
  renderSheetPage,
} from './view.ts';

/** The number of puzzles that fills one printed page in the default layout. */
const DEFAULT_PUZZLE_COUNT = 4;

/** The query parameters that change a sheet's layout but not its puzzles. */
const LAYOUT_FIELDS = z.object({
  /** The number of puzzles per printed page. */
  each: createEnumField(PUZZLES_PER_PAGE_VALUES).optional(),
  /** Whether to print the puzzles, the solutions or both. */
  parts: createEnumField(PARTS_VALUES).optional(),
});

/** The query parameters of `/sudoku/print`. */
const PRINT_FIELDS = LAYOUT_FIELDS.extend({
  level: createEnumField(LEVEL_NAMES).default('easy'),
  count: createIntegerField(1, MAX_SHEET_PUZZLES).default(DEFAULT_PUZZLE_COUNT),
  /** The encoded sheet that the submitted form was rendered with. */
  sheet: z.string().default(''),
  /** `new` generates other puzzles even if the level and count are unchanged. */
  action: createEnumField(['show', 'new']).default('show'),
  /** A single puzzle to print instead of a sheet. */
  puzzle: GRID_FIELD.optional(),
  /** Set to print the solution of `puzzle` too. */
  solution: createEnumField(['on']).optional(),
});

const INVALID_SHEET_ERROR = new HttpError(
  400,
  'That link holds no sheet',
  'It has been cut short or changed. A whole one ends in the four characters that are printed on the sheet.',
);

/** Registers the print page and the page of a sheet. Neither route requires a player. */
export function registerPrintRoutes(router: IRouter, context: AppContext): void {
  router.get('/sudoku/print', async (request, response) => {
    const {
      level,
      count,
      sheet: encodedSheet,
      action,
      puzzle,
      solution,
      ...layout
    } = parseFields(PRINT_FIELDS, request.query);
    if (puzzle) return sendPage(response, await renderSinglePuzzle(request, puzzle, solution === 'on'));

    // Keep the form's sheet if only the layout has changed. Otherwise generate a new sheet.
    const previousSheet = action === 'show' ? decodeSheet(encodedSheet) : undefined;
    const sheet =
      previousSheet?.level === level && previousSheet.puzzles.length === count
        ? previousSheet
        : await scheduleTask(generateSheet(level, count, context.random), getCaller(request));

    // Redirect to the sheet's URL, so that a reload or a bookmark gives the same puzzles.
    const query = String(new URLSearchParams(layout));
    redirectSeeOther(response, `/sudoku/sheets/${encodeSheet(sheet)}${query && `?${query}`}`);
  });

  router.get('/sudoku/sheets{/:encodedSheet}', async (request, response) => {
    // Decode the sheet and its layout.
    const sheet = decodeSheet(request.params.encodedSheet ?? '');
    if (!sheet) throw INVALID_SHEET_ERROR;
    const { each: puzzlesPerPage = sheet.puzzles.length === 1 ? '1' : '4', parts = 'both' } = parseFields(
      LAYOUT_FIELDS,
      request.query,
    );

    // Solve the puzzles, since the URL contains only their givens.
    const caller = getCaller(request);
    const setups = await scheduleTask(solveSheet(sheet), caller);
    if (!setups) throw INVALID_SHEET_ERROR;

    // Anybody can encode a sheet, so it may contain today's daily or one of the caller's games.
    const accessByIndex: SolutionAccess[] = [];
    for (const setup of setups)
      accessByIndex.push(await authorizeSolution(request, setup, parts !== 'puzzles'));

    const renderTask = renderSheetPage({ sheet, setups, accessByIndex, puzzlesPerPage, parts });
    sendPage(response, await scheduleTask(renderTask, caller));
  });

  /** Validates `puzzle` and renders its print page, with the solution if that is requested and not withheld. */
  async function renderSinglePuzzle(
    request: Request,
    puzzle: Grid,
    isSolutionRequested: boolean,
  ): Promise<Page> {
    const validation = await scheduleTask(validatePuzzle(puzzle), getCaller(request));
    if ('problem' in validation) return renderInvalidPuzzlePage(puzzle, validation.problem);
    const { setup } = validation;
    const access = await authorizeSolution(request, setup, isSolutionRequested);
    return renderPuzzlePage(setup, { isSolutionRequested, access });
  }

  /** Returns the caller's access to the solution of `setup`. If that is `help` and `isRequested`, records the help. */
  async function authorizeSolution(
    request: Request,
    setup: SudokuSetup,
    isRequested: boolean,
  ): Promise<SolutionAccess> {
    const access = await getSolutionAccess(context, getCaller(request), setup);
    if (access === 'help' && isRequested) await recordPrintedSolution(context, getCaller(request), setup);
    return access;
  }
}
