import { describe, expect, it } from 'vitest';
import { enterLines } from '../../support/bulls.ts';
import { fetchResultRows } from '../../support/challenges.ts';
import { countRowsInTable } from '../../support/database.ts';
import { openSite } from '../../support/site.ts';
import {
  getSolutionFields,
  listCellsInState,
  openSamplePuzzle,
  SAMPLE_PUZZLE,
  winSudoku,
} from '../../support/sudoku.ts';
import { BULLS_FIELDS, openChallenge, PUZZLE_WITH_EXTRA_GIVEN } from './challenge-fixture.ts';

describe('a challenge game', () => {
  it('is opened by its puzzle’s share link or import, and prints no solution until it ends', async () => {
    const { joinAs } = await openChallenge();
    const game = await joinAs('Ana');
    const { player } = game;
    const countPrintedGrids = async (puzzle) =>
      (await player.get(`/sudoku/print?puzzle=${puzzle}&solution=on`)).queryAll('table').length;
    for (const puzzle of [SAMPLE_PUZZLE, PUZZLE_WITH_EXTRA_GIVEN]) {
      expect((await player.get(`/sudoku/shared/${puzzle}`)).path).toBe(game.path);
      expect((await player.post('/sudoku/import', { puzzle })).path).toBe(game.path);
      expect(await countPrintedGrids(puzzle)).toBe(1);
    }
    await winSudoku(await game.reload());
    expect(await countPrintedGrids(SAMPLE_PUZZLE)).toBe(2);
  });

  it('asks for confirmation before Solution, cannot be resumed afterwards, and generates no new puzzle', async () => {
    const { joinAs, visitorPage } = await openChallenge();
    const game = await joinAs('Ana');
    expect(game.queryAll('details button[value=solution]')).toHaveLength(1);
    const id = game.getValue('game');
    await game.press('solution');
    for (const action of ['back', 'new']) await game.player.post('/sudoku', { game: id, action });
    await game.player.post('/games', { resume: id });
    expect(listCellsInState(await game.reload(), 'solution')).not.toEqual([]);
    expect(await fetchResultRows(visitorPage)).toEqual([['', 'Ana #1', 'Gave up', '1 look at the solution']]);
  });

  it('omits help, Share and Print and rejects help actions when help is off, even after the challenge is deleted', async () => {
    const { page, joinAs } = await openChallenge({ puzzle: SAMPLE_PUZZLE, help: 'off' });
    const game = await joinAs('Ana');
    const helpActions = ['check', 'hint', 'explain', 'rewind', 'solution'];
    const listHelpControls = (gamePage) =>
      gamePage.queryAll(
        `[data-share], a[href*="print?"], ${helpActions.map((action) => `button[value=${action}]`)}`,
      );
    await page.press('delete');
    for (const action of helpActions) {
      const rejectedPage = await game.player.post('/sudoku', { game: game.getValue('game'), action });
      expect(rejectedPage.getText('#status')).toBe('This game allows no help.');
      expect([listHelpControls(rejectedPage), listCellsInState(rejectedPage, 'empty')]).toEqual([
        [],
        listCellsInState(game, 'empty'),
      ]);
    }
    expect(game.getText('.how')).not.toContain('Hint');
    const wonPage = await winSudoku(await game.reload());
    expect([listHelpControls(wonPage), wonPage.getText('#win')]).toEqual([
      [],
      expect.stringContaining('no help'),
    ]);
  });

  it('can be given up permanently when help is off, which shows no solution and unlocks the other games’ reviews', async () => {
    const { page, joinAs, visitorPage } = await openChallenge({ puzzle: SAMPLE_PUZZLE, help: 'off' });
    await winSudoku(await joinAs('Ana'));
    const game = await (await joinAs('Ben')).press('save', { r1c1: '2' });
    expect(game.queryAll('details button[value=give-up]')).toHaveLength(1);
    const endedPage = await game.press('give-up');
    expect(endedPage.getText('#status')).toBe('You gave this game up.');
    expect(listCellsInState(endedPage, 'empty')).toEqual(listCellsInState(game, 'empty'));

    for (const form of [{ action: 'back' }, getSolutionFields(SAMPLE_PUZZLE)])
      await game.player.post(game.path, form);
    expect((await fetchResultRows(visitorPage))[1]).toEqual(['', 'Ben #2', 'Gave up']);
    expect((await visitorPage.reload()).getText('#summary')).toBe('2 players: 1 finished, 1 gave up.');
    expect((await page.player.get(`${page.path}/results.csv`)).html).toContain('"Ben",2,,"gave up",,1,');
    expect((await game.player.get(`${page.path}/players/1`)).status).toBe(200);
  });

  it('rejects give-up in an ordinary game, where it would unlock the review without counting as help', async () => {
    const game = await openSamplePuzzle(await openSite());
    const rejectedPage = await game.player.post(game.path, { action: 'give-up' });
    expect(rejectedPage.getText('#status')).toBe('To give this game up, press Solution.');
  });

  it('reveals no digit of the secret when help is off, and enters no scoreboard', async () => {
    const { site, page, joinAs } = await openChallenge({ ...BULLS_FIELDS, help: 'off' });
    const game = await enterLines(joinAs('Ana'), 'help');
    expect(game.getText('#transcript')).not.toContain('looks like');
    expect(game.queryAll('button[value=help]')).toEqual([]);
    const wonPage = await enterLines(game, '4711');
    expect(wonPage.queryAll('[name=name], [data-share]')).toEqual([]);
    expect(wonPage.queryAll(`#win a[href="${page.path}"]`)).toHaveLength(1);
    expect(await countRowsInTable(site.databaseUrl, 'scores')).toBe(0);
  });
});
