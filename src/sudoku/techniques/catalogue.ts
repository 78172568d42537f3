import { alsXzMethod } from './families/almost-locked-sets.ts';
import { bugPlusOneMethod } from './families/bivalue-universal-grave.ts';
import { createFixedShapeChainMethod, createVariableLengthChainMethod } from './families/chains.ts';
import { emptyRectangleMethod } from './families/empty-rectangle.ts';
import { createFinnedFishMethod } from './families/finned-fish.ts';
import { createFishMethod } from './families/fish.ts';
import { forcingChainMethod } from './families/forcing-chains.ts';
import { getGroupGraph, LINK_TYPE } from './families/link-graph.ts';
import { claimingMethod, pointingMethod } from './families/locked-candidates.ts';
import { hiddenRectangleMethod, uniqueRectangleMethod } from './families/rectangles.ts';
import { fullHouseMethod, hiddenSingleMethod, nakedSingleMethod } from './families/singles.ts';
import { createHiddenSubsetMethod, createNakedSubsetMethod } from './families/subsets.ts';
import { createWingMethod } from './families/wings.ts';
import type { TechniqueMethod } from './model/technique-method.ts';

/** The difficulty grades of techniques, easiest first. */
export const TECHNIQUE_GRADES = ['easy', 'medium', 'hard', 'expert', 'extreme'] as const;

/** A technique's difficulty, which is also the grade of a puzzle whose hardest step uses that technique. */
export type TechniqueGrade = (typeof TECHNIQUE_GRADES)[number];

/** A catalogue entry: a technique's grade, implementation and example. */
interface Technique {
  grade: TechniqueGrade;
  method: TechniqueMethod;
  /** The lesson's position, in which the technique is the simplest step, in the format of `position-text.ts`. */
  example: string;
}

/**
 * All techniques, simplest first, keyed by the id that appears in URLs. The grader, the generators, Explain and
 * the lessons all read this catalogue. A new entry does not compile until it has a name, a lesson and step text.
 */
