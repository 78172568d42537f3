import { readConfig } from '../app/config.ts';
import { formatGuessCount } from '../bulls/game/messages.ts';
import { RULES, RULES_NAMES } from '../bulls/scoring/rules.ts';
import { getLocalDay } from '../core/dates.ts';
import { formatCount } from '../core/english.ts';
import { SetupError } from '../core/setup-error.ts';
import { parseChallengeCode } from '../services/challenges/challenge-code.ts';
import { openExistingStorage, type Storage } from '../storage/storage.ts';

/** The largest id of a row in the `scores` table (a signed 32-bit integer). */
const MAX_SCORE_ID = 2 ** 31 - 1;

/** Runs `ninefour scores list`: prints every scoreboard, with the id of each result. */
export const runScoresListCommand = (): Promise<void> =>
  withStorage(async ({ scores }) => {
    for (const rules of RULES_NAMES) {
      const scoreboards = await scores.getScoreboards(rules, getLocalDay(Date.now()));
      for (const [index, scoreboard] of scoreboards.entries()) {
        console.log(
          `${RULES[rules].title} rules, ${index ? 'today' : 'all time'}:${scoreboard.length ? '' : ' empty'}`,
        );
        for (const { id, name, guesses } of scoreboard)
          console.log(`  #${id}\t${formatGuessCount(guesses)}\t${name}`);
      }
    }
  });

/**
 * Runs `ninefour scores remove`. `identifier` is the id of one result (`#12` or `12`), a name whose results are all
 * removed, or the code or URL of a challenge. Throws `SetupError` if nothing matches.
 */
export const runScoresRemoveCommand = (identifier: string): Promise<void> =>
  withStorage(async ({ scores, challenges }) => {
    const name = identifier.trim().normalize();
    const id = Number(/^#?(\d+)$/.exec(name)?.[1]);
    // A player may be named "12", so `12` is tried as a name first. `#12` is tried as an id first.
    const removeByName = () => scores.remove({ name });
    const removeById = async () => (id <= MAX_SCORE_ID ? scores.remove({ id }) : 0);
    const [removePreferred, removeFallback] = name.startsWith('#')
      ? [removeById, removeByName]
      : [removeByName, removeById];
    const removedCount = (await removePreferred()) || (await removeFallback());
    if (removedCount) return console.log(`Removed ${formatCount(removedCount, 'result')}.`);
    if (await challenges.delete(parseChallengeCode(name))) {
      return console.log('Removed the challenge. Its players keep their games.');
    }
    throw new SetupError(
      `No result has the name or number ${JSON.stringify(name)}, and no challenge has that code. "ninefour scores list" shows the results.`,
    );
  });

/** Runs `ninefour scores clear`: removes all results from every scoreboard. */
export const runScoresClearCommand = (): Promise<void> =>
  withStorage(async ({ scores }) =>
    console.log(`Removed ${formatCount(await scores.remove({}), 'result')}.`),
  );

/** Opens the database at `DATABASE_URL`, runs `callback` with it, and closes it. */
async function withStorage(callback: (storage: Storage) => Promise<void>): Promise<void> {
  const storage = await openExistingStorage(readConfig(process.env).databaseUrl);
  try {
    await callback(storage);
  } finally {
    await storage.close();
  }
}
