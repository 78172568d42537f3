/**
 * The view model of `#transcript`: each input line, with the exact text of the game's reply.
 * Text that is "visually hidden" stays in the page for screen readers.
 */

import {
  type BullsMessage,
  buildScoreboardLineParts,
  formatMessageLines,
  NAME_PROMPT,
  WELCOME_LINES,
} from '../../bulls/game/messages.ts';
import type { PadMark } from '../../bulls/game/pad-marks.ts';
import type { BullsState, Exchange } from '../../bulls/game/state.ts';
import type { GameRecord } from '../../storage/repositories/game-record.ts';
import { getScoredGuess, listScoreIcons, type ScoreIcon } from './score-icons.ts';

/**
 * One line of a reply. A player's `name` is separate from the text `before` and `after` it, so that the
 * template can wrap it in `<bdi>` and a right-to-left name cannot reorder the line. A line without a name is
 * all in `before`.
 */
interface ReplyLine {
  before: string;
  name: string;
  after: string;
  isVisuallyHidden: boolean;
}

/** One input line. A guess is rendered as `tiles` and `icons`, and any other input as the text in `line`. */
interface InputView {
  className: 'score' | 'right' | 'name' | 'command';
  line: string;
  tiles: { digit: string; padMark: PadMark | null }[];
  icons: ScoreIcon[];
}

/** One input line with its reply. */
interface ExchangeView extends InputView {
  id: string;
  isVisuallyHidden: boolean;
  replyLines: ReplyLine[];
}

/** The view model of one game in `views/bulls/transcript.ejs`. */
export interface GameTranscriptView {
  id: string;
  className: string;
  welcomeLines: string[];
  isWelcomeVisuallyHidden: boolean;
  rows: ExchangeView[];
}

/** The games that one page shows. */
interface DisplayedGames {
  currentGame: GameRecord<BullsState>;
  previousGame?: GameRecord<BullsState>;
  /**
   * Whichever of the two games has its win panel on the page. Only its guesses and their scores are then
   * visible.
   */
  wonGame?: GameRecord<BullsState>;
}

/**
 * Builds the transcripts of `previousGame` and `currentGame`. Masks `removedNames`, which the site's operator
 * removed.
 */
export function buildTranscriptView(
  { currentGame, previousGame, wonGame }: DisplayedGames,
  removedNames: Set<string>,
): GameTranscriptView[] {
  return (previousGame ? [previousGame, currentGame] : [currentGame]).map((record) => {
    const { exchanges, game, padMarks } = record.state;
    const isPrevious = record !== currentGame;
    const showsOnlyGuesses = record === wonGame;
    const showsPadMarks = !isPrevious && game.status === 'playing';
    const rows = exchanges.map((exchange, index) => {
      const { className, line, tiles, icons } = buildInputView(
        exchange,
        showsPadMarks ? padMarks : undefined,
      );
      const endsWithNamePrompt =
        exchanges[index + 1]?.isName ?? (index === exchanges.length - 1 && game.status === 'naming');
      const replyLines = exchange.reply.flatMap((message) =>
        buildReplyLines(message, removedNames, showsOnlyGuesses),
      );
      return {
        id: `line-${record.id}-${index}`,
        className,
        line,
        tiles,
        icons,
        isVisuallyHidden: showsOnlyGuesses && !tiles.length,
        replyLines: endsWithNamePrompt
          ? [...replyLines, buildPlainLine(NAME_PROMPT, showsOnlyGuesses)]
          : replyLines,
      };
    });
    return {
      id: record.id,
      className: `${isPrevious ? 'past' : ''} ${record === (wonGame ?? currentGame) ? 'shown' : ''}`.trim(),
      welcomeLines: WELCOME_LINES,
      isWelcomeVisuallyHidden: wonGame !== undefined || (!isPrevious && rows.length > 0),
      rows,
    };
  });
}

/**
 * Builds the view of the input line of `exchange`. If `padMarks` is given, each digit of a guess shows its
 * mark.
 */
function buildInputView(exchange: Exchange, padMarks?: PadMark[]): InputView {
  const scoredGuess = getScoredGuess(exchange);
  const line = exchange.line.trim();
  if (!scoredGuess) return { className: exchange.isName ? 'name' : 'command', line, tiles: [], icons: [] };
  return {
    className: scoredGuess.bulls === 4 ? 'right' : 'score',
    line: '',
    tiles: [...scoredGuess.guess].map((digit) => ({ digit, padMark: padMarks?.[Number(digit)] ?? null })),
    icons: listScoreIcons(scoredGuess),
  };
}

/** Builds a reply line that contains no player's name. */
const buildPlainLine = (text: string, isVisuallyHidden: boolean): ReplyLine => ({
  before: text,
  name: '',
  after: '',
  isVisuallyHidden,
});

/** Builds the lines of `message`. In a scoreboard, each of `removedNames` is replaced by `(removed)`. */
function buildReplyLines(
  message: BullsMessage,
  removedNames: Set<string>,
  showsOnlyGuesses: boolean,
): ReplyLine[] {
  const isVisuallyHidden = showsOnlyGuesses && !('guess' in message);
  const lines = formatMessageLines(message).map((line) => buildPlainLine(line, isVisuallyHidden));
  if (message.kind !== 'scoreboard') return lines;
  const scoreboardLines = buildScoreboardLineParts(message.results).map((row) => ({
    ...row,
    name: removedNames.has(row.name) ? '(removed)' : row.name,
    isVisuallyHidden,
  }));
  return [lines[0], ...scoreboardLines];
}
