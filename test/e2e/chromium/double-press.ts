import { expect } from 'vitest';
import { waitForPointerEvents, waitUntilIdle, waitUntilSaved } from './browser.ts';

/** Returns the bounding box and state of every visible control in `main`, by control name. Runs in the browser. */
function readControls() {
  const controls = {};
  for (const element of document.querySelectorAll('main :is(button, summary, a)')) {
    const { x, y, width, height } = element.getBoundingClientRect();
    if (width < 2 || !element.checkVisibility({ visibilityProperty: true })) continue;
    const { id, name, value, textContent } = element;
    const label = id || (value ? `${name || element.parentElement.id}=${value}` : textContent.trim());
    const isPressable = !element.matches('a, :disabled');
    controls[label] = {
      box: [x, y, width, height].map(Math.round),
      isPressable,
      containerId: element.closest('[id]').id,
      isEnabled: !element.disabled,
    };
  }
  return controls;
}

/** Waits until `page` is idle and every control accepts pointer events. */
async function waitUntilInteractive(page) {
  await waitUntilIdle(page);
  await waitForPointerEvents(page);
}

/** Taps or clicks the viewport at `[x, y]`, and waits for any resulting post or page load. */
async function pressAtPoint(page, devtools, [x, y]) {
  // In-page listeners do not run with JavaScript disabled, so navigation is observed through DevTools.
  let isLoading = false;
  const listeners = Object.entries({
    'Page.frameRequestedNavigation': () => {
      isLoading = true;
    },
    'Page.frameStoppedLoading': () => {
      isLoading = false;
    },
  });
  for (const [event, listener] of listeners) devtools.on(event, listener);
  const hasTouch = await page.evaluate(() => navigator.maxTouchPoints > 0);
  await (hasTouch ? page.touchscreen.tap(x, y) : page.mouse.click(x, y));
  // A tap resolves before its click is handled. Input events are handled in order, so awaiting a no-op key event also
  // awaits the click.
  await page.keyboard.up('Shift');
  // A round trip to the renderer delivers the events that the click emitted.
  await devtools.send('Page.enable');
  await expect.poll(() => isLoading, { interval: 10 }).toBe(false);
  for (const [event, listener] of listeners) devtools.off(event, listener);
  await waitUntilIdle(page);
}

/**
 * Presses each control in `main` twice at the same point. Asserts that no control moves, and that no other enabled
 * control appears under the pointer. Returns the names of the pressed controls. A control's name is its id, or else
 * `name=value`, or else its text.
 * - `setUpPage(page)` creates the initial state, again for each control.
 * - `assertGameState(name)` checks the game after the two presses of the control `name`.
 * - `layoutShiftingControls` names the controls whose press may move other controls.
 * - `allowedUnderPointer` names the controls that may appear under the pointer when one panel replaces another.
 */
export async function pressEachControlTwice(
  page,
  { setUpPage, assertGameState, layoutShiftingControls = [], allowedUnderPointer = [] },
) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Page.enable');
  await setUpPage(page);
  await waitUntilInteractive(page);
  const initialControls = await page.evaluate(readControls);
  const controlNames = Object.keys(initialControls).filter((name) => initialControls[name].isPressable);

  for (const [index, name] of controlNames.entries()) {
    if (index) await setUpPage(page);
    await waitUntilInteractive(page);
    // Scroll by the minimum distance that brings the control into the viewport, as a player would.
    const [, top, , height] = (await page.evaluate(readControls))[name].box;
    await page.evaluate((bottom) => scrollBy(0, Math.max(bottom - innerHeight, 0)), top + height);

    const controlsBefore = await page.evaluate(readControls);
    const [x, y, width] = controlsBefore[name].box;
    const point = [x + width / 2, y + height / 2];
    for (const ordinal of ['first', 'second']) {
      await pressAtPoint(page, devtools, point);
      const controlsAfter = await page.evaluate(readControls);
      const checkedNames = layoutShiftingControls.includes(name) ? [name] : Object.keys(controlsBefore);
      const movedNames = checkedNames.filter(
        (controlName) =>
          controlsAfter[controlName]?.containerId === controlsBefore[controlName].containerId &&
          `${controlsAfter[controlName].box}` !== `${controlsBefore[controlName].box}`,
      );
      expect.soft(movedNames, `controls moved by the ${ordinal} press of ${name}`).toEqual([]);

      const namesUnderPointer = Object.keys(controlsAfter).filter((controlName) => {
        const [boxLeft, boxTop, boxWidth, boxHeight] = controlsAfter[controlName].box;
        const containsPoint =
          point[0] > boxLeft &&
          point[0] < boxLeft + boxWidth &&
          point[1] > boxTop &&
          point[1] < boxTop + boxHeight;
        return (
          containsPoint &&
          controlName !== name &&
          controlsAfter[controlName].isEnabled &&
          !allowedUnderPointer.includes(controlName)
        );
      });
      expect
        .soft(namesUnderPointer, `controls under the pointer after the ${ordinal} press of ${name}`)
        .toEqual([]);
    }
    await waitUntilSaved(page);
    await assertGameState(name);
  }
  return controlNames;
}
