import { formatCount } from '../../core/english.ts';
import { formatRepeatError } from '../scoring/rules.ts';
import type { Score } from '../scoring/score.ts';
import { MAX_NAME_LENGTH, type Scoreboard } from './scoreboard.ts';

/**
 * One output message of the game. It is structured data so that the site can render it graphically as well as
 * print its text.
 */
export type BullsMessage =
  | ({ kind: 'score'; guess: string } & Score)
  | { kind: 'win'; guess: string; attempts: number; cheats: number }
  /** `digitIndex` is undefined if all four digits were already revealed. */
  | { kind: 'reveal'; digits: string; digitIndex?: number }
  | { kind: 'scoreboard'; results: Scoreboard }
  | { kind: 'repeat'; digit: string }
  | { kind: keyof typeof FIXED_MESSAGES };

/** The text of each message kind that has no parameters. */
const FIXED_MESSAGES = {
  incorrect: 'Incorrect guess or command!',
  goodbye: 'Good bye!',
  barred: 'You are not allowed to enter the top scoreboard.',
  'bad-name': `A name must be 1 to ${MAX_NAME_LENGTH} characters long, with no control characters.`,
  overtaken: 'Better results arrived before your name did, so yours does not enter the scoreboard.',
  'no-help': 'This game is played without help.',
  'no-restart': 'This game is one try, so it cannot be restarted.',
};

/** The lines printed at the start of every game. */
export const WELCOME_LINES = [
  'Welcome to “Bulls and Cows” game. Please try to guess my secret 4-digit number.',
  "Use 'top' to view the top scoreboard, 'restart' to start a new game and 'help' to cheat and 'exit' to quit the game.",
];

/** The prompt for a guess or a command. */
export const GUESS_PROMPT = 'Enter your guess or command:';

/** The prompt for the name of a winner who qualifies for the scoreboard. */
export const NAME_PROMPT = 'Please enter your name for the top scoreboard:';

/** Formats `count` as, for example, `1 guess` or `7 guesses`. */
export const formatGuessCount = (count: number): string => formatCount(count, 'guess', 'guesses');

/** Formats a score as, for example, `1 bull and 2 cows`. */
export const formatScore = ({ bulls, cows }: Score): string =>
  `${formatCount(bulls, 'bull')} and ${formatCount(cows, 'cow')}`;

/**
 * Formats each of `results` as a scoreboard line, split into `before`, `name` and `after` so that a page can
 * wrap the name in its own element.
 */
export const buildScoreboardLineParts = (results: Scoreboard) =>
  results.map(({ name, guesses }, index) => ({
    before: `${index + 1}. `,
    name,
    after: ` --> ${formatGuessCount(guesses)}`,
  }));

/** Returns the exact text of `message`, one string per line. */
export function formatMessageLines(message: BullsMessage): string[] {
  switch (message.kind) {
    case 'score':
      return [`Wrong number! Bulls: ${message.bulls}, Cows: ${message.cows}`];
    case 'win': {
      const cheats = message.cheats ? ` and ${formatCount(message.cheats, 'cheat')}` : '';
      return [
        `Congratulations! You guessed the secret number in ${formatCount(message.attempts, 'attempt')}${cheats}.`,
      ];
    }
    case 'reveal':
      return [`The number looks like ${message.digits}.`];
    case 'scoreboard': {
      const rows = buildScoreboardLineParts(message.results).map(
        ({ before, name, after }) => before + name + after,
      );
      return rows.length ? ['Scoreboard:', ...rows] : ['Top scoreboard is empty.'];
    }
    case 'repeat':
      return [`${formatRepeatError(message.digit)}. No attempt is counted.`];
    default:
      return [FIXED_MESSAGES[message.kind]];
  }
}
