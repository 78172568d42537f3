/** Plays Bulls and Cows through its pages, and provides the reference transcript. */
import { readFileSync } from 'node:fs';

/** The reference transcript of a complete Bulls and Cows session, which contains every message in order. */
export const SESSION_TRANSCRIPT = readFileSync(new URL('bulls-session.txt', import.meta.url), 'utf8');

/**
 * Returns the `createScriptedRandom` options that reproduce `SESSION_TRANSCRIPT`: its four secrets, and choices
 * that make `help` reveal the third digit and then the first.
 */
export const createSessionRandomOptions = () => ({
  secrets: ['7725', '8130', '0347', '2133'],
  reveals: [2, 0],
});

/** Matches a transcript line that has a prompt. Group 1 is the prompt, and group 2 is the player's input. */
export const PROMPT_LINE_PATTERN =
  /^(Enter your guess or command:|Please enter your name for the top scoreboard:) (.*)$/;

/** Submits each of `lines` in order, starting from `startPage` (a page or a promise). Returns the last page. */
export async function enterLines(startPage, ...lines) {
  let page = await startPage;
  for (const input of lines) page = await page.press('guess', { input });
  return page;
}

/** Wins a game in `guessCount` guesses as `player`, by default a new player. Returns the page after the win. */
export function winBullsGame(site, guessCount, player = site.createPlayer()) {
  site.secrets.splice(0, site.secrets.length, '4711');
  return enterLines(player.get('/bulls'), ...Array(guessCount - 1).fill('0000'), '4711');
}

/** Wins in `guessCount` guesses as a new player, and submits `name` to the scoreboard. Returns the next page. */
export const winAndSubmitName = async (site, name, guessCount) =>
  (await winBullsGame(site, guessCount)).press('name', { name });

/** Returns the names on a scoreboard of `page`. `scoreboardIndex` is 0 for all time and 1 for today. */
export const listNamesOnScoreboard = (page, scoreboardIndex = 0) =>
  page.getTexts(`.scoreboards > div:nth-child(${scoreboardIndex + 1}) bdi`);

/** Returns the text of each line of the transcript on `page`. */
export const getTranscriptLines = (page) => page.getTexts('#transcript p');
