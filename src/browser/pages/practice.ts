/**
 * The client script of the practice page. The form's radio buttons work without it; the script lets one tap
 * choose both a cell and a digit, and adds keyboard shortcuts.
 */

import { CELL_NAMES } from '../../sudoku/grid/grid.ts';

/**
 * The cell offsets of the up and down arrows. The browser already moves left and right between radio buttons.
 */
const VERTICAL_CELL_OFFSETS: Partial<Record<string, number>> = { ArrowUp: -9, ArrowDown: 9 };

const findRadioButton = (name: string, value: string) =>
  document.querySelector<HTMLInputElement>(`[name=${name}][value="${value}"]`);

for (const input of document.querySelectorAll<HTMLInputElement>('[name=cell]')) {
  // A candidate is much smaller than a fingertip, so a tap anywhere in a cell chooses the nearest candidate.
  input.addEventListener('pointerup', ({ offsetX, offsetY }) => {
    const [x, y] = [(offsetX / input.offsetWidth) * 3 - 0.5, (offsetY / input.offsetHeight) * 3 - 0.5];
    const getDistance = (digit: number) => Math.hypot(((digit - 1) % 3) - x, Math.floor((digit - 1) / 3) - y);
    const [nearestDigit] = [...(input.dataset.candidates ?? '')]
      .map(Number)
      .sort((a, b) => getDistance(a) - getDistance(b));
    findRadioButton('digit', String(nearestDigit))?.click();
  });

  input.addEventListener('keydown', (event) => {
    const cellOffset = VERTICAL_CELL_OFFSETS[event.key];
    if (!cellOffset) return;
    event.preventDefault();
    let cell = CELL_NAMES.indexOf(input.value) + cellOffset;
    while (CELL_NAMES[cell] && !findRadioButton('cell', CELL_NAMES[cell])) cell += cellOffset;
    findRadioButton('cell', CELL_NAMES[cell])?.focus();
    findRadioButton('cell', CELL_NAMES[cell])?.click();
  });
}

document.addEventListener('keydown', ({ key, ctrlKey, metaKey, altKey }) => {
  if (/^[1-9]$/.test(key) && !(ctrlKey || metaKey || altKey)) findRadioButton('digit', key)?.click();
});
