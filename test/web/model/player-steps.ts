/** The random steps in which a browser changes its player, and in which forms from before a change are posted. */

import { expect } from 'vitest';
import { pickRandom } from '../../../src/core/random.ts';
import { fetchPlayerKey, linkDevice } from '../../support/devices.ts';
import { openTab } from './play-steps.ts';
import { readRowsByPlayer } from './stored-rows.ts';

/** The path and the button of each form that acts on a whole player. */
const PLAYER_FORMS = [
  ['/games', 'delete'],
  ['/devices', 'replace'],
  ['/devices', 'show'],
  ['/devices', 'leave'],
];

/** Makes `browser`, which has no session, a new person with a game and a key. */
export async function startNewPerson(simulation, browser) {
  browser.person = `person ${++simulation.personCount}`;
  openTab(simulation, browser, await browser.player.get('/sudoku'));
  simulation.keysByPerson.set(browser.person, await fetchPlayerKey(browser.player));
}

/** Each step returns a description for the failure log, or undefined if the step is not possible now. */
export const PLAYER_STEPS = {
  async mergePlayers({ browsers, challenges, keysByPerson, model, random }, browser) {
    const sourcePerson = browser.person;
    const otherPersons = [...keysByPerson.keys()].filter((person) => person !== sourcePerson);
    if (!otherPersons.length) return undefined;
    const targetPerson = pickRandom(otherPersons, random);
    // Linking the first browser signs out the person's other browsers, so each of those must submit the key too.
    for (const sourceBrowser of browsers.filter(({ person }) => person === sourcePerson)) {
      expect((await linkDevice(sourceBrowser.player, keysByPerson.get(targetPerson))).path).toBe('/games');
      sourceBrowser.person = targetPerson;
    }
    keysByPerson.delete(sourcePerson);
    for (const challenge of challenges)
      if (challenge.ownerPerson === sourcePerson) challenge.ownerPerson = targetPerson;
    model.mergePersons(sourcePerson, targetPerson);
    await model.verifyAllGames(browser);
    return `${sourcePerson} into ${targetPerson}`;
  },

  /** Leaves the browser with its pages open, and hands it to a new person or to one who has a key. */
  async handOverBrowser(simulation, browser) {
    const { keysByPerson, random } = simulation;
    const { player, person, tabs } = browser;
    const forms = tabs.map((tab) => [tab.queryAll('#game')[0].getAttribute('action'), readGameForm(tab)]);
    for (const [path, button] of PLAYER_FORMS) forms.push((await player.get(path)).buildFormPost(button));
    browser.oldForms = forms.map((form) => ({ form, person }));
    await (await player.get('/devices')).press('leave');

    const otherPersons = [...keysByPerson.keys()].filter((otherPerson) => otherPerson !== person);
    if (!otherPersons.length || random(2)) {
      await startNewPerson(simulation, browser);
    } else {
      browser.person = pickRandom(otherPersons, random);
      await linkDevice(player, keysByPerson.get(browser.person));
    }
    return `to ${browser.person}`;
  },

  /** Posts every form that the browser's previous person left open, unless the two have since been merged. */
  async postOldForms({ site, model }, browser) {
    const oldForms = browser.oldForms.filter(({ person }) => model.resolvePerson(person) !== browser.person);
    if (!oldForms.length) return undefined;
    const expectedRows = await readRowsByPlayer(site);
    for (const { form } of oldForms)
      expect((await browser.player.post(...form)).getText('h1'), form[0]).toBe('Another player is here now');
    expect(await readRowsByPlayer(site)).toEqual(expectedRows);
    return `of ${oldForms[0].person}`;
  },
};

/** Returns the fields of a post from `tab` that names no game, so that only its player tag can stop it. */
const readGameForm = (tab) => ({ player: tab.getValue('player'), input: '1234', bulls: '1', cows: '1' });
