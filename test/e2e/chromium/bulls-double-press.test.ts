/** Tests that a repeated press on a Bulls and Cows control shifts no layout and triggers no unintended action. */

import { describe, expect, it } from 'vitest';
import { openSite } from '../../support/site.ts';
import {
  DEVICE_PROFILES,
  fetchServerPage,
  openTab,
  pollInputValue,
  pollText,
  SCRIPT_MODES,
  waitForPointerEvents,
  waitUntilIdle,
} from './browser.ts';
import { pressEachControlTwice } from './double-press.ts';

/** Returns a `setUpPage` callback that starts a new player, posts `forms` to `path` and then loads `path`. */
const createNewPlayerPageSetup =
  (site, path, ...forms) =>
  async (page) => {
    await page.context().clearCookies();
    site.secrets.splice(0, site.secrets.length, '0347', '1111', '2222');
    for (const form of forms) await page.request.post(site.baseUrl + path, { form });
    await page.goto(path);
  };

describe.each(DEVICE_PROFILES)('on a %s', (_, deviceOptions) => {
  describe.each(SCRIPT_MODES)('with scripts %s', { timeout: 240_000 }, (_, scriptOptions) => {
    const openBlankTab = async () => {
      const site = await openSite();
      return [site, await openTab(site, 'about:blank', { ...deviceOptions, ...scriptOptions })];
    };

    it('moves no control, and neither ends the game nor counts a cheat, when a control is pressed twice', async () => {
      const [site, page] = await openBlankTab();
      const pressedNames = await pressEachControlTwice(page, {
        setUpPage: createNewPlayerPageSetup(site, '/bulls', { input: '1234' }),
        async assertGameState(name) {
          const counterText = (await fetchServerPage(site, page, '/bulls')).getText('#secret .fine');
          expect.soft(counterText, name).toBe(name === 'rules=traditional' ? '0 attempts' : '1 attempt');
        },
      });
      expect(pressedNames).toEqual(
        expect.arrayContaining(['key-0', 'send', 'Reveal a digit', 'New game', 'Give up']),
      );
    });

    it('moves no control when a control of the computer’s game is pressed twice', async () => {
      const [site, page] = await openBlankTab();
      const pressedNames = await pressEachControlTwice(page, {
        setUpPage: createNewPlayerPageSetup(site, '/bulls/computer', { bulls: '0', cows: '1' }),
        assertGameState: async (name) =>
          expect
            .soft((await fetchServerPage(site, page, '/games')).queryAll('.cards li').length, name)
            .toBe(name === 'undo' ? 0 : 1),
      });
      expect(pressedNames).toEqual(expect.arrayContaining(['answer', 'undo', 'new']));
    });

    it('treats a double click as one press on a winning guess, Save, the next guess and a confirmation', async () => {
      const [site, page] = await openBlankTab();
      await createNewPlayerPageSetup(site, '/bulls')(page);
      const devtools = await page.context().newCDPSession(page);
      await devtools.send('Animation.enable');
      const doubleClick = async (selector) => {
        await waitForPointerEvents(page);
        await page.hover(selector);
        const version = await page.inputValue('[name=version]');
        // With animations paused, the second click reaches the new controls as they appear, on any machine.
        await devtools.send('Animation.setPlaybackRate', { playbackRate: 0 });
        await page.mouse.down();
        await page.mouse.up();
        await pollInputValue(page, 'version').not.toBe(version);
        await waitUntilIdle(page);
        await page.mouse.down({ clickCount: 2 });
        await page.mouse.up({ clickCount: 2 });
        await devtools.send('Animation.setPlaybackRate', { playbackRate: 1 });
        await waitUntilIdle(page);
      };
      const initialSendBox = await page.locator('#send').boundingBox();
      await page.fill('#input', '0347');
      await doubleClick('#send');
      await page.fill('#name', 'Ada');
      await doubleClick('#save');
      expect([await page.inputValue('#input'), await page.locator('#send').boundingBox()]).toEqual([
        '',
        initialSendBox,
      ]);
      await page.fill('#input', '5555');
      await doubleClick('#send');
      await waitForPointerEvents(page);
      await page.click('#confirm-help summary');
      await doubleClick('[value=help]');
      await pollText(page, '#secret .fine').toBe('1 attempt, 1 cheat');
      expect(await page.locator('#transcript .line').allTextContents()).toEqual([
        '0347',
        'Ada',
        '5555',
        'help',
      ]);
      expect([await page.inputValue('#input'), await page.locator('#send').boundingBox()]).toEqual([
        '',
        initialSendBox,
      ]);
    });
  });
});
