import { describe, expect, it } from 'vitest';
import { CHALLENGE_LIFETIME_MS } from '../../../src/storage/repositories/challenges.ts';
import { enterLines } from '../../support/bulls.ts';
import { createChallengeAs, fetchResultRows, joinChallengeAs } from '../../support/challenges.ts';
import { spawnCli } from '../../support/cli-process.ts';
import { countRowsInTable } from '../../support/database.ts';
import { DAY_MS, MINUTE_MS, NOON, openSite } from '../../support/site.ts';
import { SAMPLE_PUZZLE, winSudoku } from '../../support/sudoku.ts';

/**
 * Creates a challenge in which Ana and Ben have each made one guess. `page` is the owner's view of the
 * challenge.
 */
async function openChallengeInProgress() {
  const site = await openSite();
  const page = await createChallengeAs(site.createPlayer(), { kind: 'bulls', secret: '4711' });
  const ana = await enterLines(joinChallengeAs(site.createPlayer(), page, 'Ana'), '1234');
  const ben = await enterLines(joinChallengeAs(site.createPlayer(), page, 'Ben'), '1234');
  return { site, page: await page.reload(), ana, ben };
}

const listParticipantLabels = async (page) => (await fetchResultRows(page)).map((row) => row[1]);

const expectGameIsWinnable = async (game) =>
  expect((await enterLines(game.reload(), '4711')).getText('#win')).toContain('Found in 2 guesses');

describe('a challenge’s owner', () => {
  it('removes and restores a participant, who keeps their game but cannot rejoin', async () => {
    const { site, page, ana, ben } = await openChallengeInProgress();
    const afterRemovalPage = await page.press('1');
    expect(afterRemovalPage.html).not.toContain('Ana');
    expect((await joinChallengeAs(ana.player, page, 'Anna')).getText('#barred')).toContain(
      'You were removed',
    );
    await expectGameIsWinnable(ana);
    await enterLines(ben, '4711');
    expect((await ana.player.get(`${page.path}/players/2`)).status).toBe(403);
    expect((await ben.player.get(`${page.path}/players/1`)).status).toBe(404);
    expect((await page.player.get(`${page.path}/results.csv`)).html).not.toContain('Ana');

    await joinChallengeAs(site.createPlayer(), page, 'Cat');
    expect(await listParticipantLabels(await afterRemovalPage.press('1'))).toEqual([
      'Ana #1',
      'Ben #2',
      'Cat #3',
    ]);
  });

  it('closes the challenge to new participants, while existing participants can finish', async () => {
    const { site, page, ana } = await openChallengeInProgress();
    const joinPage = await site.createPlayer().get(page.path);
    expect((await page.press('close')).queryAll('#code')).toEqual([]);
    const rejectedPage = await joinPage.press('join', { name: 'Late' });
    expect([rejectedPage.status, rejectedPage.getText('#barred')]).toEqual([
      403,
      expect.stringContaining('closed'),
    ]);
    await expectGameIsWinnable(ana);
    expect((await fetchResultRows(page))[0].slice(0, 2)).toEqual(['1', 'Ana #1']);
  });

  it('downloads the results as CSV', async () => {
    const site = await openSite();
    const page = await createChallengeAs(site.createPlayer(), { puzzle: SAMPLE_PUZZLE });
    await (await joinChallengeAs(site.createPlayer(), page, 'Ana')).press('solution');
    const ben = await (await joinChallengeAs(site.createPlayer(), page, 'Ben')).press('hint');
    site.time += 2 * MINUTE_MS;
    await winSudoku(ben);
    const [joinedAt, wonAt] = [NOON, site.time].map((time) => new Date(time).toISOString());
    expect((await page.player.get(`${page.path}/results.csv`)).html.split('\r\n')).toEqual([
      '\ufeff"Name","Number","Place","Status","Seconds","Cells filled","Help","Joined","Won"',
      `"Ben",2,1,"finished",120,51,"1 hint","${joinedAt}","${wonAt}"`,
      `"Ana",1,,"gave up",,,"1 look at the solution","${joinedAt}",`,
      '',
    ]);
  });

  it('is the only player who can remove, restore, close, delete or download', async () => {
    const { site, page, ana } = await openChallengeInProgress();
    for (const player of [ana.player, site.createPlayer()]) {
      for (const fields of [{ remove: 2 }, { restore: 2 }, { action: 'close' }, { action: 'delete' }]) {
        expect((await player.post(page.path, fields)).status).toBe(403);
      }
      expect((await player.get(`${page.path}/results.csv`)).status).toBe(403);
      expect((await player.get(page.path)).queryAll('[name=remove], [value=close], [value=delete]')).toEqual(
        [],
      );
    }
    expect((await page.reload()).getText('#summary')).toBe('2 players: 2 playing.');
  });
});

async function removeByCommand(page, { databaseUrl }) {
  const { exited } = spawnCli(['scores', 'remove', page.getText('#code').toLowerCase()], {
    DATABASE_URL: databaseUrl,
  });
  expect((await exited).stdout).toContain('Removed the challenge');
}

describe('deletion', () => {
  it.each([
    ['a challenge', (page) => page.press('delete')],
    ['a challenge by the scores command', removeByCommand],
    ['its owner', (page) => page.player.post('/games', { action: 'delete' })],
  ])(
    'deletes the results and keeps the participants’ games after deleting %s',
    async (_, deleteChallenge) => {
      const { site, page, ana } = await openChallengeInProgress();
      await deleteChallenge(page, site);
      expect((await ana.player.get(page.path)).status).toBe(404);
      expect(await countRowsInTable(site.databaseUrl, 'entries')).toBe(0);
      expect((await ana.reload()).html).not.toContain(page.path);
      await expectGameIsWinnable(ana);
    },
  );

  it('removes a deleted player’s row, and does not reuse their number', async () => {
    const { site, page, ben } = await openChallengeInProgress();
    await ben.player.post('/games', { action: 'delete' });
    await joinChallengeAs(site.createPlayer(), page, 'Cat');
    expect(await listParticipantLabels(page)).toEqual(['Ana #1', 'Cat #3']);
  });

  it('hides a challenge after 90 days, and deletes it only when both the clock and the recorded uptime reach 90 days', async () => {
    const { site, page, ana } = await openChallengeInProgress();
    expect(page.getText()).toContain('kept until 6 April 2027');
    const runExpiryAndGetStatus = async (elapsedDays, uptimeMs) => {
      site.time = NOON + elapsedDays * DAY_MS;
      await site.storage.uptime.recordElapsedTime(uptimeMs);
      await site.storage.deleteExpiredRows();
      return (await page.reload()).status;
    };
    expect(await runExpiryAndGetStatus(91, 0)).toBe(404);
    expect((await page.player.get('/challenges/new')).queryAll('#made')).toEqual([]);
    expect((await ana.reload()).queryAll(`a[href="${page.path}"]`)).toEqual([]);
    expect(await runExpiryAndGetStatus(89, CHALLENGE_LIFETIME_MS)).toBe(200);
    expect(await runExpiryAndGetStatus(90, CHALLENGE_LIFETIME_MS)).toBe(404);
    expect(await runExpiryAndGetStatus(89, CHALLENGE_LIFETIME_MS)).toBe(404);
    await expectGameIsWinnable(ana);
  });
});
