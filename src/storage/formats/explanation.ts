import type { Edit } from '../../sudoku/board/board-state.ts';
import type { Explanation, ExplanationSubject } from '../../sudoku/game/explanation.ts';
import type { CellHighlight, StepDiagram } from '../../sudoku/techniques/illustration.ts';
import { candidateCodec } from './candidate.ts';
import type { Codec } from './codec.ts';
import { linkCodec, reasoningCodec } from './reasoning.ts';
import type { ExplanationV2 } from './schemas.ts';

type DiagramV2 = ExplanationV2['why'];
type CellMap<Value> = Partial<Record<number, Value>>;

/** Returns a copy of `cells` with `convertValue` applied to the value of each cell. */
function mapCells<From, To>(cells: CellMap<From>, convertValue: (value: From) => To): CellMap<To> {
  const converted: CellMap<To> = {};
  for (const cell of Object.keys(cells).map(Number)) converted[cell] = convertValue(cells[cell] as From);
  return converted;
}

const highlightCodec: Codec<CellHighlight, NonNullable<DiagramV2['illustration'][number]>> = {
  encode: (highlight) => ({
    role: highlight.role,
    candidates: highlight.candidateMask,
    key: highlight.keyMask,
    out: highlight.struckMask,
  }),
  decode: (stored) => ({
    role: stored.role,
    candidateMask: stored.candidates,
    keyMask: stored.key,
    struckMask: stored.out,
  }),
};

const forcingCodec: Codec<NonNullable<StepDiagram['forcing']>, NonNullable<DiagramV2['forcing']>> = {
  encode: (forcing) => ({ cells: forcing.cells, contradiction: forcing.contradiction }),
  decode: (stored) => ({ cells: stored.cells, contradiction: stored.contradiction }),
};

const diagramCodec: Codec<StepDiagram, DiagramV2> = {
  encode: (diagram) => ({
    illustration: mapCells(diagram.illustration, highlightCodec.encode),
    links: diagram.links?.map(linkCodec.encode),
    forcing: diagram.forcing && forcingCodec.encode(diagram.forcing),
    sets: diagram.sets,
    fins: diagram.fins,
  }),
  decode: (stored) => ({
    illustration: mapCells(stored.illustration, highlightCodec.decode),
    links: stored.links?.map(linkCodec.decode),
    forcing: stored.forcing && forcingCodec.decode(stored.forcing),
    sets: stored.sets,
    fins: stored.fins,
  }),
};

const editCodec: Codec<Edit, ExplanationV2['edits'][number]> = {
  encode: (edit) => ({ cell: edit.cell, entry: edit.entry, add: edit.add, remove: edit.remove }),
  decode: (stored) => ({ cell: stored.cell, entry: stored.entry, add: stored.add, remove: stored.remove }),
};

const subjectCodec: Codec<ExplanationSubject, ExplanationV2['subject']> = {
  encode(subject) {
    switch (subject.kind) {
      case 'wrong-entry':
        return {
          kind: subject.kind,
          ...candidateCodec.encode(subject),
          conflictingPeer: subject.conflictingPeer,
        };
      case 'wrong-elimination':
        return { kind: subject.kind, ...candidateCodec.encode(subject) };
      case 'step':
        return {
          kind: subject.kind,
          step: reasoningCodec.encode(subject.step),
          wrongNotes: subject.wrongNotes.map(candidateCodec.encode),
        };
    }
  },
  decode(stored) {
    switch (stored.kind) {
      case 'wrong-entry':
        return {
          kind: stored.kind,
          ...candidateCodec.decode(stored),
          conflictingPeer: stored.conflictingPeer,
        };
      case 'wrong-elimination':
        return { kind: stored.kind, ...candidateCodec.decode(stored) };
      case 'step':
        return {
          kind: stored.kind,
          step: reasoningCodec.decode(stored.step),
          wrongNotes: stored.wrongNotes.map(candidateCodec.decode),
        };
    }
  },
};

/** Codec for the open explanation of a Sudoku game. */
export const explanationCodec: Codec<Explanation, ExplanationV2> = {
  encode: (explanation) => ({
    stage: explanation.stage,
    subject: subjectCodec.encode(explanation.subject),
    where: diagramCodec.encode(explanation.where),
    why: diagramCodec.encode(explanation.why),
    hidesNotes: explanation.hidesNotes,
    edits: explanation.edits.map(editCodec.encode),
  }),
  decode: (stored) => ({
    stage: stored.stage,
    subject: subjectCodec.decode(stored.subject),
    where: diagramCodec.decode(stored.where),
    why: diagramCodec.decode(stored.why),
    hidesNotes: stored.hidesNotes,
    edits: stored.edits.map(editCodec.decode),
  }),
};
