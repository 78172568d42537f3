/** Tracks the cells of a board that are selected by pointer, focus or arrow keys. */

import { getColumnIndex, getRowIndex } from '../../sudoku/grid/grid.ts';

/**
 * A drag selects a cell only within this distance of its centre, in cell widths. A tap that drifts over a
 * grid line therefore selects one cell, and a diagonal drag skips the cells on either side.
 */
const DRAG_HIT_RADIUS = 0.4;

/**
 * The number of points interpolated between two `pointermove` events, which a fast drag reports far apart.
 */
const DRAG_STEP_COUNT = 18;

/** A position on the board, measured in cells from the top left corner. */
type Point = [row: number, column: number];

/** The callbacks that a selection notifies. */
interface SelectionListener {
  /** Called when the selection changes. */
  onChange(): void;
  /** Called when a tap or a drag on the board ends, after its cells have been selected. */
  onPointerSelect?(): void;
}

/** Returns the 81 cell inputs of the board in `root`, indexed by cell. */
export const listCellInputs = (root: ParentNode): HTMLInputElement[] => [
  ...root.querySelectorAll<HTMLInputElement>('.board input'),
];

/** The selected cells of the board in a form. */
export class CellSelection {
  /** The selected cells. */
  readonly cells = new Set<number>();
  /** The most recently selected cell. It has the focus, and the arrow keys move from it. */
  cursor = 0;

  readonly #form: HTMLElement;
  readonly #listener: SelectionListener;
  /** The last pointer position during a tap or drag on the board; otherwise undefined. */
  #pointerPosition: Point | undefined;

  constructor(form: HTMLElement, listener: SelectionListener) {
    this.#form = form;
    this.#listener = listener;
    form.addEventListener('focusin', ({ target }) => {
      const cell = this.getCellIndex(target);
      if (cell >= 0 && !this.cells.has(cell)) this.selectCell(cell);
    });
    form.addEventListener('pointerdown', (event) => this.#onPointerDown(event));
    form.addEventListener('pointermove', (event) => this.#onPointerMove(event));
    document.addEventListener('pointerup', (event) => this.#onPointerUp(event));
    form.addEventListener('pointercancel', () => {
      this.#pointerPosition = undefined;
    });
    // Prevent the browser from selecting or dragging the text in a cell.
    form.addEventListener(
      'mousedown',
      (event) => this.getCellIndex(event.target) >= 0 && event.preventDefault(),
    );

    // The player may have focused a cell before the client script loaded.
    const focusedCell = this.getCellIndex(document.activeElement);
    if (focusedCell >= 0) {
      this.cursor = focusedCell;
      this.cells.add(focusedCell);
    }
  }

  /** Returns the cell whose input is `element`, or -1 if `element` is not a cell input. */
  getCellIndex(element: EventTarget | null): number {
    return listCellInputs(this.#form).indexOf(element as HTMLInputElement);
  }

  /** Selects and focuses `cell`. Keeps the other selected cells only if `extend` is true. */
  selectCell(cell: number, extend = false): void {
    if (!extend) this.cells.clear();
    this.cells.add(cell);
    this.cursor = cell;
    this.focusCursor();
    this.#listener.onChange();
  }

  /** Moves the cursor by `rowOffset` and `columnOffset`, clamped to the board, and selects that cell. */
  moveCursor(rowOffset: number, columnOffset: number, extend: boolean): void {
    const clampIndex = (index: number) => Math.min(Math.max(index, 0), 8);
    this.selectCell(
      clampIndex(getRowIndex(this.cursor) + rowOffset) * 9 +
        clampIndex(getColumnIndex(this.cursor) + columnOffset),
      extend,
    );
  }

  /** Deselects all cells, and removes the focus from the board. */
  deselectAll(): void {
    this.cells.clear();
    listCellInputs(this.#form)[this.cursor].blur();
    this.#listener.onChange();
  }

  /** Focuses the cursor's cell without scrolling. */
  focusCursor(): void {
    listCellInputs(this.#form)[this.cursor].focus({ preventScroll: true });
  }

  #onPointerDown(event: PointerEvent): void {
    const cell = this.getCellIndex(event.target);
    if (cell < 0 || event.button || !event.isPrimary) return;
    const extend = event.shiftKey || event.ctrlKey || event.metaKey;
    // Clicking a selected cell with a modifier key removes it from a multi-cell selection.
    if (extend && this.cells.size > 1 && this.cells.delete(cell)) {
      this.selectCell([...this.cells].at(-1) as number, true);
      return;
    }
    this.#pointerPosition = this.#toBoardPoint(event);
    this.selectCell(cell, extend);
  }

  #onPointerMove(event: PointerEvent): void {
    if (!this.#pointerPosition || !event.isPrimary) return;
    const [from, to] = [this.#pointerPosition, this.#toBoardPoint(event)];
    this.#pointerPosition = to;
    for (let step = 1; step <= DRAG_STEP_COUNT; step++) {
      const point = from.map((start, axis) => start + ((to[axis] - start) * step) / DRAG_STEP_COUNT);
      const cell = Math.floor(point[0]) * 9 + Math.floor(point[1]);
      const isNearCellCentre = point.every(
        (coordinate) =>
          coordinate > 0 && coordinate < 9 && Math.abs((coordinate % 1) - 0.5) < DRAG_HIT_RADIUS,
      );
      if (isNearCellCentre && !this.cells.has(cell)) this.selectCell(cell, true);
    }
  }

  #onPointerUp({ target }: PointerEvent): void {
    if (this.#pointerPosition) this.#listener.onPointerSelect?.();
    // A tap outside the board and the controls clears the selection.
    else if (!(target as Element).closest('.board, #pad, .tools, button, a, label, summary'))
      this.deselectAll();
    this.#pointerPosition = undefined;
  }

  #toBoardPoint({ clientX, clientY }: PointerEvent): Point {
    const { top, left, height, width } = (
      this.#form.querySelector('.board') as Element
    ).getBoundingClientRect();
    return [((clientY - top) * 9) / height, ((clientX - left) * 9) / width];
  }
}
