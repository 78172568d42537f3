/** The buttons that submit the Bulls and Cows commands `help`, `top`, `restart` and `exit`. */

import { type BullsGame, hasClues } from '../../bulls/game/game.ts';
import type { GamePolicy } from '../../core/game-modes.ts';
import type { ConfirmView } from '../rendering/controls.ts';

/** A button that posts its command immediately, or a button that asks for confirmation first. */
export type CommandButton = { value: string; label: string } | ConfirmView;

const buildConfirmButton = (value: string, label: string, answer: string, question: string): ConfirmView => ({
  icon: null,
  value,
  label,
  answer,
  question,
});

/**
 * Returns the buttons that `policy` allows for `game`, which must be in progress. A button asks for
 * confirmation if its command would count as a cheat, discard clues or end the player's only attempt.
 */
export function buildCommandButtons(game: BullsGame, policy: GamePolicy): CommandButton[] {
  const buildEndGameButton = (value: string, label: string, answer: string, question: string) =>
    hasClues(game) || !policy.allowsNewGame
      ? buildConfirmButton(value, label, answer, question)
      : { value, label };
  const cheatEffect = policy.isScoreboardEligible
    ? 'keeps this game off the scoreboard'
    : 'shows in your result';
  const exitEffect = policy.allowsNewGame ? 'This game ends' : 'This is your one try. It ends';
  return [
    policy.allowsHelp &&
      buildConfirmButton(
        'help',
        'Reveal a digit',
        'Reveal it',
        `Reveal a digit? It counts as a cheat, and ${cheatEffect}.`,
      ),
    policy.isScoreboardEligible && { value: 'top', label: 'Top five' },
    policy.allowsNewGame &&
      buildEndGameButton('restart', 'New game', 'Start again', 'Start a new game? This one ends for good.'),
    buildEndGameButton(
      'exit',
      'Give up',
      'Show the secret',
      `Give up? ${exitEffect} for good, and its secret is shown.`,
    ),
  ].filter((button) => button !== false);
}
