/** The game modes and their policies: every rule that distinguishes a daily or a challenge from an ordinary game. */

/** The actions that a game mode allows, and where its wins are recorded. */
export interface ModePolicy {
  /** Whether the player can replace the game with a new one. If false, the puzzle is stored and allows one attempt. */
  allowsNewGame: boolean;
  /** Whether the player can resume the game after revealing the answer with the Solution button. */
  allowsReopening: boolean;
  /** Whether a win is eligible for a public scoreboard. */
  isScoreboardEligible: boolean;
  /** Whether a win counts in the player's own statistics. */
  countsInStatistics: boolean;
  /** Whether the game appears in a challenge's standings. Such a game is a race against the server's clock. */
  isChallenge: boolean;
}

const ORDINARY_POLICY: ModePolicy = {
  allowsNewGame: true,
  allowsReopening: true,
  isScoreboardEligible: true,
  countsInStatistics: true,
  isChallenge: false,
};
const SINGLE_ATTEMPT_POLICY: ModePolicy = {
  ...ORDINARY_POLICY,
  allowsNewGame: false,
  allowsReopening: false,
  isScoreboardEligible: false,
};

/** The policy of each game mode. */
export const MODE_POLICIES = {
  ordinary: ORDINARY_POLICY,
  pattern: ORDINARY_POLICY,
  daily: SINGLE_ATTEMPT_POLICY,
  challenge: { ...SINGLE_ATTEMPT_POLICY, isChallenge: true },
  /** When two players who both attempted a daily or a challenge are merged, the attempt that does not count. */
  duplicate: { ...SINGLE_ATTEMPT_POLICY, countsInStatistics: false },
} as const satisfies Record<string, ModePolicy>;

/** A game's mode, which selects its policy and its page. A player has one current game per game type and mode. */
export type GameMode = keyof typeof MODE_POLICIES;

/** The actions that one game allows: those of its mode, and its own setting for help. */
export interface GamePolicy extends ModePolicy {
  /** Whether the controls that use the solution or the secret, such as Hint, are enabled. */
  allowsHelp: boolean;
}

/** Returns the policy of a game. */
export const getGamePolicy = ({ mode, allowsHelp }: { mode: GameMode; allowsHelp: boolean }): GamePolicy => ({
  allowsHelp,
  ...MODE_POLICIES[mode],
});
