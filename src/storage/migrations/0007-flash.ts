/** Converts the flashes of release 1.1.0, which held English text, to typed messages. */

import { sql } from 'kysely';
import type { Migration } from './migration.ts';

/** A flash as release 1.1.0 stored it. */
export interface OldFlash {
  text?: string;
  draft?: string;
}

/** The kind of each message that has no parameters, by a phrase that only its text contains. */
const KINDS_BY_PHRASE = {
  'so its button did nothing': 'stale-form',
  'This game is over': 'game-over',
  'no earlier game': 'no-previous-game',
  'no other is dealt': 'no-new-game',
  'The game is paused': 'paused',
  'allows no help': 'no-help',
  'it stays given up': 'no-reopening',
  'press Solution': 'give-up-by-solution',
  'cell to reveal': 'nothing-to-reveal',
  'today’s daily puzzle': 'imported-daily',
  'already have this puzzle': 'imported-existing',
  'for another position': 'stale-exercise',
  'your guess was not counted': 'stale-guess',
  'A game takes at most': 'guess-limit',
  'Enter your name': 'name-expected',
  'waiting for a name': 'name-not-expected',
  'A name must be': 'invalid-name',
  'Choose how many bulls': 'score-missing',
  'no guess to answer': 'no-guess-to-answer',
  'nothing to undo': 'no-answer-to-undo',
  'no answer to correct': 'no-answer-to-correct',
  'must be four digits': 'invalid-secret',
  'The challenge is deleted': 'challenge-deleted',
  'This challenge is full': 'challenge-full',
  'now has your games': 'signed-in',
  'had that key already': 'already-signed-in',
  'This is your new key': 'key-replaced',
};

/** The patterns of the messages that have parameters, each with the function that builds its typed message. */
const PARSERS: [RegExp, (...groups: string[]) => object][] = [
  [
    /What you typed in (.*) was not saved/,
    (cellList) => ({
      kind: 'cells-changed-elsewhere',
      cells: [...cellList.matchAll(/r(\d)c(\d)/g)].map(
        ([, row, column]) => Number(row) * 9 + Number(column) - 10,
      ),
    }),
  ],
  [/(\w+) puzzles are Classic only/, (title) => ({ kind: 'no-pattern', level: title.toLowerCase() })],
  [
    /(\d) bulls? and (\d) cows? is impossible/,
    (bulls, cows) => ({ kind: 'impossible-score', bulls: Number(bulls), cows: Number(cows) }),
  ],
  [/(\d) repeats in (\d+)/, (digit, secret) => ({ kind: 'repeat-in-secret', digit, secret })],
  [/#(\d+) is removed/, (number) => ({ kind: 'participant-removed', number: Number(number) })],
  [/#(\d+) is back/, (number) => ({ kind: 'participant-restored', number: Number(number) })],
  [/no player #(\d+)/, (number) => ({ kind: 'participant-not-found', number: Number(number) })],
];

/**
 * Returns the typed form of a flash. The one message that is dropped is the grade of a puzzle that has just been
 * imported, which the game's page shows anyway.
 */
export function convertFlash({ text = '', draft }: OldFlash): object {
  const messages = [
    ...Object.entries(KINDS_BY_PHRASE).flatMap(([phrase, kind]) => (text.includes(phrase) ? { kind } : [])),
    ...PARSERS.flatMap(([pattern, buildMessage]) => {
      const match = pattern.exec(text);
      return match ? buildMessage(...match.slice(1)) : [];
    }),
  ];
  return { messages: messages.length ? messages : undefined, draft };
}

/** Converts the flashes in sessions. A session holds one only until its next page view, so there are few. */
export const convertSessionFlashes: Migration = async (queries) => {
  const { rows } = await sql<{ id: string; data: string }>`select id, data from sessions
    where data like '%"flash":%'`.execute(queries);
  for (const { id, data } of rows) {
    const { flash, ...session } = JSON.parse(data);
    const convertedData = JSON.stringify({ ...session, flash: convertFlash(flash) });
    await sql`update sessions set data = ${convertedData} where id = ${id}`.execute(queries);
  }
};
