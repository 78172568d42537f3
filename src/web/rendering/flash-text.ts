/** The text of every flash message. */

import { formatMessageLines, formatScore } from '../../bulls/game/messages.ts';
import { MAX_GUESSES } from '../../bulls/game/state.ts';
import { formatRepeatError } from '../../bulls/scoring/rules.ts';
import { formatList } from '../../core/english.ts';
import { MAX_PARTICIPANTS } from '../../services/challenges/access.ts';
import type { Flash, FlashMessage } from '../../storage/formats/flash.ts';
import { getPatternLevelError } from '../../sudoku/generator/levels.ts';
import { getCellName } from '../../sudoku/grid/grid.ts';
import { formatPuzzleGrade } from './grade-text.ts';

/** For each kind of message, its text or, if it has parameters, the function that returns its text. */
const TEXTS: { [Message in FlashMessage as Message['kind']]: string | ((message: Message) => string) } = {
  'stale-form': 'That page was out of date, so its button did nothing. This is the game as it stands.',
  'game-over': 'This game is over.',
  'no-previous-game': 'There is no earlier game to go back to.',
  'game-removed': 'The game was removed from Your games.',
  'no-new-game': 'This game is one try, so no other is dealt here.',

  paused: 'The game is paused. Press Resume to go on.',
  'no-help': 'This game allows no help.',
  'no-reopening': 'This game is one try, so it stays given up.',
  'give-up-by-solution': 'To give this game up, press Solution.',
  'nothing-to-reveal': 'There is no empty or wrong cell to reveal.',
  'cells-changed-elsewhere': ({ cells }) =>
    `What you typed in ${formatList(cells.map(getCellName))} was not saved: it changed elsewhere after that page was drawn.`,
  'cells-paused': ({ cells }) =>
    `The game is paused, so what you typed in ${formatList(cells.map(getCellName))} was not saved.`,
  'no-notes-typed': 'Type digits in the cells first, and then press Save as notes.',
  'no-pattern': ({ level }) => getPatternLevelError(level) ?? '',
  'imported-daily': 'This is today’s daily puzzle.',
  'imported-existing': 'You already have this puzzle, so here is your game.',
  'imported-new': ({ grade, hardestTechnique }) =>
    `This puzzle is ${formatPuzzleGrade(grade, hardestTechnique)}.`,
  'stale-exercise': 'That was for another position, so it was not counted.',

  'stale-guess': 'That page was out of date, so your guess was not counted. It is back in the box.',
  'guess-limit': `A game takes at most ${MAX_GUESSES} guesses, and this one has had them. Give up to see its secret.`,
  'name-expected': 'Enter your name for the scoreboard first, or press Skip.',
  'name-not-expected': 'No result is waiting for a name.',
  'invalid-name': formatMessageLines({ kind: 'bad-name' })[0],

  'score-missing': 'Choose how many bulls, and how many cows.',
  'impossible-score': (score) =>
    score.bulls + score.cows > 4
      ? `${formatScore(score)} is impossible: there are only four digits.`
      : `${formatScore(score)} is impossible: with three bulls, the last digit has no other place to be.`,
  'no-guess-to-answer': 'There is no guess to answer.',
  'no-answer-to-undo': 'There is nothing to undo.',
  'no-answer-to-correct': 'There is no answer to correct.',
  'invalid-secret': 'Your number must be four digits.',
  'repeat-in-secret': ({ digit, secret }) => `${formatRepeatError(digit)} in ${secret}.`,

  'challenge-deleted': 'The challenge is deleted. Its players keep their games.',
  'challenge-full': `This challenge is full: the limit is ${MAX_PARTICIPANTS} players.`,
  'participant-removed': ({ number }) => `Player #${number} is removed, and cannot join again.`,
  'participant-restored': ({ number }) => `Player #${number} is back in the table.`,
  'participant-not-found': ({ number }) => `There is no player #${number}.`,

  'signed-in': 'This browser now has your games.',
  'already-signed-in': 'This browser had that key already.',
  'key-replaced': 'This is your new key. The old one no longer works, and every other browser is signed out.',
};

/** Returns the text of `message`. */
export function formatFlashMessage(message: FlashMessage): string {
  const text = TEXTS[message.kind];
  return typeof text === 'string' ? text : text(message as never);
}

/** Returns the text of all the messages of a flash, or null if it has none. */
export const formatFlash = ({ messages = [] }: Flash): string | null =>
  messages.map(formatFlashMessage).join(' ') || null;
