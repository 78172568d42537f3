/**
 * Converts an open explanation of release 1.0.0 or 1.1.0, which stored text, to one that stores its subject.
 *
 * The released text names every cell, unit and digit of the reasoning in a fixed order for each technique family, and
 * the diagram circles the pattern's candidates. Together they give every field that a step's text is built from. A
 * field that the family's text does not use, such as the premises of a subset, is left empty or incomplete.
 */

import {
  type Candidate,
  parseCells,
  parseEliminations,
  parseNumbers,
  parseUnits,
  splitSentences,
} from './0007-sudoku-text.ts';

/** One stage of a released explanation. Its other keys belong to the diagram, and are copied unchanged. */
interface ReleasedStage {
  text: string;
  visual?: string;
  illustration: Record<string, { key: number }>;
  links?: object[];
  sets?: number[][];
  fins?: number[];
}

/** An explanation as releases 1.0.0 and 1.1.0 stored it. Its other keys are copied unchanged. */
export interface ReleasedExplanation {
  /** Undefined if the explanation is about a mistake. */
  technique?: string;
  where: ReleasedStage;
  why: ReleasedStage;
  result: string;
  visualResult?: string;
  edits: { cell: number; add?: number; remove?: number }[];
}

/** Matches the sentence that a release appended to the reasoning, about the player's notes. */
const NOTES_SENTENCE = / (Your note|Some of your notes|This builds on what your notes).*/;

/** Returns `explanation` with a typed `subject` in place of its text. */
export function convertExplanation(explanation: ReleasedExplanation): object {
  const { technique, where, why, result, visualResult, ...unchangedFields } = explanation;
  return {
    ...unchangedFields,
    subject: technique ? parseStepSubject(technique, explanation) : parseMistake(explanation),
    where: removeText(where),
    why: removeText(why),
  };
}

const removeText = ({ text, visual, ...diagram }: ReleasedStage): object => diagram;

/** Returns a candidate of `cell` for each digit in `digitMask`. */
const listCandidates = (cell: number, digitMask: number): Candidate[] =>
  [1, 2, 3, 4, 5, 6, 7, 8, 9]
    .filter((digit) => digitMask & (1 << (digit - 1)))
    .map((digit) => ({ cell, digit }));

function parseMistake({ why, result }: ReleasedExplanation): object {
  const [cell, conflictingPeer] = parseCells(why.text);
  const [digit] = parseNumbers(why.text);
  if (result.startsWith('Note')) return { kind: 'wrong-elimination', cell, digit };
  return {
    kind: 'wrong-entry',
    cell,
    digit: why.text.startsWith('Only a digit') ? 0 : digit,
    conflictingPeer,
  };
}

function parseStepSubject(technique: string, { where, why, result, edits }: ReleasedExplanation): object {
  const text = why.text.replace(NOTES_SENTENCE, '');
  const placements = result.startsWith('Place') ? [parseCandidate(result)] : [];
  const eliminations = parseEliminations(result);
  const step = {
    technique,
    placements,
    eliminations,
    focusUnits: parseUnits(where.text),
    units: parseUnits(text),
    cells: parseCells(text),
    candidates: Object.entries(why.illustration).flatMap(([cell, { key }]) =>
      listCandidates(Number(cell), key),
    ),
    premises: [],
    links: why.links ?? [],
    sets: why.sets,
    fins: why.fins,
  };
  // Release 1.1.0 removes the wrong notes along with the eliminations. Release 1.0.0, whose edits have `add`,
  // rewrites a cell's notes and does not report wrong ones.
  const wrongNotes = edits
    .flatMap(({ cell, add, remove = 0 }) => (add === undefined ? listCandidates(cell, remove) : []))
    .filter((note) => !eliminations.some(({ cell, digit }) => cell === note.cell && digit === note.digit));
  return { kind: 'step', step: { ...step, ...parseFamilyFields(technique, text, placements) }, wrongNotes };
}