export const TECHNIQUES = {
  'full-house': {
    grade: 'easy',
    method: fullHouseMethod,
    example: '14...7693........4....6...1438256917.1....268...19843...6...17...1.23.46.846..352',
  },
  'hidden-single': {
    grade: 'easy',
    method: hiddenSingleMethod,
    example: '1..875.3.3..614...6742935817.3.2..199....7.63...3.9.75..7...3.823..5.1.7...73....',
  },
  'naked-single': {
    grade: 'easy',
    method: nakedSingleMethod,
    example: '.873..4566..5482.74......8.8...746..7948......16...874.6..2..48.7.48..6..486397..',
  },
  pointing: {
    grade: 'medium',
    method: pointingMethod,
    example: '536871..441892563729743618582.1..7..74.682..1.6.7..8.268231.5.9.5.2.....37.5.....',
  },
  claiming: {
    grade: 'medium',
    method: claimingMethod,
    example: '..9548326235.1.9..846932157.8312..6.4518632796.2.5.....27.8169...8.9.7.2..427....',
  },
  'naked-pair': {
    grade: 'medium',
    method: createNakedSubsetMethod(2),
    example: '6125974837893641..435..29...9.24571..57.3.2.424..7..3..7462....92.75.641.6.4.93..',
  },
  'hidden-pair': {
    grade: 'medium',
    method: createHiddenSubsetMethod(2),
    example: '72...198685..2941719....325.89.1.57.541.8.69..72..584193.1..26441...273.26..4.15.',
  },
  'naked-triple': {
    grade: 'medium',
    method: createNakedSubsetMethod(3),
    example: '41.78953.75..1...9839265741178.9...3924.3..7.365.7...4..3.47.....1.5.4.7547921368',
  },
  'hidden-triple': {
    grade: 'medium',
    method: createHiddenSubsetMethod(3),
    example: '9.7.64.321.2......3...2..7.7245863198..2394575394178264...5...367..4..812..6.....',
  },
  'naked-quad': {
    grade: 'medium',
    method: createNakedSubsetMethod(4),
    example: '..71689232963547181839276459.56.......87..3....24.......4.71...7.1.39.6.8.92461.7',
  },
  'hidden-quad': {
    grade: 'medium',
    method: createHiddenSubsetMethod(4),
    example: '1672584934356912..892...156316...52.9.4......7.8.....4.41.3..6..795.4....831..74.',
  },
  'x-wing': {
    grade: 'hard',
    method: createFishMethod(2),
    example: '1..4397.2423576198.9.182.34.41.95..39..36...13..21498..3.94..1..74.51329.19.23...',
  },
  'xy-wing': {
    grade: 'hard',
    method: createWingMethod(2),
    example: '...5..628.6.7..541..5.6.3975.614387.1..687.5.847925136...316.8565..79213..125..6.',
  },
  swordfish: {
    grade: 'hard',
    method: createFishMethod(3),
    example: '...826....98135.2.261749583..45932.8..2687...8..412.7..432.18..52.378.4.18.9.4..2',
  },
  'xyz-wing': {
    grade: 'hard',
    method: createWingMethod(3),
    example: '.914.7..3...1.64.9465329178549861732.8.97.51....53.89..74295.81...74...5.5261..47',
  },
  jellyfish: {
    grade: 'hard',
    method: createFishMethod(4),
    example: '7.68.1..9...5.7.16.51649.8.614.78..258.16.....73.54168135.968.....71.6.5.67.85..1',
  },
  skyscraper: {
    grade: 'expert',
    method: createFixedShapeChainMethod(
      [LINK_TYPE.row, LINK_TYPE.column, LINK_TYPE.row],
      [LINK_TYPE.column, LINK_TYPE.row, LINK_TYPE.column],
    ),
    example: '156.2.934749.5.82.382.94.7.93847516226.9.17...71..2.9..9351.2.781.2...59.2...9.1.',
  },
  'two-string-kite': {
    grade: 'expert',
    method: createFixedShapeChainMethod([LINK_TYPE.row, LINK_TYPE.box, LINK_TYPE.column]),
    example: '....59786.57.2.9439.6.73125.7.34.659.93.85274..579.831....67.1.....38.6776.51439.',
  },
  'turbot-fish': {
    grade: 'expert',
    method: createFixedShapeChainMethod([LINK_TYPE.unit, LINK_TYPE.unit, LINK_TYPE.unit]),
    example: '8.27.496..64...87....68.41.54982613768....294.234..5864...6532.296348751...2.764.',
  },
  'empty-rectangle': {
    grade: 'expert',
    method: emptyRectangleMethod,
    example: '396581247..7924.3.2.4673...94.267....7.498...6283154794..8327..73.146.5.86.7593.4 8y',
  },
  'w-wing': {
    grade: 'expert',
    method: createFixedShapeChainMethod([
      LINK_TYPE.cell,
      LINK_TYPE.unit,
      LINK_TYPE.unit,
      LINK_TYPE.unit,
      LINK_TYPE.cell,
    ]),
    example: '5641...977.94.6.522..5974..973245.8.6..371924142869.7.82..5374.4.7......39.7.42..',
  },
  'unique-rectangle': {
    grade: 'expert',
    method: uniqueRectangleMethod,
    example: '..6.84325....23..7432765918....96.7.6...31.9.591472836.6.2.978..4.6182532.83.7..9',
  },
  'hidden-rectangle': {
    grade: 'expert',
    method: hiddenRectangleMethod,
    example: '.7.86.14.189254.3.64.17.5...3.9..87.267385914.9.7..3.5.1..9825.92.517....5..32.91 gg',
  },
  'bug-plus-one': {
    grade: 'expert',
    method: bugPlusOneMethod,
    example: '317542698298361745654789132.76.3.9.18.1.9..7...917....785914263962853417143627859',
  },
  'finned-x-wing': {
    grade: 'expert',
    method: createFinnedFishMethod(2, 'finned'),
    example: '3.8...96....23.4....4..6..3.1..8...4..93..21....1...8..3.6.7.4....42.7..47......5',
  },
  'sashimi-x-wing': {
    grade: 'expert',
    method: createFinnedFishMethod(2, 'sashimi'),
    example: '69..74.38872.31.493.49.8...749..28631283964..563487..2..68.37.448.7.932..37.45.8. 6d6m',
  },
  'finned-swordfish': {
    grade: 'expert',
    method: createFinnedFishMethod(3, 'finned'),
    example: '192376584453....677...5.23.8..7...5...4.8..7..7.9.1843...2.749.64..3.72..27...31. 5g5y8w94b5',
  },
  'sashimi-swordfish': {
    grade: 'expert',
    method: createFinnedFishMethod(3, 'sashimi'),
    example: '169.5.784534187296728964531675.1984..8.7.6.599..5.8..789.6754...564.1978..789...5 d0ji',
  },
  'finned-jellyfish': {
    grade: 'expert',
    method: createFinnedFishMethod(4, 'finned'),
    example:
      '83..4.9164963.15.85..8963.43..68..9.7.8.59.63269.13.856839.4.5.1.4.6.8399..13864. 0s4s8xf6g4h6ij',
  },
  'sashimi-jellyfish': {
    grade: 'expert',
    method: createFinnedFishMethod(4, 'sashimi'),
    example:
      '5.912......2...1..31847.2.91258.94..734.129.8986.47.122.37.48918.7..1.2..91283... 1w2534353d3e4244454b4c8n8tg5gmgwhdhvhwjvjw',
  },
  'x-chain': {
    grade: 'expert',
    method: createVariableLengthChainMethod(LINK_TYPE.unit, LINK_TYPE.unit),
    example: '..18....4..4...8.5..8.47....4..1.9878934761521.798.64331.2547.87....84214827.153. 181a3h3j4vge',
  },
  'xy-chain': {
    grade: 'expert',
    method: createVariableLengthChainMethod(LINK_TYPE.cell, LINK_TYPE.unit),
    example: '..63.1.25..54...3...759.8.4..9..8.76873.654.26.1..7.58..8724...762819543194653287',
  },
  'alternating-chain': {
    grade: 'expert',
    method: createVariableLengthChainMethod(LINK_TYPE.any, LINK_TYPE.any),
    example: '.7.86.14.189254.3.64.17.5...3.9..87.267385914.9.7..3.5.1..9825.92.517....5..32.91 ggil',
  },
  'grouped-chain': {
    grade: 'expert',
    method: createVariableLengthChainMethod(LINK_TYPE.any, LINK_TYPE.any, getGroupGraph),
    example: '7.9..2..36.....4.......9.5.8651.73..4...85..7..73.45..172.....6..6.7.2.55..2.6...',
  },
  'als-xz': {
    grade: 'expert',
    method: alsXzMethod,
    example:
      '8.659.327.53762.98..7.38.56.35.8.2.16..2139.5....5.6835...7.8.4....4.512..18257.9 4i4l4r4u6u9cbcbhblbqewg8',
  },
  'forcing-chain': {
    grade: 'extreme',
    method: forcingChainMethod,
    example: '.5.7..632...5467.96972.3..4...3.18.55..4..3.1.3.8..4679..1...787..62.9.3..59...46 0p2yi0',
  },
} satisfies Record<string, Technique>;

/** The identifier of a technique in URLs and in stored steps. */
export type TechniqueId = keyof typeof TECHNIQUES;

/** The ids of all techniques, simplest first. */
export const TECHNIQUE_IDS = Object.keys(TECHNIQUES) as TechniqueId[];
