/**
 * The format of every JSON column, declared apart from the domain types. A schema named V1 is as release 1.1.0 left
 * it, and one named V2 is as migration 0007 leaves it. A key or value here changes only in a migration.
 *
 * Only tests run these schemas: validation would slow every request and could reject a saved game. Import this
 * file with `import type`, so that commands which open the database do not load zod.
 */

import { z } from 'zod';

const IntegerArray = z.array(z.int());
const StringArray = z.array(z.string());
/** Returns the schema of an object that maps some cell indexes to values of the schema `value`. */
const createCellMapSchema = <Value extends z.ZodType>(value: Value) =>
  z.partialRecord(z.int().min(0).max(80), value);

const SudokuHelp = z.enum(['check', 'hint', 'explain', 'rewind', 'solution']);
const ChallengeHelpCounts = z.partialRecord(z.enum([...SudokuHelp.options, 'cheat']), z.int());
const Grade = z.enum(['beginner', 'easy', 'medium', 'hard', 'expert', 'extreme', 'beyond']);
const Rules = z.enum(['standard', 'traditional']);
const Technique = z.enum([
  'full-house',
  'hidden-single',
  'naked-single',
  'pointing',
  'claiming',
  'naked-pair',
  'hidden-pair',
  'naked-triple',
  'hidden-triple',
  'naked-quad',
  'hidden-quad',
  'x-wing',
  'xy-wing',
  'swordfish',
  'xyz-wing',
  'jellyfish',
  'skyscraper',
  'two-string-kite',
  'turbot-fish',
  'empty-rectangle',
  'w-wing',
  'unique-rectangle',
  'hidden-rectangle',
  'bug-plus-one',
  'finned-x-wing',
  'sashimi-x-wing',
  'finned-swordfish',
  'sashimi-swordfish',
  'finned-jellyfish',
  'sashimi-jellyfish',
  'x-chain',
  'xy-chain',
  'alternating-chain',
  'grouped-chain',
  'als-xz',
  'forcing-chain',
]);

/** `dailies.content` and `challenges.setup` where `kind` is `sudoku`. */
export const SudokuSetupV1 = z.strictObject({
  puzzle: z.string(),
  solution: z.string(),
  grade: Grade,
  pattern: z.enum(['diamond', 'cross', 'target', 'hourglass', 'sun']).optional(),
});
export type SudokuSetupV1 = z.infer<typeof SudokuSetupV1>;

/** A (cell, digit) pair. */
export const CandidateV1 = z.strictObject({ cell: z.int(), digit: z.int() });
export type CandidateV1 = z.infer<typeof CandidateV1>;

/** The change that Apply made, in a `report`. */
export const ConclusionV2 = z.discriminatedUnion('kind', [
  CandidateV1.extend({ kind: z.enum(['place', 'restore-note']) }),
  z.strictObject({ kind: z.literal('eliminate'), candidates: z.array(CandidateV1) }),
  z.strictObject({ kind: z.literal('clear'), cell: z.int() }),
]);
export type ConclusionV2 = z.infer<typeof ConclusionV2>;

/** The `report` of a Sudoku state. */
export const StatusMessageV2 = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('checked'), wrongCount: z.int(), emptyCount: z.int() }),
  CandidateV1.extend({ kind: z.literal('hint') }),
  z.strictObject({ kind: z.literal('applied'), conclusion: ConclusionV2 }),
  z.strictObject({ kind: z.literal('rewound'), moveCount: z.int() }),
  z.strictObject({
    kind: z.enum(['nothing-to-undo', 'nothing-to-redo', 'no-mistake', 'mistakes-cleared', 'no-step']),
  }),
]);
export type StatusMessageV2 = z.infer<typeof StatusMessageV2>;

const Claim = z.strictObject({ cells: IntegerArray, digit: z.int() });

const Link = z.strictObject({ from: Claim, to: Claim, strong: z.boolean() });
const Premise = z.union([
  z.strictObject({ cell: z.int() }),
  z.strictObject({ unit: z.int(), digit: z.int() }),
]);

/** The step that an `explanation` explains. */
export const ReasoningV2 = z.strictObject({
  technique: Technique,
  placements: z.array(CandidateV1),
  eliminations: z.array(CandidateV1),
  focusUnits: IntegerArray,
  units: IntegerArray,
  cells: IntegerArray,
  candidates: z.array(CandidateV1),
  premises: z.array(Premise),
  links: z.array(Link),
  forcing: z
    .strictObject({
      assumption: CandidateV1,
      placements: z.array(CandidateV1.extend({ premise: Premise })),
      contradiction: Premise,
    })
    .optional(),
  rectangle: z
    .strictObject({ type: z.literal([1, 2, 3, 4, 6, 'hidden']), pair: IntegerArray, floor: IntegerArray })
    .optional(),
  sets: z.array(IntegerArray).optional(),
  fins: IntegerArray.optional(),
});
export type ReasoningV2 = z.infer<typeof ReasoningV2>;

