/** Drives Chromium, Firefox and WebKit through one WebDriver client. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Builder, By } from 'selenium-webdriver';
import { afterAll, beforeAll, expect, vi } from 'vitest';
import { findFreePort } from '../../support/ports.ts';

/** The viewport of a 375×667 phone, which excludes the browser's toolbars. */
const PHONE_VIEWPORT = { width: 375, height: 553 };

/** Each engine's WebDriver executable, its session capabilities, and a function that sets a phone-sized viewport. */
const ENGINES = {
  Chromium: {
    driverCommand: 'chromedriver',
    capabilities: {
      browserName: 'chrome',
      'goog:chromeOptions': {
        args: [
          '--headless',
          '--disable-background-networking',
          '--disable-component-update',
          ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
        ],
        mobileEmulation: { deviceMetrics: { ...PHONE_VIEWPORT, touch: false } },
      },
    },
    resizeToPhone() {},
  },
  Firefox: {
    driverCommand: 'geckodriver',
    capabilities: { browserName: 'firefox', 'moz:firefoxOptions': { args: ['--headless'] } },
    // Firefox allows only a pop-up window to be as narrow as a phone.
    async resizeToPhone(driver) {
      await driver.executeScript(
        `open('about:blank', 'phone', 'width=${PHONE_VIEWPORT.width},height=${PHONE_VIEWPORT.height}')`,
      );
      await driver.switchTo().window((await driver.getAllWindowHandles()).at(-1));
    },
  },
  WebKit: {
    driverCommand: 'WebKitWebDriver',
    capabilities: { browserName: 'MiniBrowser' },
    async resizeToPhone(driver) {
      const toolbarHeight = await driver.executeScript('return outerHeight - innerHeight');
      await driver
        .manage()
        .window()
        .setRect({ width: PHONE_VIEWPORT.width, height: PHONE_VIEWPORT.height + toolbarHeight });
    },
  },
};

/** The names of the browser engines, for `describe.each`. */
export const ENGINE_NAMES = Object.keys(ENGINES);

/**
 * Creates a temporary configuration directory, and returns its path. The directory's GTK stylesheet shrinks the
 * toolbar, which would otherwise keep WebKit's window wider than a phone.
 */
function createGtkConfigDirectory() {
  const configDirectory = mkdtempSync(join(tmpdir(), 'ninefour-'));
  mkdirSync(join(configDirectory, 'gtk-3.0'));
  writeFileSync(join(configDirectory, 'gtk-3.0', 'gtk.css'), '* { min-width: 0; padding: 0; margin: 0; }');
  return configDirectory;
}

/**
 * Registers hooks that start and stop the engine `name` for the enclosing `describe`. Returns functions that drive
 * the engine's single tab.
 */
export function setUpEngine(name) {
  const engine = ENGINES[name];
  let driver;
  let driverProcess;
  let configDirectory;
  beforeAll(async () => {
    const port = await findFreePort();
    const url = `http://127.0.0.1:${port}`;
    configDirectory = createGtkConfigDirectory();
    driverProcess = spawn(engine.driverCommand, [`--port=${port}`], {
      stdio: 'ignore',
      env: { ...process.env, XDG_CONFIG_HOME: configDirectory },
    });
    await once(driverProcess, 'spawn');
    await vi.waitFor(() => fetch(`${url}/status`), 30_000);
    driver = await new Builder().usingServer(url).withCapabilities(engine.capabilities).build();
    await engine.resizeToPhone(driver);
  });
  afterAll(async () => {
    await driver?.quit();
    driverProcess.kill();
    rmSync(configDirectory, { recursive: true, force: true });
  });

  const runScript = (script, ...args) => driver.executeScript(script, ...args);
  /**
   * Returns a polling assertion on `property` of the first element that matches `selector`. No matcher passes while
   * no element matches.
   */
  const pollProperty = (selector, property) =>
    expect.poll(() =>
      runScript(
        (cssSelector, key) => {
          const element = document.querySelector(cssSelector);
          if (!element) throw new Error(`No element matches "${cssSelector}" on ${location.href}.`);
          return element[key];
        },
        selector,
        property,
      ),
    );
  return {
    runScript,
    loadUrl: (url) => driver.get(url),
    goBack: () => driver.navigate().back(),
    typeKeys: (...keys) =>
      driver
        .actions()
        .sendKeys(...keys)
        .perform(),
    getDriver: () => driver,
    /**
     * Waits until the control that matches `selector` exists and accepts pointer events, then clicks it. A newly
     * rendered control ignores pointer events briefly.
     */
    async clickControl(selector) {
      const isReady = (control) => getComputedStyle(control).pointerEvents !== 'none';
      const control = await vi.waitUntil(async () => {
        const [element] = await driver.findElements(By.css(selector));
        return element && (await runScript(isReady, element)) && element;
      }, 15_000);
      await control.click();
    },
    /** Returns a polling assertion on the result of calling `script` with `args` in the browser. */
    pollScript: (script, ...args) => expect.poll(() => runScript(script, ...args)),
    pollText: (selector) => pollProperty(selector, 'textContent'),
    pollInputValue: (inputName) => pollProperty(`[name=${inputName}]`, 'value'),
  };
}
