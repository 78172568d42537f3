/** The URL paths of the challenge pages. */

/** The path of the form that creates a challenge. */
export const NEW_CHALLENGE_PATH = '/challenges/new';

/** Returns the path of the page of the challenge that has `code`. */
export const getChallengePath = (code: string): string => `/c/${code}`;
