import { expect, it } from 'vitest';
import { TECHNIQUE_IDS } from '../../../../src/sudoku/techniques/catalogue.ts';
import { followLink, getLinkHref } from '../../../support/links.ts';
import { openSite } from '../../../support/site.ts';
import { getPageGivens, SAMPLE_PUZZLE } from '../../../support/sudoku.ts';

it('renders a highlighted board and an explanation for each technique, without creating a session', async () => {
  const player = (await openSite()).createPlayer();
  const links = (await player.get('/sudoku/lessons')).queryAll('.syllabus a');
  expect(links).toHaveLength(TECHNIQUE_IDS.length);
  for (const link of links) {
    const page = await player.get(link.getAttribute('href'));
    expect([page.getText('h1'), page.queryAll('.board td').length]).toEqual([link.text, 81]);
    expect(page.queryAll('td.target .key, td.target .out').length).toBeGreaterThan(0);
    expect(page.getText('.explanation')).toMatch(/(Place|Remove) .*r\dc\d/);
    expect(page.html).not.toMatch(/NaN|style=/);
  }
  expect((await player.get('/sudoku/lessons/constructor')).status).toBe(404);
  expect((await player.get('/sudoku/games/any')).getText('h1')).toBe('That game is not this browser’s');
});

it('renders wings and chains as solid and dashed arrows, and numbers the cells of a forcing chain', async () => {
  const player = (await openSite()).createPlayer();
  for (const technique of ['xy-wing', 'skyscraper', 'xy-chain']) {
    const page = await player.get(`/sudoku/lessons/${technique}`);
    expect(page.queryAll('.overlay .strong').length).toBeGreaterThan(1);
    expect(page.queryAll('.overlay .weak').length).toBeGreaterThan(0);
    expect(page.getText('.explanation')).toContain('Solid arrow');
  }
  const forcingChainPage = await player.get('/sudoku/lessons/forcing-chain');
  const tagTexts = forcingChainPage.getTexts('.overlay text');
  expect(tagTexts.length).toBeGreaterThan(2);
  expect(tagTexts).toEqual(tagTexts.map((_, index) => String(index + 1)));
  expect(forcingChainPage.queryAll('.overlay .contradiction')).toHaveLength(1);
});

it.each(['/sudoku/daily', '/sudoku/pattern', `/sudoku/shared/${SAMPLE_PUZZLE}`])(
  'links back to the game at %s after navigating through lessons and practice',
  async (path) => {
    const player = (await openSite()).createPlayer();
    await (await player.get('/sudoku')).press('hint');
    const game = await (await player.get(path)).press('explain');
    let page = game;
    for (const linkText of [
      'Read the lesson',
      'Next:',
      'Previous:',
      'All lessons',
      'X-wing',
      'Practise it',
    ]) {
      page = await followLink(page, linkText);
    }
    const returnedPage = await followLink(await (await page.press('show')).press('new'), 'Back to the game');
    expect([returnedPage.getValue('game'), getPageGivens(returnedPage)]).toEqual([
      game.getValue('game'),
      getPageGivens(game),
    ]);
    expect(returnedPage.getText('.explanation')).toBe(game.getText('.explanation'));
  },
);

it.each([
  ['/sudoku/daily', '/sudoku/daily'],
  ['/sudoku/pattern', '/sudoku/pattern'],
  [`/sudoku/shared/${SAMPLE_PUZZLE}`, `/sudoku/shared/${SAMPLE_PUZZLE}`],
  ['/sudoku/games/some-id/review', '/sudoku/games/some-id'],
  ['/sudoku/lessons/x-wing?from=/sudoku/daily', '/sudoku/daily'],
  ['/sudoku/import', '/sudoku'],
])('uses the referrer %s to link back to %s', async (path, expectedPath) => {
  const site = await openSite();
  const player = site.createPlayer();
  const { text } = await player.send('get', '/sudoku/lessons', undefined, { referer: site.baseUrl + path });
  const [lessonUrl] = /\/sudoku\/lessons\/x-wing[^"]*/.exec(text);
  expect(getLinkHref(await player.get(lessonUrl), 'Back to the game')).toBe(expectedPath);
});

it('links back to /sudoku when the from parameter is not a game path', async () => {
  const player = (await openSite()).createPlayer();
  for (const returnPath of [
    '//example.test',
    '/sudoku/games/..',
    '/sudoku/daily&from=b',
    '/sudoku/games/"><b>',
  ]) {
    const page = await player.get(`/sudoku/lessons/x-wing?from=${returnPath}`);
    expect(getLinkHref(page, 'Back to the game')).toBe('/sudoku');
  }
});

it('renders an F tag for each fin that the explanation names', async () => {
  const page = await (await openSite()).createPlayer().get('/sudoku/lessons/sashimi-x-wing');
  const [, finsText] = /fins? in (.*?), the places/.exec(page.getText('.explanation'));
  expect(page.getTexts('.overlay text')).toEqual(finsText.match(/r\dc\d/g).map(() => 'F'));
});

it('circles only the extra candidate’s digit in the BUG+1 lesson', async () => {
  const page = await (await openSite()).createPlayer().get('/sudoku/lessons/bug-plus-one');
  const [, digit] = /Without its (\d)/.exec(page.getText('.explanation'));
  expect(new Set(page.getTexts('.board .key'))).toEqual(new Set([digit]));
});

it('omits coordinates and struck candidates from the captions of the hidden single lesson', async () => {
  const page = await (await openSite()).createPlayer().get('/sudoku/lessons/hidden-single');
  expect(page.getText('.lesson .fine')).not.toMatch(/r\dc\d|box \d|struck/);
});
