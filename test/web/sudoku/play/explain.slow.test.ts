import { expect, it } from 'vitest';
import { TECHNIQUES } from '../../../../src/sudoku/techniques/catalogue.ts';
import { openSite } from '../../../support/site.ts';
import { getDifferentDigit, getPageSolution, listCellsInState } from '../../../support/sudoku.ts';

/** Presses Explain until the game is won. Returns the final page and the grades of the techniques that were used. */
async function explainUntilWon(initialPage) {
  const techniqueIds = new Set();
  let page = initialPage;
  for (let pressCount = 0; !page.queryAll('.win').length; pressCount++) {
    expect(pressCount).toBeLessThan(3 * 120);
    page = await page.press('explain');
    for (const link of page.queryAll('.explanation a'))
      techniqueIds.add(/lessons\/([\w-]+)/.exec(link.getAttribute('href'))[1]);
  }
  return { page, grades: new Set([...techniqueIds].map((id) => TECHNIQUES[id].grade)) };
}

it('solves a Hard puzzle with Explain alone, using a Hard technique and no Expert technique', async () => {
  const { page, grades } = await explainUntilWon(
    await (await openSite()).createPlayer().post('/sudoku', { difficulty: 'hard' }),
  );
  expect(grades).toContain('hard');
  expect(grades).not.toContain('expert');
  expect(page.getText('.win')).toMatch(/Hard, solved in .* with \d+ explanations/);
});

it('solves a puzzle with Explain alone when the notes omit every solution digit', async () => {
  const initialPage = await (await openSite({ seed: 2 }))
    .createPlayer()
    .post('/sudoku/pattern', { difficulty: 'hard' });
  const answers = getPageSolution(initialPage);
  const pageWithNotes = await initialPage.press(
    'notes',
    Object.fromEntries(
      listCellsInState(initialPage, 'empty').map((cellName) => [
        cellName,
        getDifferentDigit(answers[cellName]),
      ]),
    ),
  );
  expect((await explainUntilWon(pageWithNotes)).grades).toContain('hard');
});

it('solves an Extreme puzzle with Explain alone, using a forcing chain', async () => {
  const puzzle = TECHNIQUES['forcing-chain'].example;
  const { page, grades } = await explainUntilWon(
    await (await openSite()).createPlayer().post('/sudoku/import', { puzzle }),
  );
  expect(grades).toContain('extreme');
  expect(page.getText('#status')).toMatch(/Extreme, solved in .* with \d+ explanations/);
});
