import { expect, it, vi } from 'vitest';
import { createEmptyDatabase, executeSql } from '../../support/database.ts';
import { getReleaseCookie, loadReleaseDump } from '../../support/release-dumps.ts';
import { openSite } from '../../support/site.ts';

/** Returns the data export of the player in the database of release 1.1.0, with that database's URL. */
async function downloadReleasedData() {
  vi.stubEnv('TZ', 'UTC');
  const url = await loadReleaseDump(await createEmptyDatabase(), '1.1.0');
  const site = await openSite({ databaseUrl: url, time: Date.parse('2027-01-06T12:03:10Z') });
  const { html } = await site.createPlayer(getReleaseCookie('1.1.0')).get('/devices/data.json');
  return { url, data: JSON.parse(html) };
}

it('downloads the name, practice and challenges with the keys of release 1.1.0', async () => {
  const { data } = await downloadReleasedData();
  expect(data).toEqual({
    name: 'Зима',
    nickname: 'Зима',
    browsers: 1,
    practice: { 'naked-pair': { tried: 1, solved: 1, streak: 1, learnt: false } },
    challenges: {
      made: [
        {
          code: 'A8CRPF8N',
          kind: 'sudoku',
          slot: 'challenge',
          category: 'easy',
          makerKnows: true,
          makerName: null,
          mark: { result: 120, help: {} },
          closed: false,
          joined: 1,
          madeAt: '2027-01-06T12:02:00.000Z',
          setup: { puzzle: expect.stringMatching(/^[1-9.]{81}$/), grade: 'easy' },
        },
      ],
      joined: [
        {
          challenge: 'TJ2DR5A0',
          game: '0b5044a696823a0cf917',
          number: 1,
          name: 'Зима',
          removed: false,
          joinedAt: '2027-01-06T12:03:05.000Z',
          wonAt: '2027-01-06T12:03:10.000Z',
        },
      ],
    },
    games: expect.any(Array),
  });
});

it('downloads each game in its stored format, without the answer of an unfinished one', async () => {
  const { url, data } = await downloadReleasedData();
  const query = "select * from games where player = 'ZXKYVh6DtmaFOUEg'";
  const migratedRows = await executeSql(url, query);
  // The download keeps the keys and values that release 1.1.0 took from its columns.
  const releasedRows = await executeSql(await loadReleaseDump(await createEmptyDatabase(), '1.1.0'), query);
  expect(data.games).toHaveLength(8);
  for (const {
    id,
    kind,
    slot,
    day,
    touched_at,
    played,
    shelf,
    category,
    helped,
    result,
    state: releasedState,
  } of releasedRows) {
    const { state, origin } = migratedRows.find((row) => row.id === id);
    const { board, undo, redo } = JSON.parse(releasedState);
    const expectedState = { ...JSON.parse(state), board, undo, redo };
    if (shelf === 'unfinished') {
      for (const key of ['solution', 'explanation', 'ruledOut']) delete expectedState[key];
      delete expectedState.game?.secret;
    }
    expect(data.games.find((game) => game.id === id)).toEqual({
      id,
      kind,
      removed: false,
      slot,
      origin,
      day: day && '2027-01-06',
      lastPlayed: new Date(Number(touched_at)).toISOString(),
      played,
      shelf,
      category,
      helped,
      result,
      state: expectedState,
    });
  }
});
