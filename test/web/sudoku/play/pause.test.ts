import { expect, it } from 'vitest';
import { openSite } from '../../../support/site.ts';
import { getPageSolution, listCellsInState, openSamplePuzzle, winSudoku } from '../../../support/sudoku.ts';

/** Returns a game's page from before Pause was pressed, and its page from afterwards. */
async function openPausedGame() {
  const earlierPage = await openSamplePuzzle(await openSite());
  return { earlierPage, pausedPage: await earlierPage.press('pause') };
}

it.each(['save', 'notes', 'hint', 'resume'])(
  'saves no cell of a paused page on %s, and names the cells',
  async (action) => {
    const { pausedPage } = await openPausedGame();
    const page = await pausedPage.press(action, { r1c1: '1', r1c3: '8' });
    expect(page.getText('#status')).toContain(
      'The game is paused, so what you typed in r1c1 and r1c3 was not saved.',
    );
    expect([listCellsInState(page, 'empty').length, page.queryAll('.board .notes')]).toEqual([51, []]);
  },
);

it('does not win a paused game from a post without form fields', async () => {
  const { pausedPage } = await openPausedGame();
  const page = await pausedPage.player.post('/sudoku', getPageSolution(pausedPage));
  expect([listCellsInState(page, 'entry'), page.queryAll('.paused').length]).toEqual([[], 1]);
});

it('saves the digits that are posted with Pause', async () => {
  const page = await (await openSamplePuzzle(await openSite())).press('pause', { r1c1: '1' });
  expect([page.getValue('r1c1'), page.queryAll('.paused').length]).toEqual(['1', 1]);
});

it('saves the digits of a tab from before the pause, except the winning one', async () => {
  const { earlierPage } = await openPausedGame();
  const page = await winSudoku(earlierPage);
  expect([listCellsInState(page, 'empty'), page.getText('#status')]).toEqual([
    ['r9c9'],
    'The game is paused, so what you typed in r9c9 was not saved.',
  ]);
  expect((await winSudoku(await page.press('resume'))).getText('.win')).toContain('solved');
});

it('applies the options and New Puzzle while paused', async () => {
  const { pausedPage } = await openPausedGame();
  const page = await pausedPage.press('off');
  expect([page.getValue('clashes'), page.queryAll('.paused').length]).toEqual(['on', 1]);
  const newPage = await page.press('new');
  expect(newPage.getValue('game')).not.toBe(page.getValue('game'));
  expect(newPage.queryAll('.paused')).toEqual([]);
});
