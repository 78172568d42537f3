import { describe, expect, it } from 'vitest';
import { enterLines } from '../../support/bulls.ts';
import { createChallengeAs, fetchResultRows, joinChallengeAs } from '../../support/challenges.ts';
import { fetchPlayerKey, linkDevice } from '../../support/devices.ts';
import { MINUTE_MS, openSite } from '../../support/site.ts';
import { getSolutionFields, listCellsInState, SAMPLE_PUZZLE, winSudoku } from '../../support/sudoku.ts';

/** The two ways to merge two players: signing in with the first player's key, or with the second player's. */
const MERGE_DIRECTIONS = [
  ['first', async (firstPlayer, secondPlayer) => linkDevice(secondPlayer, await fetchPlayerKey(firstPlayer))],
  [
    'second',
    async (firstPlayer, secondPlayer) => linkDevice(firstPlayer, await fetchPlayerKey(secondPlayer)),
  ],
];

describe.each(MERGE_DIRECTIONS)('merging two players with the %s player’s key', (_, mergePlayers) => {
  it('counts the attempt that ended first, and keeps the other game but removes it from the table', async () => {
    const site = await openSite();
    const page = await createChallengeAs(site.createPlayer(), { puzzle: SAMPLE_PUZZLE });
    const earlierGame = await joinChallengeAs(site.createPlayer(), page, 'Earlier');
    site.time += MINUTE_MS;
    const laterGame = await winSudoku(await joinChallengeAs(site.createPlayer(), page, 'Later'));
    await mergePlayers(earlierGame.player, laterGame.player);

    expect((await fetchResultRows(page)).map((row) => row.slice(0, 2))).toEqual([['1', 'Later #2']]);
    expect((await joinChallengeAs(earlierGame.player, page)).path).toBe(laterGame.path);
    expect((await laterGame.player.get(earlierGame.path)).status).toBe(200);
  });

  it('says that a win in the later game does not count', async () => {
    const site = await openSite();
    const page = await createChallengeAs(site.createPlayer(), { puzzle: SAMPLE_PUZZLE });
    const earlierGame = await joinChallengeAs(site.createPlayer(), page, 'Earlier');
    const laterGame = await joinChallengeAs(site.createPlayer(), page, 'Later');
    await mergePlayers(earlierGame.player, laterGame.player);
    const wonPage = await winSudoku(await laterGame.reload());
    expect(wonPage.getText('#win')).toContain('Only your other attempt at this game counts.');
  });

  it('allows no help in the later game, which can still be given up', async () => {
    const site = await openSite();
    const page = await createChallengeAs(site.createPlayer(), { puzzle: SAMPLE_PUZZLE });
    const earlierGame = await joinChallengeAs(site.createPlayer(), page, 'Earlier');
    const laterGame = await joinChallengeAs(site.createPlayer(), page, 'Later');
    await mergePlayers(earlierGame.player, laterGame.player);

    const rejectedPage = await laterGame.player.post(laterGame.path, { action: 'hint' });
    expect([rejectedPage.getText('#status'), listCellsInState(rejectedPage, 'hint')]).toEqual([
      'This game allows no help.',
      [],
    ]);
    expect((await rejectedPage.press('give-up')).getText('#status')).toBe('You gave this game up.');
    expect((await fetchResultRows(page))[0].slice(1, 3)).toEqual(['Earlier #1', '0 of 51 cells']);
  });

  it('removes the participant who chose the secret from the table, and makes both browsers the owner', async () => {
    const site = await openSite();
    const page = await createChallengeAs(site.createPlayer(), { kind: 'bulls', secret: '4711' });
    const game = await enterLines(joinChallengeAs(site.createPlayer(), page), '4711');
    await mergePlayers(page.player, game.player);

    expect(await fetchResultRows(page)).toEqual([]);
    expect((await joinChallengeAs(game.player, page)).status).toBe(403);
    expect((await game.player.get(`${page.path}/results.csv`)).status).toBe(200);
    expect((await game.reload()).getText('#transcript')).toContain('4711');
  });

  it('continues a challenge game in the other browser, and keeps an owner who does not know the solution in the table', async () => {
    const site = await openSite();
    const page = await createChallengeAs(site.createPlayer(), { puzzle: SAMPLE_PUZZLE });
    const game = await joinChallengeAs(site.createPlayer(), page, 'Ana');
    await mergePlayers(page.player, game.player);
    site.time += MINUTE_MS;
    await winSudoku(await page.player.get(game.path));
    expect((await fetchResultRows(page))[0].slice(0, 3)).toEqual(['1', 'Ana #1, you', '1:00 Review']);
  });
});

it('exports a player’s challenges and participations, without unknown answers or other participants’ names', async () => {
  const site = await openSite({ secrets: ['9582'] });
  const player = site.createPlayer();
  const [chosenSecretPage, randomSecretPage] = [
    await createChallengeAs(player, { kind: 'bulls', secret: '4711' }),
    await createChallengeAs(player, { kind: 'bulls' }),
  ];
  await (await player.post('/sudoku/import', { puzzle: SAMPLE_PUZZLE })).press('save', { r1c1: '1' });
  await createChallengeAs(player, { puzzle: SAMPLE_PUZZLE });
  await joinChallengeAs(site.createPlayer(), randomSecretPage, 'Somebody else');
  await joinChallengeAs(player, randomSecretPage, 'Ana');

  const { html } = await player.get('/devices/data.json');
  const { made, joined } = JSON.parse(html).challenges;
  expect(made).toHaveLength(3);
  expect(made.find(({ code }) => chosenSecretPage.path.endsWith(code)).setup.secret).toBe('4711');
  expect(joined).toMatchObject([{ challenge: randomSecretPage.path.slice(3), name: 'Ana', number: 2 }]);
  for (const privateValue of [
    '"9582"',
    'Somebody else',
    Object.values(getSolutionFields(SAMPLE_PUZZLE)).join(''),
  ]) {
    expect(html).not.toContain(privateValue);
  }
});
