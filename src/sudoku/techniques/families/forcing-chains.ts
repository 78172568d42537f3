/**
 * The forcing chain, the last technique tried: a candidate is eliminated if assuming it leads, through
 * singles, to a contradiction.
 */

import { ALL_DIGITS_MASK, getDigitMask, UNITS, UNITS_BY_CELL } from '../../grid/grid.ts';
import { type CandidateIndex, listCandidates } from '../model/candidate-index.ts';
import { createDeduction, type Deduction, type ForcingProof } from '../model/deduction.ts';
import type { TechniqueMethod } from '../model/technique-method.ts';
import { refuteCandidate, refuteWithinLimit } from './refutation.ts';
import { TrialPosition } from './trial-position.ts';

/** The number of candidates tested between yields. This many take under a millisecond. */
const TRIALS_BETWEEN_YIELDS = 20;

/** Forcing chain: tests every candidate and yields a deduction for each refuted one, shortest proof first. */
export const forcingChainMethod: TechniqueMethod = {
  *findDeductions(index) {
    const trial = new TrialPosition(index);
    const proofs: ForcingProof[] = [];
    for (const proof of generateProofs(trial)) {
      if (proof) proofs.push(proof);
      else yield;
    }

    // Search for a proof shorter than `minLength`, starting with the candidates whose proofs are shortest.
    let minLength = proofs.sort(compareProofLengths)[0]?.placements.length;
    for (const [proofIndex, { assumption }] of proofs.entries()) {
      while (minLength > 0) {
        yield;
        const shorterProof = refuteWithinLimit(
          trial,
          assumption.cell * 9 + assumption.digit - 1,
          minLength - 1,
        );
        if (!shorterProof) break;
        proofs[proofIndex] = shorterProof;
        minLength = shorterProof.placements.length;
      }
    }
    for (const proof of proofs.sort(compareProofLengths)) yield createForcingDeduction(index, proof);
  },
  *findUnsortedDeductions(index) {
    for (const proof of generateProofs(new TrialPosition(index)))
      yield proof && createForcingDeduction(index, proof);
  },
};

const compareProofLengths = (a: ForcingProof, b: ForcingProof): number =>
  a.placements.length - b.placements.length;

/**
 * Yields a proof for each refutable candidate of `trial`, and `undefined` whenever the caller should yield.
 */
function* generateProofs(trial: TrialPosition): Iterable<ForcingProof | undefined> {
  const irrefutableIds = new Set<number>();
  for (const [candidateIndex, candidateId] of trial.candidateIds.entries()) {
    if (candidateIndex % TRIALS_BETWEEN_YIELDS === 0) yield;
    if (irrefutableIds.has(candidateId)) continue;
    const proof = refuteCandidate(trial, candidateId);
    if (proof) yield proof;
    // These placements cannot be refuted either: their consequences are a subset of those just found
    // consistent.
    else for (const id of trial.placedIds) irrefutableIds.add(id);
  }
}

function createForcingDeduction(index: CandidateIndex, forcing: ForcingProof): Deduction {
  const { assumption, placements, contradiction } = forcing;
  const premises = [...placements.map(({ premise }) => premise), contradiction];
  const premiseCandidates = premises.flatMap((premise) =>
    'unit' in premise
      ? listCandidates(index, UNITS[premise.unit], getDigitMask(premise.digit))
      : listCandidates(index, [premise.cell], ALL_DIGITS_MASK),
  );
  const circled = [assumption, ...placements];
  const cells = circled.map(({ cell }) => cell);
  return createDeduction({
    eliminations: [assumption],
    focusUnits: [UNITS_BY_CELL[assumption.cell][2]],
    units: 'unit' in contradiction ? [contradiction.unit] : [],
    cells: 'cell' in contradiction ? [...cells, contradiction.cell] : cells,
    candidates: premiseCandidates,
    circledCandidates: circled,
    premises,
    forcing,
  });
}
