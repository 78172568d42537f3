/**
 * The marks on the scratch pad, where the player tracks digits. The client script imports this module too.
 */

/** The player's mark on a digit: undecided (`open`), not in the secret (`out`) or in the secret (`in`). */
export type PadMark = 'open' | 'out' | 'in';

/** Maps a digit's current mark to its mark after the player presses the digit. */
export const NEXT_PAD_MARK: Record<PadMark, PadMark> = { open: 'out', out: 'in', in: 'open' };
