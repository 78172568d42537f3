import type { Generated } from 'kysely';

/**
 * The tables after the latest migration. Some columns have a different name from the domain member that they store,
 * so each comment names that member. Timestamps are milliseconds since 1970, days are `Day` numbers, and booleans are
 * 0 or 1. `formats/schemas.ts` defines the format of each JSON column.
 */
export interface Schema {
  /**
   * Key-value pairs that all servers share: `site-id` identifies the site, `session-secret` signs cookies, `uptime`
   * is the total uptime in milliseconds, `scoreboard-lock` exists only to be locked, and `probe` is written and
   * deleted by the health check.
   */
  settings: { name: string; value: string };

  /** One row for each player. See `PlayerRepository`. */
  players: {
    id: string;
    /** Whether the player has stored anything worth keeping. If so they expire after a year, otherwise a month. */
    played: Generated<number>;
    /** The name that the player last entered for a scoreboard. */
    name: string | null;
    /** The nickname that the player last entered for a challenge. */
    nickname: string | null;
    /** The timestamp of the latest recorded visit. */
    seen_at: number;
    /** The site's total uptime at the latest recorded visit, in milliseconds. */
    seen_uptime: Generated<number>;
    /** The visitor token with which the player was created. A later day's visit or a sign-out clears it. */
    visitor: string | null;
    /** The tags of the players who were merged into this one, oldest first, separated by spaces. */
    merged_tags: Generated<string>;
    /** Whether the player has been deleted or merged, but still has rows to drain. See `retired-players.ts`. */
    retired: Generated<number>;
    /** The `players.id` that receives a retired player's games, or null if they are deleted. It is never retired itself. */
    successor: string | null;
  };

  /** One row for each browser of a player. See `SessionRepository`. */
  sessions: {
    /** The session id, which the session cookie carries. */
    id: string;
    /** The `players.id` of the session's player. */
    player: string;
    /** The `SessionState`, as JSON. */
    data: string;
  };

  /** At most one row for each player. See `KeyRepository`. */
  keys: {
    /** The `players.id` of the key's owner. */
    player: string;
    /** The secret with which another browser signs in as the player. */
    key: string;
  };

  /** One row for each unplayed game that a merge deleted, because the other player had the same daily or puzzle. */
  game_aliases: {
    /** The id of the deleted game, which its open pages still post. */
    id: string;
    /** The `games.id` of the game that was kept. */
    game: string;
  };

  /** One row for each sign-in link that has not been used. See `LinkCodeRepository`. */
  link_codes: {
    /** The code, which follows the `#` of the link. */
    id: string;
    /** The `players.id` of the player that the code signs in. */
    player: string;
    /** The timestamp from which the code is rejected. */
    expires_at: number;
  };

  /** One row for each game of any type. A row maps to a `GameRecord`. */
  games: {
    id: string;
    /** `GameRecord.playerId`. */
    player: string;
    /** `GameRecord.typeName`, the game type: `sudoku`, `bulls` or `computer`. */
    kind: string;
    /** `GameRecord.mode`, a `GameMode`. */
    mode: string;
    /** `GameRecord.origin`, a `GameOrigin`. */
    origin: string;
    /** `GameRecord.allowsHelp`. */
    allows_help: number;
    /** `GameRecord.day`: the day of a daily game, or null in any other mode. */
    day: number | null;
    /**
     * `NewGame.identity`, such as a puzzle's givens, or else the game's `id`. Unique for each player, game type and
     * mode, so that opening a puzzle again resumes its game.
     */
    identity: string;
    /** `GameRecord.previousId`: the id of the played game that this game replaced as current. */
    previous: string | null;
    /** `GameRecord.version`, which detects stale forms. */
    version: number;
    /** `GameRecord.revision`, which compare-and-swap updates check. */
    revision: Generated<number>;

    /** `GameRecord.createdAt`. */
    created_at: number;
    /** When the game last became current. In each mode, the game with the greatest value is the current game. */
    opened_at: number;
    /** The timestamp of the first move. When players merge, it decides between two attempts that have not ended. */
    begun_at: number | null;
    /** `GameRecord.lastPlayedAt`. */
    last_played_at: number;
    /** `GameSummary.endedAt`. */
    ended_at: number | null;
    /** `GameRecord.expiresAt`. */
    expires_at: number | null;

    /** `GameSummary.status`: `playing`, `won` or `given-up`. */
    status: string;
    /** `GameSummary.isPlayed`. */
    played: number;
    /** `GameSummary.isListed`. */
    listed: number;
    /** `GameRecord.isRemoved`. */
    removed: Generated<number>;
    /** `GameSummary.category`: the Sudoku grade, or the name of the Bulls and Cows rules. */
    category: string;
    /** `GameSummary.isHelped`. */
    helped: number;
    /** `GameSummary.playTimeMs`. */
    play_time_ms: number | null;
    /** `GameSummary.raceTimeMs`. */
    race_time_ms: number | null;
    /** `GameSummary.result`: a win's duration in seconds or its guess count. */
    result: number | null;
    /** `GameSummary.countsForStreak`. */
    counts_for_streak: number;

    /** `GameRecord.state`, as JSON in the format of the game type. */
    state: string;
    /** `GameRecord.idempotency`: the `IdempotencyRecords`, as JSON. */
    idempotency: Generated<string>;
    /** `Participant.progress`: a challenge game's `GameProgress` as JSON, or `{}` for any other game. */
    progress: Generated<string>;
  };

