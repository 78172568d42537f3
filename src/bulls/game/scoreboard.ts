/** A win without cheats, with the fields by which a scoreboard ranks it. */
interface Win {
  guesses: number;
  /** The timestamp of the winning guess. The earlier win ranks higher in a tie. */
  wonAt: number;
}

/** A win with the player's name. */
export interface ScoreboardResult extends Win {
  name: string;
}

/** The top results, ordered by fewest guesses and then by earliest win. */
export type Scoreboard = readonly ScoreboardResult[];

/** The maximum number of results on a scoreboard. */
export const SCOREBOARD_SIZE = 5;

/** The maximum length of a name, in grapheme clusters (user-perceived characters). */
export const MAX_NAME_LENGTH = 30;

/**
 * The maximum length of a name in UTF-16 code units. A grapheme cluster can hold any number of combining
 * marks, so `MAX_NAME_LENGTH` does not bound the stored size.
 */
const MAX_NAME_CODE_UNITS = 400;

/**
 * Returns the index at which a win would be inserted in `scoreboard`: after the results with fewer guesses,
 * and after earlier results with the same number.
 */
const getRankIndex = (scoreboard: Scoreboard, { guesses, wonAt }: Win) =>
  scoreboard.filter(
    (result) => result.guesses < guesses || (result.guesses === guesses && result.wonAt <= wonAt),
  ).length;

/** Returns whether `win` ranks within the top `SCOREBOARD_SIZE` results of `scoreboard`. */
export const qualifiesForScoreboard = (scoreboard: Scoreboard, win: Win): boolean =>
  getRankIndex(scoreboard, win) < SCOREBOARD_SIZE;

/** Returns a copy of `scoreboard` with `result` inserted at its rank, truncated to `SCOREBOARD_SIZE`. */
export const insertResult = (scoreboard: Scoreboard, result: ScoreboardResult): Scoreboard =>
  scoreboard.toSpliced(getRankIndex(scoreboard, result), 0, result).slice(0, SCOREBOARD_SIZE);

/**
 * Returns `text` trimmed and Unicode-normalized, or undefined if it is too long, has no visible character or
 * contains a control character.
 */
export function parseName(text: string): string | undefined {
  const name = text.trim().normalize();
  // Besides C0 and C1 controls, reject line and paragraph separators, and the bidirectional controls that
  // could reverse the text after the name.
  const hasControl = /[\p{Cc}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/u.test(name);
  const isVisible = /[^\p{Default_Ignorable_Code_Point}\s]/u.test(name);
  if (hasControl || !isVisible || name.length > MAX_NAME_CODE_UNITS) return undefined;
  return [...new Intl.Segmenter().segment(name)].length <= MAX_NAME_LENGTH ? name : undefined;
}
