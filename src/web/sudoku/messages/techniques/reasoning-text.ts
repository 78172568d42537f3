/**
 * The text of a step's reasoning, which each technique family's file in this directory builds.
 *
 * Every sentence is one whole template, so that it can be translated. Its parameters are only cells, digits, units,
 * counts and lists of them. Where the grammar depends on the data, the data selects among whole sentences.
 */

/** The text of the two stages of an explanation. */
export interface StageTexts {
  /** Says where to look, without revealing the step. For a step, it names the `focusUnits`. */
  where: string;
  /** The reasoning, which names every cell, unit and digit that it depends on. */
  why: string;
}

/** The player-facing text of a step or a mistake. */
export interface ReasoningText extends StageTexts {
  /**
   * An alternative for children, which refers to the board's highlights and has no coordinates. Set only for singles
   * and wrong entries.
   */
  visual?: StageTexts & { result: string };
}
