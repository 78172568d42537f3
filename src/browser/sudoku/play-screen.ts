/**
 * Renders the local game's state around the board: the timer, the pause state, the buttons and the messages.
 */

import { formatPlayTime } from '../../sudoku/game/timer.ts';
import type { Editor } from './editor.ts';
import type { LocalGame } from './local-game.ts';
import { removeIllustration, renderNoteRemovals, setAttribute, setText } from './render-board.ts';

/** The Sudoku play screen within the game form. */
export class PlayScreen {
  readonly #form: HTMLElement;
  readonly #game: LocalGame;
  readonly #editor: Editor;
  /** The value of `#phaseKey` at the last render. */
  #renderedPhaseKey: string;
  #wasOver = false;
  /**
   * Whether a cell was tapped since the last button press. If so, the pad is shown even while an explanation
   * is open.
   */
  #isWriting = false;
  /** Whether the keyboard focus was in the form just before the form was last updated. */
  #hadFocus = false;

  constructor(form: HTMLElement, game: LocalGame, editor: Editor) {
    this.#form = form;
    this.#game = game;
    this.#editor = editor;
    this.#renderedPhaseKey = this.#phaseKey;
    form.addEventListener('pointerup', ({ target }) => {
      this.#isWriting ||= editor.selection.getCellIndex(target) >= 0;
      form.classList.toggle('writing', this.#isWriting);
    });
    form.addEventListener('submit', ({ submitter }) => {
      this.#isWriting = false;
      // After Explain or Pause, the next tap on the board is meant to show the pad or the digits again, so it
      // must not enter the held digit.
      if (submitter?.matches('#explain, #pause')) editor.releaseHeldDigit();
      // Remove any server-rendered "paused" notice here, since Pause and Resume do not fetch a new page.
      if (submitter?.matches('#pause')) form.querySelector('#notice')?.remove();
    });
  }

  get #isOver(): boolean {
    return this.#game.status !== 'playing' || this.#game.isSolved;
  }

  /** A key that changes when another game is loaded or the game ends. */
  get #phaseKey(): string {
    return `${this.#game.id} ${this.#game.status} ${this.#game.isSolved}`;
  }

  /** Adjusts the server-rendered `newForm` so that morphing preserves the focus and any open `<details>`. */
  prepareForm(newForm: HTMLElement): void {
    // Count only keyboard focus: after a tap, moving the focus to the board would select a cell that the
    // player never chose.
    this.#hadFocus = this.#form.querySelector(':focus-visible') !== null;
    this.#form.querySelector('#messages')?.scrollTo(0, 0);
    // A focused numeric input would open a phone's virtual keyboard, even if it were numeric only briefly.
    for (const input of newForm.querySelectorAll('.board input')) setAttribute(input, 'inputmode', 'none');
    for (const { parentElement } of this.#form.querySelectorAll('details[open]'))
      newForm.querySelector(`[id="${parentElement?.id}"] > details`)?.setAttribute('open', '');
  }

  /** Renders the game's current state. */
  render(): void {
    const game = this.#game;
    const form = this.#form;
    if (game.isFeedbackCurrent) renderNoteRemovals(form, game.noteRemovals, game.board);
    else this.#removeFeedback();
    if (this.#renderedPhaseKey !== this.#phaseKey) {
      this.#renderedPhaseKey = this.#phaseKey;
      this.#hadFocus ||= form.contains(document.activeElement);
      this.#editor.resetInputState();
      if (this.#wasOver) form.querySelector('#play')?.classList.add('fresh');
    }
    this.#wasOver = this.#isOver;
    this.#editor.render();

    setText(form.querySelector('#timer'), formatPlayTime(game.playTimeMs));
    setAttribute(form.querySelector('#pause'), 'value', game.isPaused ? 'resume' : 'pause');
    form.querySelector('#board')?.classList.toggle('paused', game.isPaused);
    form.querySelector('#undo')?.classList.toggle('idle', !game.canUndo);
    form.querySelector('#redo')?.classList.toggle('idle', !game.canRedo);
    form.classList.toggle('writing', this.#isWriting);
    form.classList.toggle('offline', game.connection === 'offline' && !game.hasPressFailed);
    form.classList.toggle('solved', game.isSolved && game.status !== 'given-up');
    this.#restoreFocus();
  }

  /** Removes the server-rendered feedback and explanation, which no longer apply to the board. */
  #removeFeedback(): void {
    for (const element of this.#form.querySelectorAll('#status > *, #left')) element.remove();
    // Move "Back to my game" to where the server renders it after the first move.
    const backButton = this.#form.querySelector('#messages #back');
    if (backButton) {
      backButton.classList.add('quiet');
      this.#form.querySelector('#links')?.append(backButton);
    }
    removeIllustration(this.#form);
    setText(this.#form.querySelector('#explain span'), 'Explain');
    setAttribute(this.#form.querySelector('#explain'), 'aria-label', 'Explain');
  }

  /**
   * If the focused control was removed or disabled, moves the focus to the board, or to the result of a
   * finished game.
   */
  #restoreFocus(): void {
    const hasLostFocus =
      this.#hadFocus && !this.#form.querySelector(':focus:not(:disabled)') && document.hasFocus();
    this.#hadFocus = false;
    if (!hasLostFocus) return;
    if (this.#isOver) this.#form.querySelector<HTMLElement>('#messages')?.focus({ preventScroll: true });
    else this.#editor.selection.focusCursor();
  }
}