/** Returns the fields of a step that cannot be read from its reasoning `text` in the same way for every technique. */
function parseFamilyFields(technique: string, text: string, placements: Candidate[]): object {
  const sentences = splitSentences(text);
  if (technique === 'hidden-single')
    return { cells: [...new Set([placements[0].cell, ...parseCells(text)])] };
  if (/(x-wing|swordfish|jellyfish)$/.test(technique))
    return { units: parseUnits(sentences[0]), cells: parseCells(sentences[0]) };
  if (/^xyz?-wing$/.test(technique)) {
    // The sentence `So … must be Z` has the pincers in their original order.
    return { cells: parseCells(`${sentences[0]} ${sentences[3]}`) };
  }
  if (technique === 'forcing-chain') return { forcing: parseForcingProof(sentences) };
  if (/^(unique|hidden)-rectangle$/.test(technique)) return parseRectangle(sentences);
  return text.startsWith('If ') ? parseChain(sentences) : {};
}

/** Returns the first cell and the first digit that `text` names. */
const parseCandidate = (text: string): Candidate => ({
  cell: parseCells(text)[0],
  digit: parseNumbers(text)[0],
});

/** Returns the premise that `clause` names: its first digit in its unit or, if it names no unit, its first cell. */
function parsePremise(clause: string): object {
  const [unit] = parseUnits(clause);
  const { cell, digit } = parseCandidate(clause);
  return unit === undefined ? { cell } : { unit, digit };
}

/** Parses the sentences of a chain. Each but the closing ones states a strong link as `…, then …` or `…, so …`. */
function parseChain(sentences: string[]): object {
  const strongLinks = sentences
    .filter((sentence) => /^(If|That rules out) /.test(sentence))
    .map((sentence) => {
      const [cause, effect] = sentence.split(/, (?:then|so) /);
      const from = { cells: parseCells(cause), digit: parseNumbers(cause)[0] };
      const isWithinCell = effect.startsWith('that cell');
      const to = { cells: isWithinCell ? from.cells : parseCells(effect), digit: parseNumbers(effect)[0] };
      return { from, to, premise: parsePremise(isWithinCell ? cause : effect) };
    });
  const claims = strongLinks.flatMap(({ from, to }) => [from, to]);
  return {
    links: claims.slice(1).map((to, index) => ({ from: claims[index], to, strong: index % 2 === 0 })),
    premises: strongLinks.map(({ premise }) => premise),
  };
}

/** Parses `Suppose that (1) …. Then (2) …; (3) …. That leaves …, so ….`, whose second sentence may be absent. */
function parseForcingProof(sentences: string[]): object {
  const [assumption, ...placements] = sentences
    .slice(0, -1)
    .join(' ')
    .split(/\(\d+\)/)
    .slice(1);
  const [contradiction] = sentences[sentences.length - 1].split(', so ');
  return {
    assumption: parseCandidate(assumption),
    placements: placements.map((clause) => ({ ...parseCandidate(clause), premise: parsePremise(clause) })),
    contradiction: parsePremise(contradiction),
  };
}

/** Parses the sentences of a rectangle: its corners and pair, then the reason that identifies its type. */
function parseRectangle([opening, , ...laterSentences]: string[]): object {
  const corners = parseCells(opening);
  const [reason, consequence = ''] = laterSentences.filter((sentence) => !sentence.startsWith('The danger'));
  const excludeCorners = (cells: number[]) => corners.filter((corner) => !cells.includes(corner));
  const createFields = (type: number | string, floor: number[], subsetCells: number[] = []) => ({
    cells: [...corners, ...subsetCells],
    rectangle: { type, pair: parseNumbers(opening), floor },
  });
  // For types 1 to 4, `reason` names the roof cells. For the others, `consequence` ends with the floor cells.
  const floor = excludeCorners(parseCells(reason));
  if (reason.startsWith('Three of')) return createFields(1, floor);
  if (reason.startsWith('The only way')) return createFields(2, floor);
  if (reason.startsWith('So ')) return createFields(3, floor, parseCells(consequence));
  if (reason.startsWith('Two of')) return createFields(4, floor);
  const namedCells = parseCells(consequence);
  return consequence.includes('both would be')
    ? createFields(6, namedCells.slice(-2))
    : createFields('hidden', namedCells.slice(-1));
}
