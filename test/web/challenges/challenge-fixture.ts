import { createChallengeAs, joinChallengeAs } from '../../support/challenges.ts';
import { openSite } from '../../support/site.ts';
import { SAMPLE_PUZZLE } from '../../support/sudoku.ts';

/** The sample puzzle with the correct digit added as a given in r1c1. */
export const PUZZLE_WITH_EXTRA_GIVEN = `1${SAMPLE_PUZZLE.slice(1)}`;

/** The form fields of a Bulls and Cows challenge whose owner chooses the secret. */
export const BULLS_FIELDS = { kind: 'bulls', secret: '4711' };

/**
 * Starts a site and creates a challenge from `fields`. `page` is the owner's view of the challenge, and
 * `joinAs` joins it as a new player.
 */
export async function openChallenge(fields = { puzzle: SAMPLE_PUZZLE }) {
  const site = await openSite();
  const page = await createChallengeAs(site.createPlayer(), fields);
  const joinAs = (name) => joinChallengeAs(site.createPlayer(), page, name);
  return { site, page, joinAs, visitorPage: await site.createPlayer().get(page.path) };
}
