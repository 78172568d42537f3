import { expect, it } from 'vitest';
import { MAX_GUESSES, MAX_NON_CLUE_EXCHANGES } from '../../../src/bulls/game/state.ts';
import { openSite } from '../../support/site.ts';

it('rejects a guess beyond MAX_GUESSES with a message, and drops only the oldest non-clue exchanges', async () => {
  const { player } = await (await openSite({ secrets: ['1234'] })).createPlayer().get('/bulls');
  for (let count = 0; count < MAX_GUESSES; count++) await player.send('post', '/bulls', 'input=0000');
  for (let count = 0; count <= MAX_NON_CLUE_EXCHANGES; count++)
    await player.send('post', '/bulls', `input=x${count}`);
  const page = await player.post('/bulls', { input: '1234' });
  expect(page.getText('#status')).toContain('at most 500 guesses');
  expect([page.queryAll('#transcript .score').length, page.getTexts('.command .line')[0]]).toEqual([
    MAX_GUESSES,
    'x1',
  ]);
  expect((await page.press('exit')).queryAll('#review li')).toHaveLength(MAX_GUESSES);
});
