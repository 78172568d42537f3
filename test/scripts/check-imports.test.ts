import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { expect, it } from 'vitest';
import { createTempDirectory } from '../support/temp-directory.ts';

/** Runs the script on a project whose `src/` holds `files`, and returns its exit code and error output. */
function checkProject(files) {
  const cwd = createTempDirectory();
  for (const [path, source] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, 'src', path)), { recursive: true });
    writeFileSync(join(cwd, 'src', path), source);
  }
  const { status, stderr } = spawnSync(process.execPath, [resolve('scripts/check-imports.ts')], { cwd });
  return [status, String(stderr)];
}

it('accepts imports that go down the layers', () => {
  const files = {
    'web/play/a.ts': "import express from 'express';\nimport { b } from '../../services/games/b.ts';",
    'services/games/b.ts': "import { c } from '../../core/c.ts';",
  };
  expect(checkProject(files)).toEqual([0, '']);
});

it.each([
  [
    'a higher layer',
    'storage/a.ts',
    "import { b } from '../services/b.ts';",
    'storage may not import services',
  ],
  ['a higher layer, as a type', 'core/a.ts', "import type {\n  B,\n} from '../bulls/b.ts';", 'core may not'],
  [
    'a higher layer, dynamically',
    'web/play/a.ts',
    "await import('../../app/b.ts');",
    'web may not import app',
  ],
  ['a route from middleware', 'web/middleware/a.ts', "export * from '../play/b.ts';", 'may not import web.'],
  ['the other game', 'bulls/a.ts', "import '../sudoku/b.ts';", 'bulls may not import sudoku'],
  ['a service from the browser', 'browser/a.ts', "import '../services/b.ts';", 'browser may not'],
  ['Express from a service', 'services/a.ts', "import type { Request } from 'express';", 'imports express'],
  ['Kysely from a route', 'web/play/a.ts', "import { sql } from 'kysely';", 'imports kysely'],
  ['Node.js from a game', 'sudoku/a.ts', "import { hash } from 'node:crypto';", 'imports node:crypto'],
  ['a directory that is in no layer', 'app/a.ts', "import '../other/b.ts';", 'other/b.ts is in no layer'],
])('rejects an import of %s', (_title, path, source, expectedError) => {
  expect(checkProject({ [path]: source })).toEqual([1, expect.stringContaining(expectedError)]);
});

it('rejects a cycle between three directories, although no files form one', () => {
  const files = {
    'sudoku/a/one.ts': "import '../b/deep/two.ts';",
    'sudoku/b/one.ts': "import '../two.ts';",
    'sudoku/one.ts': "import './a/two.ts';",
  };
  const cycle = 'src/sudoku/a → src/sudoku/b → src/sudoku/* → src/sudoku/a';
  expect(checkProject(files)).toEqual([1, expect.stringContaining(cycle)]);
});
