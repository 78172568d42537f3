import { getStepConclusion } from '../../../sudoku/game/explanation.ts';
import type { TechniqueId } from '../../../sudoku/techniques/catalogue.ts';
import type { Reasoning } from '../../../sudoku/techniques/step.ts';
import { describeConclusion } from './conclusion.ts';
import { describeAlsXz } from './techniques/almost-locked-sets.ts';
import { describeBugPlusOne } from './techniques/bivalue-universal-grave.ts';
import { describeChain, describeEmptyRectangle } from './techniques/chains.ts';
import { describeFinnedFish, describeFish } from './techniques/fish.ts';
import { describeForcingChain } from './techniques/forcing-chains.ts';
import { describeLockedCandidates } from './techniques/locked-candidates.ts';
import type { ReasoningText } from './techniques/reasoning-text.ts';
import { describeRectangle } from './techniques/rectangles.ts';
import { describeFullHouse, describeHiddenSingle, describeNakedSingle } from './techniques/singles.ts';
import { describeHiddenSubset, describeNakedSubset } from './techniques/subsets.ts';
import { describeWing } from './techniques/wings.ts';

/** The text of an explanation. Explain reveals `where`, and then `why` with `result`. */
export interface ExplanationText extends ReasoningText {
  /** The instruction to the player, such as which digit to place or which candidates to remove. */
  result: string;
}

/** The function that words the steps of each technique. */
const REASONING_FORMATTERS: Record<TechniqueId, (reasoning: Reasoning) => ReasoningText> = {
  'full-house': describeFullHouse,
  'hidden-single': describeHiddenSingle,
  'naked-single': describeNakedSingle,
  pointing: describeLockedCandidates,
  claiming: describeLockedCandidates,
  'naked-pair': describeNakedSubset,
  'hidden-pair': describeHiddenSubset,
  'naked-triple': describeNakedSubset,
  'hidden-triple': describeHiddenSubset,
  'naked-quad': describeNakedSubset,
  'hidden-quad': describeHiddenSubset,
  'x-wing': describeFish,
  'xy-wing': describeWing,
  swordfish: describeFish,
  'xyz-wing': describeWing,
  jellyfish: describeFish,
  skyscraper: describeChain,
  'two-string-kite': describeChain,
  'turbot-fish': describeChain,
  'empty-rectangle': describeEmptyRectangle,
  'w-wing': describeChain,
  'unique-rectangle': describeRectangle,
  'hidden-rectangle': describeRectangle,
  'bug-plus-one': describeBugPlusOne,
  'finned-x-wing': describeFinnedFish,
  'sashimi-x-wing': describeFinnedFish,
  'finned-swordfish': describeFinnedFish,
  'sashimi-swordfish': describeFinnedFish,
  'finned-jellyfish': describeFinnedFish,
  'sashimi-jellyfish': describeFinnedFish,
  'x-chain': describeChain,
  'xy-chain': describeChain,
  'alternating-chain': describeChain,
  'grouped-chain': describeChain,
  'als-xz': describeAlsXz,
  'forcing-chain': describeForcingChain,
};

/** Returns the text that explains `step`. */
export const describeStep = (step: Reasoning): ExplanationText => ({
  ...REASONING_FORMATTERS[step.technique](step),
  result: describeConclusion(getStepConclusion(step)),
});
