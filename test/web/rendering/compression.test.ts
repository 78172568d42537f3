import { expect, it, vi } from 'vitest';
import { MAX_COMPRESSED_PAGES_PER_SECOND } from '../../../src/web/rendering/compression.ts';
import { openSite } from '../../support/site.ts';

it('compresses long pages always, and short pages up to a budget that renews each second', async () => {
  const player = (await openSite()).createPlayer();
  const sheetPath = (await player.get('/sudoku/print?count=12')).path;
  const fetchEncoding = async (path) => (await player.send('get', path)).headers['content-encoding'];
  const startTime = performance.now() + 1000;
  const clock = vi.spyOn(performance, 'now').mockReturnValue(startTime);

  const encodings = [];
  for (let count = 0; count <= MAX_COMPRESSED_PAGES_PER_SECOND; count++)
    encodings.push(await fetchEncoding('/c'));
  expect(encodings).toEqual([...Array(MAX_COMPRESSED_PAGES_PER_SECOND).fill('gzip'), undefined]);
  expect(await fetchEncoding(sheetPath)).toBe('gzip');

  clock.mockReturnValue(startTime + 1000);
  expect(await fetchEncoding('/c')).toBe('gzip');
});
