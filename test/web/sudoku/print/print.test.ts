import { describe, expect, it } from 'vitest';
import { parseGrid } from '../../../../src/sudoku/grid/grid.ts';
import { encodeSheet, MAX_SHEET_PUZZLES } from '../../../../src/web/sudoku/print/sheet.ts';
import { MAX_URL_LENGTH } from '../../../../src/web/sudoku/puzzle-links.ts';
import { createChallengeAs, joinChallengeAs } from '../../../support/challenges.ts';
import { countRowsInTable } from '../../../support/database.ts';
import { DAY_MS, openSite } from '../../../support/site.ts';
import {
  getPageGivens,
  getPageSolution,
  getSolutionFields,
  openSamplePuzzle,
  SAMPLE_PUZZLE,
} from '../../../support/sudoku.ts';

const readBoards = (page, className) =>
  page.queryAll(`.${className} .board`).map((board) =>
    board
      .querySelectorAll('td')
      .map(({ text }) => text.trim() || '0')
      .join(''),
  );
const solveToString = (puzzle) => Object.values(getSolutionFields(puzzle)).join('');
const buildSheetPath = (...puzzles) =>
  `/sudoku/sheets/${encodeSheet({ level: 'easy', puzzles: puzzles.map(parseGrid) })}`;
const openOnNewSite = async (path) => (await openSite()).createPlayer().get(path);

describe('a sheet', () => {
  it('prints each solution on a later page, and creates no session or player', async () => {
    const site = await openSite();
    const page = await site.createPlayer().get('/sudoku/print?level=hard&count=5');
    const puzzles = readBoards(page, 'puzzles');
    expect(puzzles.map((puzzle) => puzzle.replaceAll('0', '').length)).toEqual([28, 28, 28, 28, 28]);
    expect(readBoards(page, 'solutions')).toEqual(puzzles.map(solveToString));
    expect(page.getTexts('.paper h2')).toEqual(['Hard Sudoku', 'Hard Sudoku', 'Hard Sudoku: solutions']);
    expect(page.getTexts('.name')).toEqual(['Name', 'Name']);
    expect([
      await countRowsInTable(site.databaseUrl, 'sessions'),
      await countRowsInTable(site.databaseUrl, 'players'),
    ]).toEqual([0, 0]);
  });

  it('encodes the maximum number of puzzles within the URL limit, and renders identically on another server', async () => {
    const page = await openOnNewSite(
      `/sudoku/print?level=beginner&count=${MAX_SHEET_PUZZLES}&each=6&parts=puzzles`,
    );
    expect(page.path.length).toBeLessThan(MAX_URL_LENGTH);
    expect(new Set(readBoards(page, 'puzzles')).size).toBe(MAX_SHEET_PUZZLES);
    expect((await (await openSite({ seed: 2 })).createPlayer().get(page.path)).html).toBe(page.html);
  });

  it('decodes a fixed URL, since the encoding is printed and bookmarked and must never change', async () => {
    const page = await openOnNewSite('/sudoku/sheets/easy-NPLOhi0AF_C6bYCVZFIOcMHDNGBRCeR_-15TP');
    expect(readBoards(page, 'puzzles')).toEqual([SAMPLE_PUZZLE]);
  });

  it('prints the same checksum on all its boards, and a different checksum on another sheet', async () => {
    const { player } = await openOnNewSite('/');
    const [firstSheet, secondSheet] = [await player.get('/sudoku/print'), await player.get('/sudoku/print')];
    expect(firstSheet.getTexts('figcaption .mark')).toEqual(Array(8).fill(firstSheet.path.slice(-4)));
    expect(secondSheet.getText('figcaption .mark')).not.toContain(firstSheet.path.slice(-4));
  });

  it('keeps its puzzles when the layout changes, and generates others for a new level, a new count or the action new', async () => {
    const initialSheet = await openOnNewSite('/sudoku/print');
    const submitOptions = (fields) =>
      initialSheet.player.get(
        `/sudoku/print?${new URLSearchParams({ sheet: initialSheet.getValue('sheet'), level: 'easy', count: '4', ...fields })}`,
      );
    const onePerPage = await submitOptions({ each: '1', parts: 'puzzles' });
    expect([readBoards(onePerPage, 'puzzles'), onePerPage.queryAll('.paper').length]).toEqual([
      readBoards(initialSheet, 'puzzles'),
      4,
    ]);
    expect(readBoards(await submitOptions({ parts: 'solutions' }), 'paper')).toEqual(
      readBoards(initialSheet, 'solutions'),
    );
    for (const fields of [{ level: 'medium' }, { count: '5' }, { action: 'new' }])
      expect(readBoards(await submitOptions(fields), 'puzzles')).not.toContain(
        readBoards(initialSheet, 'puzzles')[0],
      );
  });

  it('ignores punctuation after its URL', async () => {
    expect(readBoards(await openOnNewSite(`${buildSheetPath(SAMPLE_PUZZLE)}).`), 'puzzles')).toEqual([
      SAMPLE_PUZZLE,
    ]);
  });

  it('responds with 400 when its URL is truncated, altered or encodes invalid puzzles', async () => {
    const { player } = await openOnNewSite('/');
    const validPath = buildSheetPath(SAMPLE_PUZZLE, SAMPLE_PUZZLE);
    for (const path of [
      ...[15, 20, 51, 60, validPath.length - 5, validPath.length - 1].map((length) =>
        validPath.slice(0, length),
      ),
      validPath.replace('easy', 'hard'),
      `${validPath.slice(0, 25)}A${validPath.slice(26)}`,
      buildSheetPath(SAMPLE_PUZZLE, '0'.repeat(81)),
      buildSheetPath(`5${SAMPLE_PUZZLE.slice(1)}`),
      buildSheetPath(...Array(MAX_SHEET_PUZZLES + 1).fill(SAMPLE_PUZZLE)),
    ]) {
      const page = await player.get(path);
      expect([page.status, page.getText('h1')], path).toEqual([400, 'That link holds no sheet']);
    }
  });

  it.each(['count=0', 'count=61', 'count=x', 'level=fiendish', 'count=1&count=2', 'each=5', 'puzzle=123'])(
    'rejects %s with an error that names the field',
    async (query) => {
      const page = await openOnNewSite(`/sudoku/print?${query}`);
      expect([page.status, page.getText('#reason')]).toEqual([
        400,
        expect.stringContaining(query.split('=')[0]),
      ]);
    },
  );
});

