#!/usr/bin/env node
/** The `ninefour` command. Each subcommand's module is imported only when it runs, to keep startup fast. */

import { readFileSync } from 'node:fs';
import { Command, InvalidArgumentError, Option } from 'commander';
import { SetupError } from './core/setup-error.ts';
import { isOutageError } from './storage/database/errors.ts';
import { LEVEL_NAMES } from './sudoku/generator/levels.ts';

const { version, description } = JSON.parse(
  readFileSync(new URL('../package.json', import.meta.url), 'utf8'),
);

const FILE_ARGUMENT_HELP =
  'a file of puzzles, each one line of 81 cells or 9 rows of 9 (default: standard input)';

/** Converts `text`, the value of `--count`, to a positive integer. Throws `InvalidArgumentError` if invalid. */
function parseCount(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text))
    throw new InvalidArgumentError('Expected a whole number from 1 to 999999999.');
  return Number(text);
}

/** Writes `message` to standard error, escaping any control characters that it quotes from an argument or a file. */
function printError(message: string): void {
  const escapeCharacter = (character: string) =>
    `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  console.error(message.trimEnd().replace(/(?!\n)[\p{Cc}\p{Bidi_Control}]/gu, escapeCharacter));
}

// EPIPE is not a failure: a consumer such as `head` closes the pipe once it has read enough.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') process.exit();
  console.error(`ninefour: cannot write the results: ${error.message}`);
  process.exit(1);
});

const program = new Command('ninefour')
  .description(description)
  .version(version)
  .configureOutput({ outputError: printError })
  .showHelpAfterError('(add --help for usage)');

program
  .command('serve')
  .summary('run the web server')
  .description(
    'Runs the web server. Reads the environment variables PORT, HOST, PUBLIC_URL, DATABASE_URL, SESSION_SECRET, TRUST_PROXY and RATE_LIMIT.',
  )
  .action(async () => (await import('./commands/serve.ts')).runServeCommand());

program
  .command('backup')
  .summary('back up the database to a file')
  .description(
    'Copies the database at DATABASE_URL to a SQLite file that only its owner can read, and verifies the copy. ' +
      'The server may be running. Only an earlier backup of the same site is replaced, once the new backup is complete.',
  )
  .argument('<file>', 'the path of the backup file to write, or - for standard output')
  .action(async (file) => (await import('./commands/backup.ts')).runBackupCommand(file));

program
  .command('restore')
  .summary('restore the database from a backup')
  .description(
    'Verifies a backup, from this release or an older one, and restores it to DATABASE_URL, in SQLite or PostgreSQL. ' +
      'Stop the server first. Players deleted since the backup come back, as do replaced keys.',
  )
  .argument('<file>', 'a file that "ninefour backup" wrote, or - for standard input')
  .option('--force', 'overwrite a Ninefour database that has players or is damaged')
  .action(async (file, options) => (await import('./commands/backup.ts')).runRestoreCommand(file, options));

program
  .command('bulls')
  .description('play Bulls and Cows in the terminal')
  .action(async () => (await import('./commands/bulls.ts')).runBullsCommand());

const scoresCommand = program
  .command('scores')
  .description('manage the scoreboards in the database at DATABASE_URL');
scoresCommand
  .command('list')
  .description('print every scoreboard, with a number for each result')
  .action(async () => (await import('./commands/scores.ts')).runScoresListCommand());
scoresCommand
  .command('remove')
  .description('remove every result under a name, one result by its number, or a challenge by its code')
  .argument('<name-number-or-code>')
  .action(async (identifier) => (await import('./commands/scores.ts')).runScoresRemoveCommand(identifier));
scoresCommand
  .command('clear')
  .description('remove all results from every scoreboard')
  .action(async () => (await import('./commands/scores.ts')).runScoresClearCommand());

program
  .command('solve')
  .summary('solve Sudoku puzzles')
  .description('Prints a line for each puzzle: the 81 digits of its solution, "none" or "many".')
  .argument('[file]', FILE_ARGUMENT_HELP)
  .action(async (file) => (await import('./commands/solve.ts')).runSolveCommand(file));

program
  .command('rate')
  .summary('grade Sudoku puzzles by the techniques that they require')
  .description(
    'Prints a line for each puzzle: its grade (easy, medium, hard, expert or extreme), a tab and the hardest technique ' +
      'needed. It prints "beyond" if the techniques cannot solve the puzzle, and "none" or "many" if it has no unique solution.',
  )
  .argument('[file]', FILE_ARGUMENT_HELP)
  .action(async (file) => (await import('./commands/rate.ts')).runRateCommand(file));

program
  .command('generate')
  .summary('generate new Sudoku puzzles')
  .description('Prints one puzzle per line: 81 characters, with "." for an empty cell.')
  .addOption(
    new Option('--level <level>', 'the difficulty level of the puzzles').choices(LEVEL_NAMES).default('easy'),
  )
  .option('--count <number>', 'the number of puzzles to generate', parseCount, 1)
  .option('--pattern', 'arrange the givens in one of the five patterns')
  .option('--seed <text>', 'the random seed: the same seed and options generate the same puzzles')
  .action(async (options) => (await import('./commands/generate.ts')).runGenerateCommand(options));

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof SetupError) printError(`ninefour: ${error.message}`);
  else if (isOutageError(error)) console.error('ninefour: The database is down, locked or full.');
  else throw error;
  process.exitCode = 1;
}
