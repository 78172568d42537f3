import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

/** Launches the first Chromium executable on the PATH with the command-line `args`. Throws if there is none. */
export function launchChromium(args: string[] = []) {
  const executablePath = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((directory) =>
      ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(directory, name)),
    )
    .find(existsSync);
  if (!executablePath)
    throw new Error('No chromium, chromium-browser or google-chrome executable is on the PATH.');
  return chromium.launch({ executablePath, args });
}
