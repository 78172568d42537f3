import { arePeers, getDigitMask, listDigits, UNITS } from '../../../src/sudoku/grid/grid.ts';
import type { ForcingProof } from '../../../src/sudoku/techniques/model/deduction.ts';
import { clonePosition, placeDigit } from '../../../src/sudoku/techniques/model/position.ts';

const isSameCandidate = (a, b) => a.cell === b.cell && a.digit === b.digit;
const hasCandidate = (position, { cell, digit }) => position.candidates[cell] & getDigitMask(digit);
const listClaimCandidates = ({ cells, digit }) => cells.map((cell) => ({ cell, digit }));

/** Returns the candidates in `position` that a premise covers: those of its `cell`, or of its `digit` in its `unit`. */
export const listPremiseCandidates = (position, { cell, unit, digit }) =>
  unit === undefined
    ? listDigits(position.candidates[cell]).map((digit) => ({ cell, digit }))
    : listClaimCandidates({ cells: UNITS[unit], digit }).filter((candidate) =>
        hasCandidate(position, candidate),
      );

/**
 * Returns whether a link of `step` is valid in `position`. In a weak link, every candidate of `from` must
 * conflict with every candidate of `to`. A strong link's endpoints must cover all candidates of a premise, or
 * all candidates of two digits in an almost locked set.
 */
function isValidLink({ from, to, strong }, step, position) {
  const endpoints = [...listClaimCandidates(from), ...listClaimCandidates(to)];
  const isConflict = (a, b) => (a.digit === b.digit ? arePeers(a.cell, b.cell) : a.cell === b.cell);
  if (!strong)
    return listClaimCandidates(from).every((a) => listClaimCandidates(to).every((b) => isConflict(a, b)));

  const listSetCandidates = (cells) => cells.flatMap((cell) => listPremiseCandidates(position, { cell }));
  const isAlmostLocked = (cells) =>
    new Set(listSetCandidates(cells).map(({ digit }) => digit)).size === cells.length + 1;
  const alternativeLists = step.sets
    ? step.sets
        .filter(isAlmostLocked)
        .map((cells) =>
          listSetCandidates(cells).filter(({ digit }) => [from.digit, to.digit].includes(digit)),
        )
    : step.premises.map((premise) => listPremiseCandidates(position, premise));
  return alternativeLists.some(
    (alternatives) =>
      alternatives.length &&
      alternatives.every((alternative) =>
        endpoints.some((endpoint) => isSameCandidate(endpoint, alternative)),
      ),
  );
}

/**
 * Returns whether a forcing proof is valid from `startPosition`: each placement is the only remaining candidate
 * of its premise when it is applied, and the `contradiction` premise ends unsatisfied with no candidates.
 */
export function isValidProof(
  { assumption: supposed, placements, contradiction }: ForcingProof,
  startPosition,
) {
  const position = clonePosition(startPosition);
  placeDigit(position, supposed.cell, supposed.digit);
  for (const placement of placements) {
    const alternatives = listPremiseCandidates(position, placement.premise);
    if (alternatives.length !== 1 || !isSameCandidate(alternatives[0], placement)) return false;
    placeDigit(position, placement.cell, placement.digit);
  }
  const { cell, unit, digit } = contradiction;
  const isSatisfied =
    unit === undefined
      ? position.digits[cell]
      : UNITS[unit].some((unitCell) => position.digits[unitCell] === digit);
  return !isSatisfied && !listPremiseCandidates(position, contradiction).length;
}

/** Returns one message for each invariant that `step` violates, given its `position` and the puzzle's `solution`. */
export function findStepDefects(step, position, solution) {
  const isCandidate = (candidate) => hasCandidate(position, candidate);
  const matchesSolution = ({ cell, digit }) => solution[cell] === digit;
  const isMarked = (candidate) => step.candidates.some((mark) => isSameCandidate(mark, candidate));

  const changes = [...step.placements, ...step.eliminations];
  const linkedCandidates = step.links.flatMap(({ from, to }) => [
    ...listClaimCandidates(from),
    ...listClaimCandidates(to),
  ]);
  const invariants = {
    'has a placement or an elimination': changes.length > 0,
    'lists each change once':
      new Set(changes.map(({ cell, digit }) => `${cell} ${digit}`)).size === changes.length,
    'places only solution digits': step.placements.every(matchesSolution),
    'eliminates no solution digit': !step.eliminations.some(matchesSolution),
    'lists only candidates of the position': [...changes, ...step.candidates].every(isCandidate),
    'has valid premises':
      step.premises.length > 0 &&
      step.premises.flatMap((premise) => listPremiseCandidates(position, premise)).every(isMarked),
    'links only marked candidates': linkedCandidates.every(isMarked),
    'has valid links': step.links.every((link) => isValidLink(link, step, position)),
    'has a valid forcing proof': !step.forcing || isValidProof(step.forcing, position),
  };
  return Object.keys(invariants)
    .filter((invariant) => !invariants[invariant])
    .map((invariant) => `${step.technique} violates "${invariant}": ${JSON.stringify(step)}`);
}
