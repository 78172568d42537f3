import { expect, it } from 'vitest';
import { enterLines } from '../../support/bulls.ts';
import { openSite } from '../../support/site.ts';

/** Plays `guesses` against `secret`, gives up, and returns the page with the review. */
async function playAndGiveUp(secret, ...guesses) {
  const site = await openSite({ secrets: [secret] });
  return enterLines(site.createPlayer().get('/bulls'), ...guesses, 'exit');
}

it('prefers a guess that can win to one that only distinguishes the last two secrets', async () => {
  const page = await playAndGiveUp('1233', '1230', '4678', '1299', '1231', '1232', '5555');
  expect(page.getTexts('#review td:nth-child(2)').at(-1)).toBe('2');
  expect(page.getTexts('.verdict').at(-1)).toBe('There was a better guess: one that can win, such as 1233.');
});

it('does not label a score unlucky when its probability is two in three', async () => {
  expect((await playAndGiveUp('1234', '0000')).getText('.verdict')).toBe('There was a better guess: 0123.');
});

it('labels an improbable score lucky or unlucky, and states its odds', async () => {
  expect((await playAndGiveUp('0124', '0123')).getText('.verdict')).toMatch(
    /^As good as any\. Lucky: .* 1 in \d+/,
  );
  expect((await playAndGiveUp('5579', '0123', '4456')).getTexts('.verdict')[1]).toMatch(
    /Unlucky: .* 1 in 5 /,
  );
});

it('shows the verdicts first, and collapses a chart with a bar for every guess', async () => {
  const page = await playAndGiveUp('1234', '0123', ...Array(14).fill('0000'));
  expect(page.getText('#review .summary')).toMatch(/^1 of 15 guesses well chosen/);
  expect(page.queryAll('#review details .verdict')).toHaveLength(0);
  expect(page.queryAll('#review details:not([open]) .bars text')).toHaveLength(16);
});
