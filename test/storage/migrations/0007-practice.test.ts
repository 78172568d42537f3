import { expect, it } from 'vitest';
import { createEmptyDatabase, executeSql } from '../../support/database.ts';
import { getReleaseCookie, loadReleaseDump } from '../../support/release-dumps.ts';
import { openSite } from '../../support/site.ts';

it.each([
  { tried: 9, solved: 3, streak: 3, learntCount: 1 },
  { tried: 16, solved: 15, streak: 0, learntCount: 1 },
  { tried: 5, solved: 4, streak: 2, learntCount: 0 },
])(
  'shows $learntCount learnt after upgrading $solved correct answers of $tried, with a streak of $streak',
  async ({ tried, solved, streak, learntCount }) => {
    const databaseUrl = await loadReleaseDump(await createEmptyDatabase(), '1.1.0');
    await executeSql(
      databaseUrl,
      `update practice set tried = ${tried}, solved = ${solved}, streak = ${streak}`,
    );
    const site = await openSite({ databaseUrl });
    const player = site.createPlayer(getReleaseCookie('1.1.0'));
    await player.post('/sudoku/practice/naked-pair', { action: 'show' });
    expect((await player.get('/sudoku/lessons')).queryAll('.learnt')).toHaveLength(learntCount);
  },
);