describe('a single puzzle', () => {
  const readPrintUrl = (page) => page.queryAll('a[href^="/sudoku/print?puzzle="]')[0].getAttribute('href');

  it('prints the level, and prints the solution only on request', async () => {
    const game = await openSamplePuzzle(await openSite());
    const page = await game.player.get(readPrintUrl(game));
    expect([page.getTexts('.paper h2'), readBoards(page, 'paper')]).toEqual([
      ['Easy Sudoku'],
      [SAMPLE_PUZZLE],
    ]);
    expect(readBoards(await game.player.get(`${page.path}&solution=on`), 'paper')).toEqual([
      SAMPLE_PUZZLE,
      solveToString(SAMPLE_PUZZLE),
    ]);
  });

  it('prints the level at which the player’s game was generated', async () => {
    const game = await (await openSite()).createPlayer().post('/sudoku', { difficulty: 'beginner' });
    expect((await game.player.get(readPrintUrl(game))).getText('.paper h2')).toBe('Beginner Sudoku');
  });

  it('prints a notice instead of a solution when the puzzle has no solution', async () => {
    const page = await openOnNewSite(`/sudoku/print?puzzle=2${SAMPLE_PUZZLE.slice(1)}&solution=on`);
    expect([page.getText('.notice'), readBoards(page, 'paper')]).toEqual([
      'The puzzle has no solution.',
      [`2${SAMPLE_PUZZLE.slice(1)}`],
    ]);
  });
});

it('omits from a sheet the solution of a challenge that the player is playing', async () => {
  const site = await openSite();
  const game = await joinChallengeAs(
    site.createPlayer(),
    await createChallengeAs(site.createPlayer(), { kind: 'sudoku' }),
  );
  const page = await game.player.get(buildSheetPath(getPageGivens(game), SAMPLE_PUZZLE));
  expect(readBoards(page, 'solutions')).toEqual([solveToString(SAMPLE_PUZZLE)]);
});

it('never prints the solution of a daily in progress, even when a given is added', async () => {
  const site = await openSite();
  const daily = await site.createPlayer().post('/sudoku/daily', { action: 'hint' });
  const [givens, solution] = [getPageGivens(daily), Object.values(getPageSolution(daily)).join('')];
  const givensWithExtraDigit = givens.replace('0', solution[givens.indexOf('0')]);
  const listPrintedSolutions = async (player, puzzle) => [
    ...readBoards(await player.get(`/sudoku/print?puzzle=${puzzle}&solution=on`), 'solutions'),
    ...readBoards(await player.get(buildSheetPath(puzzle)), 'solutions'),
  ];
  for (const puzzle of [givens, givensWithExtraDigit])
    expect(await listPrintedSolutions(site.createPlayer(), puzzle)).toEqual([]);
  const mixedSheet = await site.createPlayer().get(buildSheetPath(givens, SAMPLE_PUZZLE));
  expect([mixedSheet.getTexts('.solutions figcaption'), mixedSheet.getText('.notice')]).toEqual([
    [expect.stringMatching(/^Solution 2 /)],
    expect.stringContaining('puzzle 1.'),
  ]);

  site.time += DAY_MS;
  expect(await listPrintedSolutions(daily.player, givens)).toEqual([]);
  expect(await listPrintedSolutions(site.createPlayer(), givens)).toEqual([solution, solution]);
});