const Diagram = z.strictObject({
  illustration: createCellMapSchema(
    z.strictObject({
      role: z.enum(['area', 'pattern', 'target']).optional(),
      candidates: z.int(),
      key: z.int(),
      out: z.int(),
    }),
  ),
  links: z.array(Link).optional(),
  forcing: z.strictObject({ cells: IntegerArray, contradiction: IntegerArray.readonly() }).optional(),
  sets: z.array(IntegerArray).optional(),
  fins: IntegerArray.optional(),
});

/** The `explanation` of a Sudoku state. */
export const ExplanationV2 = z.strictObject({
  stage: z.enum(['where', 'why']),
  subject: z.discriminatedUnion('kind', [
    CandidateV1.extend({ kind: z.literal('wrong-entry'), conflictingPeer: z.int().optional() }),
    CandidateV1.extend({ kind: z.literal('wrong-elimination') }),
    z.strictObject({ kind: z.literal('step'), step: ReasoningV2, wrongNotes: z.array(CandidateV1) }),
  ]),
  where: Diagram,
  why: Diagram,
  hidesNotes: z.boolean().optional(),
  edits: z.array(
    z.strictObject({
      cell: z.int(),
      entry: z.string().optional(),
      add: z.int().optional(),
      remove: z.int().optional(),
    }),
  ),
});
export type ExplanationV2 = z.infer<typeof ExplanationV2>;

/** `games.state` where `kind` is `sudoku`. */
export const SudokuStateV2 = SudokuSetupV1.extend({
  status: z.enum(['playing', 'won', 'given-up']),
  board: z.strictObject({
    /** The text of each cell, separated by spaces. */
    entries: z.string(),
    notes: IntegerArray,
    struck: IntegerArray,
    /** One character for each cell: none, given, hint, solution, correct or wrong. */
    marks: z.string().regex(/^[.ghscw]*$/),
  }),
  /** Each patch is followed by two spaces. */
  undo: z.string(),
  redo: z.string(),
  moves: z.int(),
  help: z.partialRecord(SudokuHelp, z.int()),
  log: z.string().optional(),
  timer: z.strictObject({
    elapsed: z.number(),
    estimated: z.number().optional(),
    since: z.number().nullable(),
    paused: z.literal(true).optional(),
    race: z.literal(true).optional(),
    began: z.number().optional(),
  }),
  report: StatusMessageV2.optional(),
  ruledOut: createCellMapSchema(z.int()).optional(),
  explanation: ExplanationV2.optional(),
});
export type SudokuStateV2 = z.infer<typeof SudokuStateV2>;

/** `dailies.content` and `challenges.setup` where `kind` is `bulls`. */
export const BullsSetupV1 = z.strictObject({ rules: Rules, secret: z.string() });
export type BullsSetupV1 = z.infer<typeof BullsSetupV1>;

/** One message of a reply in a Bulls and Cows state. */
export const MessageV1 = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('score'), guess: z.string(), bulls: z.int(), cows: z.int() }),
  z.strictObject({ kind: z.literal('win'), guess: z.string(), attempts: z.int(), cheats: z.int() }),
  z.strictObject({ kind: z.literal('reveal'), digits: z.string(), place: z.int().optional() }),
  z.strictObject({
    kind: z.literal('scoreboard'),
    results: z.array(
      z.strictObject({ id: z.int().optional(), name: z.string(), guesses: z.int(), wonAt: z.number() }),
    ),
  }),
  z.strictObject({ kind: z.literal('repeat'), digit: z.string() }),
  z.strictObject({
    kind: z.enum(['incorrect', 'goodbye', 'barred', 'bad-name', 'overtaken', 'no-help', 'no-restart']),
  }),
]);
export type MessageV1 = z.infer<typeof MessageV1>;

/** `games.state` where `kind` is `bulls`. */
export const BullsStateV1 = z.strictObject({
  game: BullsSetupV1.extend({
    attempts: z.int(),
    revealed: IntegerArray,
    status: z.enum(['playing', 'naming', 'won', 'restarted', 'exited']),
    wonAt: z.number().optional(),
  }),
  exchanges: z.array(
    z.strictObject({ line: z.string(), reply: z.array(MessageV1), naming: z.literal(true).optional() }),
  ),
  pad: z.array(z.enum(['open', 'out', 'in'])),
});
export type BullsStateV1 = z.infer<typeof BullsStateV1>;

