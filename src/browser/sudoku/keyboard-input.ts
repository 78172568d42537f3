/** Translates keyboard and text input events into board commands. */

import { parseEntry } from '../../sudoku/board/board-state.ts';

/** The board command that a key press stands for. */
type KeyCommand =
  | { type: 'move'; rowOffset: number; columnOffset: number; extend: boolean }
  | { type: 'digit'; digit: number; asNote: boolean }
  | { type: 'erase' | 'notes' | 'cancel' }
  | { type: 'undo' | 'redo' };

const ARROW_OFFSETS: Record<string, [rowOffset: number, columnOffset: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** The `keyCode` that browsers report for every key that an input method editor (IME) handles. */
const IME_KEY_CODE = 229;

/** Returns the board command for a key `event`, or undefined if the key has none. */
export function parseKeyCommand(event: KeyboardEvent): KeyCommand | undefined {
  const { code, shiftKey } = event;
  const key = event.key.toLowerCase();
  // A key handled by an IME arrives again as an `input` event (see `addTextInputListener`).
  if (event.altKey || event.isComposing || event.keyCode === IME_KEY_CODE) return undefined;
  const hasCommandKey = event.ctrlKey || event.metaKey;
  if (event.key in ARROW_OFFSETS && !code.startsWith('Numpad')) {
    const [rowOffset, columnOffset] = ARROW_OFFSETS[event.key];
    return { type: 'move', rowOffset, columnOffset, extend: shiftKey || hasCommandKey };
  }

  // On a non-Latin keyboard layout, identify the letter by the key's physical position.
  const letter = /^[a-z]$/.test(key) ? key : /^Key(.)$/.exec(code)?.[1].toLowerCase();
  if (hasCommandKey) {
    if (letter === 'z') return { type: shiftKey ? 'redo' : 'undo' };
    return letter === 'y' ? { type: 'redo' } : undefined;
  }

  const isDigitKey = /^\d$/.test(key);
  const [, keyGroup, keyDigit] = /^(Digit|Numpad)(\d)$/.exec(code) ?? [];
  if (isDigitKey || keyGroup) {
    const digit = Number(isDigitKey ? key : keyDigit);
    // For Shift with a numeric keypad digit, Windows clears `shiftKey` and reports a key such as Home or End.
    const isNumpadNote = shiftKey || (!isDigitKey && event.getModifierState('NumLock'));
    // On the top row, AZERTY needs Shift to type a digit, so Shift means a note only if the key types a
    // non-digit.
    const asNote = keyGroup === 'Numpad' ? isNumpadNote : shiftKey && !isDigitKey;
    return digit ? { type: 'digit', digit, asNote } : { type: 'erase' };
  }

  if (key === 'escape') return { type: 'cancel' };
  if (key === 'delete' || key === 'backspace' || key === ' ') return { type: 'erase' };
  return letter === 'n' ? { type: 'notes' } : undefined;
}

/**
 * Listens for text that `parseKeyCommand` does not handle: IME input, paste and dictation. `onInput` receives
 * the digit, 0 for a deletion, or undefined for any other text.
 */
export function addTextInputListener(
  form: HTMLElement,
  onInput: (input: HTMLInputElement, digit?: number) => void,
): void {
  // An IME reports the same text during composition and again on commit, which must count as one digit.
  let composedText: string | undefined;
  form.addEventListener('compositionstart', () => {
    composedText = undefined;
  });
  form.addEventListener('input', (event) => {
    const { data, isComposing } = event as InputEvent;
    const input = event.target as HTMLInputElement;
    const text = parseEntry(data ?? input.value);
    const newText = isComposing ? text.slice(-1) : text;
    const isDigit = text !== composedText && (isComposing ? /^\d$/ : /^\d?$/).test(newText);
    composedText = isComposing ? text : undefined;
    onInput(input, isDigit ? Number(newText) : undefined);
  });
}
