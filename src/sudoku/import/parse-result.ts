import type { Grid } from '../grid/grid.ts';

/**
 * The result of parsing one puzzle: its `grid` and first `line`, or an error message (`problem`) and the `line` of
 * the error. Line numbers start at 1. `problem` is shown to players and contains no control characters. `draft`
 * holds the cells that could be parsed, for the player to correct, if the input was close to a 9×9 grid.
 */
export type ParseResult = { line: number; grid: Grid } | { line: number; problem: string; draft?: Grid };
