/** A client that views a Sudoku game and posts moves, as the client script or as a form. Checks every response. */
import assert from 'node:assert/strict';
import { CELLS, getCellName } from '../../src/sudoku/grid/grid.ts';
import { getInputValue, HttpClient } from './http-client.ts';

/** A player who cycles through the first 30 empty cells, and enters a different digit on each visit to a cell. */
export class SudokuPlayer extends HttpClient {
  #gameId = '';
  #playerTag = '';
  #version = 0;
  #moveCount = 0;
  #cellValues: string[] = [];
  #editableCells: number[] = [];
  readonly #startTime = performance.now();

  /** Gets `path`, or posts `fields` to it, and reads the game id, version and board from the resulting page. */
  async loadGame(path = '/sudoku', fields?: Record<string, string>): Promise<this> {
    const html = await this.fetchPage(path, 'r9c9', fields);
    this.#gameId = getInputValue(html, 'game');
    this.#playerTag = /data-player="([\w-]*)"/.exec(html)?.[1] ?? '';
    this.#version = Number(getInputValue(html, 'version'));
    this.#cellValues = CELLS.map((cell) => getInputValue(html, getCellName(cell)));
    this.#editableCells = CELLS.filter((cell) => !this.#cellValues[cell]).slice(0, 30);
    return this;
  }

  /** Presses New Puzzle, and loads the new game. */
  async startNewPuzzle(): Promise<this> {
    await this.fetchPage('/sudoku', 'r9c9', { action: 'new' });
    return this.loadGame();
  }

  /** Gets the page of the current game, and returns its HTML. */
  viewGame(): Promise<string> {
    return this.fetchPage('/sudoku', 'name="r9c9"');
  }

  /** Posts one entry as the client script does, and checks that the game's version increased by one. */
  async postBackgroundMove(): Promise<void> {
    const change = this.#applyNextLocalChange();
    const id = `visit-${String(this.#moveCount).padStart(6, '0')}`;
    const time = Math.round(performance.now() - this.#startTime);
    const { headers } = await this.sendRequest('/sudoku', {
      game: this.#gameId,
      player: this.#playerTag,
      version: `${this.#version++}`,
      moves: JSON.stringify([{ id, changes: [change], time }]),
      time: `${time}`,
      reply: 'quiet',
    });
    assert.equal(headers['game-version'], `${this.#version}`);
  }

  /** Posts one entry as Save does with JavaScript disabled: sends the whole form, then gets the redirect's page. */
  async postFormMove(): Promise<void> {
    const renderedEntries = this.#editableCells
      .flatMap((cell) => (this.#cellValues[cell] ? `${cell}%3A${this.#cellValues[cell]}` : []))
      .join('+');
    const { cell, entry } = this.#applyNextLocalChange();
    const cellFields = CELLS.map((formCell) => `${getCellName(formCell)}=${this.#cellValues[formCell]}`).join(
      '&',
    );
    const form = `player=${this.#playerTag}&game=${this.#gameId}&version=${this.#version++}&drawn=${renderedEntries}&visible=on&${cellFields}&action=save`;
    await this.fetchPage('/sudoku', `name="${getCellName(cell)}" value="${entry}"`, form);
  }

  /** Changes the digit in the next editable cell of the local board, and returns the change in the wire format. */
  #applyNextLocalChange() {
    const cell = this.#editableCells[this.#moveCount++ % this.#editableCells.length];
    const previousEntry = this.#cellValues[cell];
    this.#cellValues[cell] = String(((Number(previousEntry) || cell) % 9) + 1);
    return { cell, was: previousEntry, entry: this.#cellValues[cell] };
  }
}
