import type {
  Claim,
  ForcedPlacement,
  ForcingProof,
  Link,
  Premise,
  RectangleShape,
} from '../../sudoku/techniques/model/deduction.ts';
import type { Reasoning } from '../../sudoku/techniques/step.ts';
import { candidateCodec } from './candidate.ts';
import type { Codec } from './codec.ts';
import type { ReasoningV2 } from './schemas.ts';

type LinkV1 = ReasoningV2['links'][number];
type ForcingProofV2 = NonNullable<ReasoningV2['forcing']>;

const claimCodec: Codec<Claim, LinkV1['from']> = {
  encode: (claim) => ({ cells: claim.cells, digit: claim.digit }),
  decode: (stored) => ({ cells: stored.cells, digit: stored.digit }),
};

/** Codec for a link of a chain, in a step or in a diagram. */
export const linkCodec: Codec<Link, LinkV1> = {
  encode: (link) => ({
    from: claimCodec.encode(link.from),
    to: claimCodec.encode(link.to),
    strong: link.strong,
  }),
  decode: (stored) => ({
    from: claimCodec.decode(stored.from),
    to: claimCodec.decode(stored.to),
    strong: stored.strong,
  }),
};

const premiseCodec: Codec<Premise, ReasoningV2['premises'][number]> = {
  encode: (premise) =>
    'cell' in premise ? { cell: premise.cell } : { unit: premise.unit, digit: premise.digit },
  decode: (stored) => ('cell' in stored ? { cell: stored.cell } : { unit: stored.unit, digit: stored.digit }),
};

const forcedPlacementCodec: Codec<ForcedPlacement, ForcingProofV2['placements'][number]> = {
  encode: (placement) => ({
    ...candidateCodec.encode(placement),
    premise: premiseCodec.encode(placement.premise),
  }),
  decode: (stored) => ({ ...candidateCodec.decode(stored), premise: premiseCodec.decode(stored.premise) }),
};

const forcingProofCodec: Codec<ForcingProof, ForcingProofV2> = {
  encode: (proof) => ({
    assumption: candidateCodec.encode(proof.assumption),
    placements: proof.placements.map(forcedPlacementCodec.encode),
    contradiction: premiseCodec.encode(proof.contradiction),
  }),
  decode: (stored) => ({
    assumption: candidateCodec.decode(stored.assumption),
    placements: stored.placements.map(forcedPlacementCodec.decode),
    contradiction: premiseCodec.decode(stored.contradiction),
  }),
};

const rectangleCodec: Codec<RectangleShape, NonNullable<ReasoningV2['rectangle']>> = {
  encode: (rectangle) => ({ type: rectangle.type, pair: rectangle.pair, floor: rectangle.floor }),
  decode: (stored) => ({ type: stored.type, pair: stored.pair, floor: stored.floor }),
};

/** Codec for the step of an open explanation. */
export const reasoningCodec: Codec<Reasoning, ReasoningV2> = {
  encode: (step) => ({
    technique: step.technique,
    placements: step.placements.map(candidateCodec.encode),
    eliminations: step.eliminations.map(candidateCodec.encode),
    focusUnits: step.focusUnits,
    units: step.units,
    cells: step.cells,
    candidates: step.candidates.map(candidateCodec.encode),
    premises: step.premises.map(premiseCodec.encode),
    links: step.links.map(linkCodec.encode),
    forcing: step.forcing && forcingProofCodec.encode(step.forcing),
    rectangle: step.rectangle && rectangleCodec.encode(step.rectangle),
    sets: step.sets,
    fins: step.fins,
  }),
  decode: (stored) => ({
    technique: stored.technique,
    placements: stored.placements.map(candidateCodec.decode),
    eliminations: stored.eliminations.map(candidateCodec.decode),
    focusUnits: stored.focusUnits,
    units: stored.units,
    cells: stored.cells,
    candidates: stored.candidates.map(candidateCodec.decode),
    premises: stored.premises.map(premiseCodec.decode),
    links: stored.links.map(linkCodec.decode),
    forcing: stored.forcing && forcingProofCodec.decode(stored.forcing),
    rectangle: stored.rectangle && rectangleCodec.decode(stored.rectangle),
    sets: stored.sets,
    fins: stored.fins,
  }),
};