  /** One row for each challenge. A row maps to a `Challenge`. */
  challenges: {
    /** `Challenge.code`. */
    id: string;
    /** `Challenge.ownerId`. */
    owner: string;
    /** `Challenge.ownerName`. */
    owner_name: string | null;
    /** The idempotency key of the form that created the challenge. */
    form_key: string | null;
    /** `Challenge.typeName`, the game type. */
    kind: string;
    /** `Challenge.origin`, a `GameOrigin`. */
    origin: string;
    /** `Challenge.allowsHelp`. */
    allows_help: number;
    /** `Challenge.category`: the Sudoku grade, or the name of the Bulls and Cows rules. */
    category: string;
    /** `Challenge.ownerKnowsAnswer`. */
    owner_knows_answer: number;
    /** `Challenge.resultToBeat`: the owner's `WinResult`, as JSON. */
    result_to_beat: string | null;
    /** `Challenge.joinCount`: the number of players who have ever joined. It numbers the next participant. */
    joined: Generated<number>;
    /** `Challenge.isClosed`. */
    closed: Generated<number>;
    /** `Challenge.createdAt`. */
    created_at: number;
    /** The site's total uptime when the challenge was created, in milliseconds. */
    created_uptime: number;
    /** `Challenge.setup`: the puzzle or the secret, as JSON in the format of the game type. */
    setup: string;
  };

  /** One row for each participant in a challenge. A row, joined to its game, maps to a `Participant`. */
  entries: {
    /** `Participant.gameId`, the primary key. */
    game: string;
    /** `Participant.challengeCode`. */
    challenge: string;
    /** `Participant.playerId`. */
    player: string;
    /** `Participant.number`: the position in the order of joining, from 1. */
    number: number;
    /** `Participant.name`: the nickname that the challenge's other players see. */
    name: string;
    /** `Participant.joinedAt`. */
    joined_at: number;
    /** `Participant.isRemoved`. */
    removed: Generated<number>;
  };

  /** One row for each Bulls and Cows win that has entered a scoreboard. A row maps to a `ScoreboardResult`. */
  scores: {
    id: Generated<number>;
    /** The `RulesName` of the game. Each set of rules has its own scoreboards. */
    rules: string;
    /** `ScoreboardResult.name`: the name that the winner entered. */
    name: string;
    /** `ScoreboardResult.guesses`: the guess count, by which results are ranked. */
    guesses: number;
    /** `ScoreboardResult.wonAt`. */
    won_at: number;
    /** The local day of `won_at`, which selects the daily scoreboard. */
    day: number;
  };

  /** One row for each player and each solving technique that they have practised. A row maps to a `PracticeState`. */
  practice: {
    /** The `players.id` of the player. */
    player: string;
    /** A `TechniqueId`. */
    technique: string;
    /** `PracticeStats.tried`: the number of exercises that were answered or revealed. */
    tried: number;
    /** `PracticeStats.solved`: the number of exercises whose first answer was correct. */
    solved: number;
    /** `PracticeStats.streak`: the number of consecutive solved exercises, up to the most recent. */
    streak: number;
    /** `PracticeStats.isLearnt`: 1 once `streak` has reached `STREAK_TO_LEARN`, and otherwise 0. */
    learnt: number;
    /** `PracticeState.exercise`: the current `Exercise`, as JSON. */
    exercise: string;
  };

  /** One row for each day and game type whose daily game has been requested. See `DailyRepository`. */
  dailies: {
    day: number;
    /** The name of the game type. */
    kind: string;
    /** The setup (the puzzle or the secret), as JSON in the format of the game type. */
    content: string;
  };
}
