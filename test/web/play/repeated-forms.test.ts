import { expect, it } from 'vitest';
import { MAX_FORM_KEYS } from '../../../src/services/games/repeated-forms.ts';
import { enterLines } from '../../support/bulls.ts';
import { openSite } from '../../support/site.ts';

/** Posts one guess, then `markCount` pad marks, and then the guess's form again. Returns the last page. */
async function retryGuessAfterMarks(markCount) {
  const site = await openSite({ secrets: ['4711'] });
  const firstPage = await site.createPlayer().get('/bulls');
  await enterLines(firstPage, '1234');
  for (let count = 0; count < markCount; count++) await firstPage.player.send('post', '/bulls', 'mark=5');
  return enterLines(firstPage, '1234');
}

it.each([1, MAX_FORM_KEYS - 1])(
  'repeats the response to a guess that is retried after %i later forms',
  async (count) => {
    const page = await retryGuessAfterMarks(count);
    expect([page.getText('#secret'), page.getValue('input')]).toEqual([
      expect.stringContaining('1 attempt'),
      '',
    ]);
    expect(page.getText()).not.toContain('not counted');
  },
);

it('does not count a guess twice after its key has been dropped', async () => {
  expect((await retryGuessAfterMarks(MAX_FORM_KEYS)).getText('#secret')).toContain('1 attempt');
});

it('repeats the redirect of a retried New Puzzle after a later move in the game that it left', async () => {
  const site = await openSite();
  const page = await site.createPlayer().post('/sudoku', { action: 'hint' });
  const newPage = await page.press('new');
  await page.player.post(`/sudoku/games/${page.getValue('game')}`, { action: 'hint' });
  expect((await page.press('new')).getValue('game')).toBe(newPage.getValue('game'));
});
