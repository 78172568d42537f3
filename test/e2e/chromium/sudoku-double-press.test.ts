/** Tests that a repeated press on a Sudoku control shifts no layout and triggers no unintended action. */

import { describe, expect, it } from 'vitest';
import { openSite } from '../../support/site.ts';
import { getPageSolution, listCellsInState, SAMPLE_PUZZLE } from '../../support/sudoku.ts';
import { DEVICE_PROFILES, fetchServerPage, openTab, SCRIPT_MODES } from './browser.ts';
import { pressEachControlTwice } from './double-press.ts';

const LEVEL_CONTROLS = ['beginner', 'easy', 'medium', 'hard', 'expert'].map((level) => `difficulty=${level}`);
/** Controls that, on a new board with no cell selected, have no effect or only an effect that Undo reverts. */
const EDITING_CONTROLS = [
  'save',
  'notes',
  'notes-mode',
  'erase',
  'fill',
  ...[...'123456789'].map((digit) => `pad=${digit}`),
];
/** Controls that generate a new puzzle and suspend the current game. */
const NEW_GAME_CONTROLS = ['new', 'action=new', ...LEVEL_CONTROLS];

describe.each(DEVICE_PROFILES)('on a %s', (_, deviceOptions) => {
  describe.each(SCRIPT_MODES)('with scripts %s', { timeout: 180_000 }, (scriptMode, scriptOptions) => {
    /**
     * Presses every control at `path` twice, each as a new player whose game `setUpGame` has prepared. Calls
     * `assertGameState` with the control's name and the server's page. Returns the names of the pressed controls.
     */
    async function pressAllControls(path, setUpGame, assertGameState, allowedUnderPointer = []) {
      const site = await openSite();
      const page = await openTab(site, 'about:blank', { ...deviceOptions, ...scriptOptions });
      const postForm = (formPath, form) => page.request.post(site.baseUrl + formPath, { form });
      const fetchGamePage = () => fetchServerPage(site, page, path);
      return pressEachControlTwice(page, {
        async setUpPage() {
          await page.goto('about:blank');
          await page.context().clearCookies();
          await setUpGame(postForm, fetchGamePage);
          await page.goto(path);
        },
        assertGameState: async (name) => assertGameState(name, await fetchGamePage()),
        allowedUnderPointer,
        // Without JavaScript there is no digit pad for an explanation to replace, so the explanation pushes the
        // secondary controls down.
        layoutShiftingControls: scriptMode === 'off' ? ['explain'] : [],
      });
    }

    it('loses no entry or game, and gives no unrequested help, when a control is pressed twice', async () => {
      const pressedNames = await pressAllControls(
        '/sudoku',
        async (postForm) => {
          await postForm('/sudoku/import', { puzzle: SAMPLE_PUZZLE });
          await postForm('/sudoku', { r1c1: '1', r1c3: '8', r1c5: '2' });
        },
        async (name, serverPage) => {
          const gamePage = NEW_GAME_CONTROLS.includes(name) ? await serverPage.press('back') : serverPage;
          // The two presses may be far enough apart to count as two hints, so the hint count is not checked.
          // `sudoku.test.ts` tests a real double click on Hint.
          const hasHint = listCellsInState(gamePage, 'hint').length > 0;
          const isGivenUp = listCellsInState(gamePage, 'solution').length > 0;
          expect([name, gamePage.getValue('r1c1'), hasHint, isGivenUp]).toEqual([
            name,
            '1',
            name === 'hint',
            name === 'solution',
          ]);
        },
      );
      expect(pressedNames).toEqual(
        expect.arrayContaining(['pause', 'undo', 'explain', 'hint', 'solution', 'new', ...LEVEL_CONTROLS]),
      );
    });

    it('never gives up the daily when a control is pressed twice', async () => {
      const pressedNames = await pressAllControls(
        '/sudoku/daily',
        (postForm) => postForm('/sudoku/daily', {}),
        (name, serverPage) => expect([name, listCellsInState(serverPage, 'solution')]).toEqual([name, []]),
      );
      expect(pressedNames).toContain('Solution');
    });

    it.each([
      ['Solution', () => ({ action: 'solution' }), 'back'],
      ['a win', getPageSolution, 'action=new'],
    ])(
      'gives no hint in the next game when a control is pressed twice after %s',
      async (_, buildFinalForm, expectedControl) => {
        const pressedNames = await pressAllControls(
          '/sudoku',
          async (postForm, fetchGamePage) => {
            await postForm('/sudoku/import', { puzzle: SAMPLE_PUZZLE });
            await postForm('/sudoku', buildFinalForm(await fetchGamePage()));
          },
          (name, serverPage) => expect([name, listCellsInState(serverPage, 'hint')]).toEqual([name, []]),
          EDITING_CONTROLS,
        );
        expect(pressedNames).toContain(expectedControl);
      },
    );
  });
});
