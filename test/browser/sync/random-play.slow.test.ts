import { it } from 'vitest';
import { openSite } from '../../support/site.ts';
import { playInOneTab, playInTwoTabs } from './random-play.ts';

it.each([
  ['one tab', playInOneTab],
  ['two tabs', playInTwoTabs],
])(
  'applies every move exactly once in 100 random games over an unreliable network, in %s',
  async (_, playRandomGame) => {
    const site = await openSite();
    for (let seed = 100; seed < 200; seed++) await playRandomGame(site, seed);
  },
);