/** `games.state` where `kind` is `computer`. */
export const ComputerStateV1 = z.strictObject({
  rules: Rules,
  answers: z.array(z.strictObject({ bulls: z.int(), cows: z.int() })),
  secret: z.string().optional(),
  ended: z.literal(true).optional(),
});
export type ComputerStateV1 = z.infer<typeof ComputerStateV1>;

/** One message of a flash. `web/rendering/flash-text.ts` has the text of each kind. */
export const FlashMessageV2 = z.discriminatedUnion('kind', [
  z.strictObject({
    kind: z.enum([
      // Any game.
      'stale-form',
      'game-over',
      'no-previous-game',
      'no-new-game',
      'game-removed',
      // Sudoku.
      'paused',
      'no-help',
      'no-reopening',
      'give-up-by-solution',
      'nothing-to-reveal',
      'no-notes-typed',
      'imported-daily',
      'imported-existing',
      'stale-exercise',
      // Bulls and Cows.
      'stale-guess',
      'guess-limit',
      'name-expected',
      'name-not-expected',
      'invalid-name',
      // The computer's game.
      'score-missing',
      'no-guess-to-answer',
      'no-answer-to-undo',
      'no-answer-to-correct',
      'invalid-secret',
      // Challenges.
      'challenge-deleted',
      'challenge-full',
      // Players.
      'signed-in',
      'already-signed-in',
      'key-replaced',
    ]),
  }),
  z.strictObject({ kind: z.literal('cells-changed-elsewhere'), cells: IntegerArray }),
  z.strictObject({ kind: z.literal('cells-paused'), cells: IntegerArray }),
  z.strictObject({ kind: z.literal('no-pattern'), level: Grade.exclude(['extreme', 'beyond']) }),
  z.strictObject({ kind: z.literal('imported-new'), grade: Grade, hardestTechnique: Technique.optional() }),
  z.strictObject({ kind: z.literal('impossible-score'), bulls: z.int(), cows: z.int() }),
  z.strictObject({ kind: z.literal('repeat-in-secret'), digit: z.string(), secret: z.string() }),
  z.strictObject({
    kind: z.enum(['participant-removed', 'participant-restored', 'participant-not-found']),
    number: z.int(),
  }),
]);
export type FlashMessageV2 = z.infer<typeof FlashMessageV2>;

/** The `flash` of a session or of a form's idempotency record. */
export const FlashV2 = z.strictObject({
  messages: z.array(FlashMessageV2).optional(),
  draft: z.string().optional(),
});
export type FlashV2 = z.infer<typeof FlashV2>;

/** `games.idempotency`: a game's idempotency records. */
export const IdempotencyRecordsV2 = z.strictObject({
  keys: z.string().optional(),
  responses: z
    .array(
      z.strictObject({ key: z.string(), redirectPath: z.string().optional(), flash: FlashV2.optional() }),
    )
    .optional(),
  moveIds: StringArray.optional(),
});
export type IdempotencyRecordsV2 = z.infer<typeof IdempotencyRecordsV2>;

/** `games.progress` of a challenge game. Any other game has `{}` in that column. */
export const ProgressV1 = z.strictObject({
  done: z.int(),
  outOf: z.int().nullable(),
  help: ChallengeHelpCounts,
});
export type ProgressV1 = z.infer<typeof ProgressV1>;

/** `challenges.result_to_beat`: the owner's result, which the participants try to beat. */
export const WinResultV2 = z.strictObject({
  result: z.int(),
  withoutPauses: z.int().optional(),
  help: ChallengeHelpCounts,
});
export type WinResultV2 = z.infer<typeof WinResultV2>;

/** `practice.exercise`: a player's current exercise for one technique. */
export const ExerciseV1 = z.strictObject({
  number: z.int(),
  digits: z.string(),
  candidates: IntegerArray,
  solution: z.string(),
  counted: z.boolean().optional(),
  answer: CandidateV1.optional(),
  finishedAt: z.number().optional(),
});
export type ExerciseV1 = z.infer<typeof ExerciseV1>;

/** `sessions.data`: a session's state. */
export const SessionV1 = z.strictObject({
  seen: z.int().optional(),
  flash: FlashV2.optional(),
  clashes: z.enum(['on', 'off']).optional(),
});
export type SessionV1 = z.infer<typeof SessionV1>;
