/**
 * Holds one integer: on the board, the solution's digit for a cell. Import this class under an alias, because
 * its name shadows the global `Number`.
 */
// biome-ignore lint/suspicious/noShadowRestrictedNames: the board's classes have fixed names.
export class Number {
  /** The stored integer, which is 0 until `setNumber` is called. */
  #number = 0;

  /** Returns the stored integer. */
  getNumber(): number {
    return this.#number;
  }

  /** Replaces the stored integer with `number`. */
  setNumber(number: number): void {
    this.#number = number;
  }
}
