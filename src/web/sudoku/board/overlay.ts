/** Lays out the SVG arrows and tags that `views/sudoku/board/overlay.ejs` renders over a board. */

import { getColumnIndex, getDigitMask, getRowIndex } from '../../../sudoku/grid/grid.ts';
import type { StepDiagram } from '../../../sudoku/techniques/illustration.ts';
import type { Claim, Link } from '../../../sudoku/techniques/model/deduction.ts';

/** The side of a cell. All lengths in this file are in units of the overlay's 900×900 view box. */
const CELL_SIZE = 100;

/** The distance between the centres of adjacent notes. It must match the layout of the CSS class `.notes`. */
const NOTE_SPACING = 31;

/** The distance from either end of an arrow to its candidate's centre, which clears the candidate's circle. */
const ARROW_GAP = 17;

const ARROWHEAD = { length: 15, halfWidth: 7 };

/**
 * The sideways offset of an arrow's Bézier control point: a fraction of the arrow's length, with a minimum.
 * A straight arrow would cross the candidates between its ends.
 */
const ARROW_BEND = { minOffset: 42, lengthFraction: 0.14 };

/** The control point offset of an arrow between adjacent notes of one cell, which have no space between them. */
const ADJACENT_NOTES_BEND = 72;

/** The note positions that a tag may occupy in its cell, in order of preference. Each is identified by its digit. */
const TAG_POSITION_DIGITS = [1, 3, 7, 9, 2, 4, 6, 8, 5];

interface Point {
  x: number;
  y: number;
}

/** The arrow of a strong or weak link. */
interface ArrowView {
  shaftPath: string;
  headPath: string;
  isStrong: boolean;
}

/** The shapes to render over a board. Each path is the `d` attribute of an SVG `path` element. */
export interface OverlayView {
  arrows: ArrowView[];
  /** For each claim about several cells, a line that joins its candidates. */
  groupPaths: string[];
  /** Small labels in cells: the number of a forcing chain's placement, the letter of a set, or F for a fin. */
  tags: (Point & { text: string })[];
  /** The outline of the cell or unit in which a forcing chain reaches a contradiction. */
  contradictionPath: string | null;
}

/** Returns the centre of the note for `digit` in `cell`. */
const getNoteCentre = (cell: number, digit: number): Point => ({
  x: (getColumnIndex(cell) + 0.5) * CELL_SIZE + (((digit - 1) % 3) - 1) * NOTE_SPACING,
  y: (getRowIndex(cell) + 0.5) * CELL_SIZE + (Math.floor((digit - 1) / 3) - 1) * NOTE_SPACING,
});

/** Returns the centre of each candidate of a claim. */
const listClaimPoints = ({ cells, digit }: Claim): Point[] => cells.map((cell) => getNoteCentre(cell, digit));

const getDistance = (a: Point, b: Point): number => Math.hypot(b.x - a.x, b.y - a.y);

/** Returns `origin` moved by `forwardOffset` toward `target`, and by `leftOffset` to the left of that direction. */
function translatePoint(origin: Point, target: Point, forwardOffset: number, leftOffset = 0): Point {
  const length = getDistance(origin, target);
  const [unitX, unitY] = [(target.x - origin.x) / length, (target.y - origin.y) / length];
  return {
    x: origin.x + unitX * forwardOffset + unitY * leftOffset,
    y: origin.y + unitY * forwardOffset - unitX * leftOffset,
  };
}

/** Formats `points` as the integer coordinates of an SVG path command. */
const formatPoints = (...points: Point[]): string =>
  points.map(({ x, y }) => `${Math.round(x)} ${Math.round(y)}`).join(' ');

/**
 * Builds a curved arrow between the closest pair of candidates of a link's two claims. The curve bends toward the
 * centre of the board, so that it stays inside the view box.
 */
function buildArrowView({ from, to, strong }: Link): ArrowView {
  const [[start, end]] = listClaimPoints(from)
    .flatMap((a) => listClaimPoints(to).map((b) => [a, b]))
    .filter(([a, b]) => getDistance(a, b))
    .sort(([a, b], [c, d]) => getDistance(a, b) - getDistance(c, d));
  const length = getDistance(start, end);
  const bendOffset =
    length < 2 * NOTE_SPACING
      ? ADJACENT_NOTES_BEND
      : Math.max(ARROW_BEND.minOffset, length * ARROW_BEND.lengthFraction);
  const boardCentre = getNoteCentre(40, 5);
  const [controlPoint] = [bendOffset, -bendOffset]
    .map((leftOffset) => translatePoint(start, end, length / 2, leftOffset))
    .sort((a, b) => getDistance(a, boardCentre) - getDistance(b, boardCentre));
  const tip = translatePoint(end, controlPoint, ARROW_GAP);
  /** Returns a point on the base of the arrowhead: a corner if `side` is 1 or -1, and the midpoint if it is 0. */
  const getHeadBasePoint = (side: number) =>
    translatePoint(tip, controlPoint, ARROWHEAD.length, side * ARROWHEAD.halfWidth);
  return {
    shaftPath: `M${formatPoints(translatePoint(start, controlPoint, ARROW_GAP))}Q${formatPoints(controlPoint, getHeadBasePoint(0))}`,
    headPath: `M${formatPoints(tip, getHeadBasePoint(1), getHeadBasePoint(-1))}z`,
    isStrong: strong,
  };
}

/** Returns the SVG path of the rectangle around `cells`, which are a single cell or a unit in reading order. */
function formatOutlinePath(cells: readonly number[]): string {
  const [firstCell, lastCell] = [cells[0], cells[cells.length - 1]];
  const [left, top] = [getColumnIndex(firstCell) * CELL_SIZE, getRowIndex(firstCell) * CELL_SIZE];
  return `M${left} ${top}H${(getColumnIndex(lastCell) + 1) * CELL_SIZE}V${(getRowIndex(lastCell) + 1) * CELL_SIZE}H${left}z`;
}

/** Lays out the links and tags of a diagram. Each tag goes in a note position that no candidate of its cell uses. */
export function buildOverlayView({
  illustration,
  links = [],
  forcing,
  sets = [],
  fins = [],
}: StepDiagram): OverlayView {
  const buildTagView = (cell: number, text: string) => {
    const candidateMask = illustration[cell]?.candidateMask ?? 0;
    const positionDigit =
      TAG_POSITION_DIGITS.find((digit) => !(candidateMask & getDigitMask(digit))) ?? TAG_POSITION_DIGITS[0];
    return { ...getNoteCentre(cell, positionDigit), text };
  };
  const groupClaims = links.flatMap(({ from, to }) => [from, to]).filter(({ cells }) => cells.length > 1);
  return {
    arrows: links.map(buildArrowView),
    groupPaths: [...new Set(groupClaims.map((claim) => `M${formatPoints(...listClaimPoints(claim))}`))],
    tags: [
      ...(forcing?.cells ?? []).map((cell, index) => buildTagView(cell, String(index + 1))),
      ...sets.flatMap((cells, index) => cells.map((cell) => buildTagView(cell, 'AB'[index]))),
      ...fins.map((cell) => buildTagView(cell, 'F')),
    ],
    contradictionPath: forcing ? formatOutlinePath(forcing.contradiction) : null,
  };
}
