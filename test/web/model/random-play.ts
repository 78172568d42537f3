/** Runs seeded random steps by several people on shared browsers, each with stale tabs, and checks `Model`. */

import { expect } from 'vitest';
import { createSeededRandom, pickRandom, shuffleInPlace } from '../../../src/core/random.ts';
import { checkJsonColumns } from '../../storage/formats/columns.ts';
import { linkDevice } from '../../support/devices.ts';
import { openSite } from '../../support/site.ts';
import { Model } from './model.ts';
import { PLAY_STEPS } from './play-steps.ts';
import { PLAYER_STEPS, startNewPerson } from './player-steps.ts';
import { verifyResults } from './results.ts';
import { omitOwnRows, readRowsByPlayer } from './stored-rows.ts';

const STEPS = { ...PLAY_STEPS, ...PLAYER_STEPS };

/** The steps that are meant to change the rows of more than one player. */
const MULTI_PLAYER_STEP_NAMES = ['mergePlayers', 'handOverBrowser', 'expireRows'];

/** The relative frequency of each step type. */
const STEP_WEIGHTS = {
  openGame: 14,
  pressButton: 60,
  retryOldPost: 6,
  winSudoku: 4,
  resumeGame: 6,
  openSharedPuzzle: 6,
  advanceClock: 6,
  advanceToNextDay: 2,
  createChallenge: 3,
  joinChallenge: 8,
  endChallenge: 2,
  expireRows: 1,
  mergePlayers: 1,
  handOverBrowser: 2,
  postOldForms: 4,
};

/** Each step name, repeated by its weight. Sampling without replacement puts rare steps in short runs too. */
const WEIGHTED_STEP_NAMES = Object.entries(STEP_WEIGHTS).flatMap(([name, weight]) =>
  Array(weight).fill(name),
);

/** Runs the step `name` in `browser`, and asserts that it changes no other player's rows. Returns its description. */
async function runStep(name, simulation, browser) {
  const rowsBefore = await readRowsByPlayer(simulation.site);
  const description = await STEPS[name](simulation, browser);
  if (MULTI_PLAYER_STEP_NAMES.includes(name)) return description;
  const rowsAfter = await readRowsByPlayer(simulation.site);
  expect(omitOwnRows(rowsAfter, browser), 'rows of other players').toEqual(omitOwnRows(rowsBefore, browser));
  return description;
}

/**
 * Runs `stepCount` random steps from `seed`, and returns their names in order. On failure, appends the seed and the
 * log of steps to the error's message.
 */
export async function runRandomPlay(seed, stepCount) {
  const site = await openSite({ seed });
  const random = createSeededRandom(seed);
  const browsers = Array.from({ length: 3 }, () => ({
    player: site.createPlayer(),
    tabs: [],
    appliedPosts: [],
    oldForms: [],
  }));
  const model = new Model();
  const simulation = {
    site,
    random,
    browsers,
    model,
    challenges: [],
    keysByPerson: new Map(),
    personCount: 0,
  };
  const stepLog = [];
  const pendingStepNames = [];
  try {
    for (const browser of browsers) await startNewPerson(simulation, browser);
    for (let browser = browsers[0]; stepLog.length < stepCount; site.time += 1000) {
      if (!random(5)) browser = pickRandom(browsers, random);
      if (!pendingStepNames.length)
        pendingStepNames.push(...shuffleInPlace([...WEIGHTED_STEP_NAMES], random));
      const name = pendingStepNames.pop();
      stepLog.push([name, browser.person]);
      const description = await runStep(name, simulation, browser);
      if (description) stepLog.at(-1).push(description);
      else stepLog.pop();
    }
    for (const [person, key] of simulation.keysByPerson) {
      const browser = { person, player: (await linkDevice(site.createPlayer(), key)).player };
      await model.verifyAllGames(browser);
      await verifyResults(simulation, browser);
    }
    await checkJsonColumns(site.databaseUrl);
  } catch (error) {
    error.message += `\n\nSeed ${seed}, steps:\n${stepLog.map((step) => step.join(' ')).join('\n')}`;
    throw error;
  }
  return stepLog.map(([name]) => name);
}

/** The names of all step types. */
export const STEP_NAMES = Object.keys(STEPS);
