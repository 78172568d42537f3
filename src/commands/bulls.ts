import { randomInt } from 'node:crypto';
import { createInterface } from 'node:readline';
import { createBullsGame, generateSecret, shouldStartNextGame } from '../bulls/game/game.ts';
import { enterLine, enterName } from '../bulls/game/interpreter.ts';
import { formatMessageLines, GUESS_PROMPT, NAME_PROMPT, WELCOME_LINES } from '../bulls/game/messages.ts';
import { insertResult, type Scoreboard } from '../bulls/game/scoreboard.ts';
import { getGamePolicy } from '../core/game-modes.ts';
import type { Random } from '../core/random.ts';
import { runToCompletion } from '../core/task.ts';

/** The conventional exit code of a process terminated by SIGINT (Ctrl+C): 128 + 2. */
const SIGINT_EXIT_CODE = 130;

/** Runs `ninefour bulls`: plays Bulls and Cows until the `exit` command, the end of `input` or Ctrl+C. */
export async function runBullsCommand(
  input: NodeJS.ReadableStream = process.stdin,
  output: NodeJS.WritableStream = process.stdout,
  random: Random = randomInt,
): Promise<void> {
  const terminal = createInterface({ input, output, crlfDelay: Number.POSITIVE_INFINITY });
  let isInputClosed = false;
  terminal.once('close', () => {
    isInputClosed = true;
  });
  const printLines = (lines: string[]) => output.write(lines.map((line) => `${line}\n`).join(''));
  const printPrompt = (prompt: string) => {
    terminal.setPrompt(`${prompt} `);
    // Lines can still be buffered after `input` has closed, and `prompt` throws on a closed readline interface.
    if (terminal.terminal && !isInputClosed) terminal.prompt();
    else output.write(terminal.getPrompt());
  };
  const startGame = () => {
    printLines(WELCOME_LINES);
    return createBullsGame('standard', runToCompletion(generateSecret('standard', random)));
  };
  const onInterrupt = () => {
    process.exitCode = SIGINT_EXIT_CODE;
    terminal.close();
  };
  terminal.on('SIGINT', onInterrupt);
  process.on('SIGINT', onInterrupt);

  let scoreboard: Scoreboard = [];
  let game = startGame();
  printPrompt(GUESS_PROMPT);
  for await (const line of terminal) {
    const interpretLine = game.status === 'naming' ? enterName : enterLine;
    const outcome = interpretLine(game, line, {
      random,
      now: Date.now(),
      policy: getGamePolicy({ mode: 'ordinary', allowsHelp: true }),
      scoreboards: [scoreboard],
    });
    printLines(outcome.reply.flatMap(formatMessageLines));
    if (outcome.result) scoreboard = insertResult(scoreboard, outcome.result);
    game = outcome.game;
    if (game.status === 'exited') break;
    if (shouldStartNextGame(game)) {
      printLines(['']);
      game = startGame();
    }
    printPrompt(game.status === 'naming' ? NAME_PROMPT : GUESS_PROMPT);
  }
  if (game.status !== 'exited') printLines(['', ...formatMessageLines({ kind: 'goodbye' })]);
  terminal.close();
  process.off('SIGINT', onInterrupt);
}
