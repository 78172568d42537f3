import { expect, it } from 'vitest';
import { listNamesOnScoreboard, winAndSubmitName } from '../support/bulls.ts';
import { spawnCli } from '../support/cli-process.ts';
import { countRowsInTable, createEmptyDatabase } from '../support/database.ts';
import { loadReleaseDump } from '../support/release-dumps.ts';
import { openSite } from '../support/site.ts';

it('lists, removes and clears scoreboard results while the server is running', async () => {
  const site = await openSite();
  const runScores = (...args) => spawnCli(['scores', ...args], { DATABASE_URL: site.databaseUrl }).exited;
  const getScoreboardNames = async () => listNamesOnScoreboard(await site.createPlayer().get('/bulls'));
  for (const [index, name] of ['rude', 'one', 'rude', 'two'].entries())
    await winAndSubmitName(site, name, index + 1);

  const [, scoreId] = /#(\d+)\t2 guesses\tone/.exec((await runScores('list')).stdout);
  expect((await runScores('remove', 'rude')).stdout).toBe('Removed 2 results.\n');
  expect(await getScoreboardNames()).toEqual(['one', 'two']);
  await runScores('remove', scoreId);
  expect(await getScoreboardNames()).toEqual(['two']);
  expect(await runScores('remove', 'nobody')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('"nobody"'),
  });
  await runScores('clear');
  expect(await getScoreboardNames()).toEqual([]);
});

it('does not create a missing database', async () => {
  const DATABASE_URL = await createEmptyDatabase();
  const { code, stderr } = await spawnCli(['scores', 'list'], { DATABASE_URL }).exited;
  expect([code, stderr]).toEqual([1, expect.stringContaining('no Ninefour database was found')]);
  await expect(countRowsInTable(DATABASE_URL, 'scores')).rejects.toThrow(/unable to open|does not exist/);
});

it('does not migrate the database of an older release', async () => {
  const DATABASE_URL = await loadReleaseDump(await createEmptyDatabase(), '1.1.0');
  const { code, stderr } = await spawnCli(['scores', 'list'], { DATABASE_URL }).exited;
  expect([code, stderr]).toEqual([1, expect.stringContaining('from an older release')]);
  expect(await countRowsInTable(DATABASE_URL, 'kysely_migration')).toBe(6);
});

it.each(['x\u009b2J', '--x\u009b2J'])(
  'escapes the control character when it echoes the argument (%#)',
  async (argument) => {
    const { databaseUrl } = await openSite();
    const { stderr } = await spawnCli(['scores', 'remove', argument], { DATABASE_URL: databaseUrl }).exited;
    expect(stderr).toContain('x\\u009b2J');
  },
);
