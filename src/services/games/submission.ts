import type { GameSelector } from './open-game.ts';

/** A parsed form, with the game that it is for. */
export interface Submission<Form> {
  selector: GameSelector;
  /** The version of the game from which the form was rendered. Without it, the form is never stale. */
  version?: number;
  /** Equal for two posts of the same form, such as a double click. Omitted if the form's moves have their own ids. */
  idempotencyKey?: string;
  form: Form;
}
