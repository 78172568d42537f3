/**
 * Checks the imports of `src/`, under the working directory, against the architecture. It reports an import of a layer
 * or a package that the importing layer may not use, and any import cycle between directories. Type imports count too.
 *
 *     node scripts/check-imports.ts
 */

import { globSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';

const GAMES = ['sudoku', 'bulls', 'core'];
const SERVER = ['services', 'storage', ...GAMES];

/** The layers that each layer may import. A file belongs to the first key that is a prefix of its path. */
const ALLOWED_LAYERS: Record<string, string[]> = {
  'cli.ts': ['commands', 'app', ...SERVER],
  commands: ['app', ...SERVER],
  app: ['web', 'web/middleware', 'web/rendering', ...SERVER],
  'web/middleware': ['web/rendering', ...SERVER],
  'web/rendering': SERVER,
  web: ['web/middleware', 'web/rendering', ...SERVER],
  browser: GAMES,
  services: ['storage', ...GAMES],
  storage: GAMES,
  sudoku: ['core'],
  bulls: ['core'],
  core: [],
};

/** The directories that may import the packages whose names match each pattern. */
const PACKAGE_USERS: [pattern: RegExp, directories: string[]][] = [
  [/^(express|ejs$|helmet$|node:http$)/, ['commands', 'app', 'web']],
  [/^(kysely|pg|node:sqlite)$/, ['storage']],
  // The games and `core/` also run in the browser, and have no dependencies.
  [/./, ['cli.ts', 'commands', 'app', 'web', 'browser', 'services', 'storage']],
];

/** Matches the specifier of a static import, a re-export or a dynamic import. */
const SPECIFIER = /^(?:import|export|\})[^'\n]*? from '([^']+)'|^import '([^']+)'|\bimport\('([^']+)'\)/gm;

/** An import between two files, as paths under `src/`. */
interface FileImport {
  importer: string;
  imported: string;
}

const isWithin = (path: string, directory: string) => `${path}/`.startsWith(`${directory}/`);

const findLayer = (path: string) => Object.keys(ALLOWED_LAYERS).find((layer) => isWithin(path, layer));

/** Returns the error if `importer`'s layer may not import `imported`'s. */
function checkLayerOrder({ importer, imported }: FileImport): string[] {
  const [from, to] = [findLayer(importer), findLayer(imported)];
  if (!from || !to) return [`src/${from ? imported : importer} is in no layer.`];
  if (from === to || ALLOWED_LAYERS[from].includes(to)) return [];
  return [`src/${importer} imports src/${imported}, but ${from} may not import ${to}.`];
}

/** Returns the error if `importer` may not use the package `name`. */
function checkPackageUse(importer: string, name: string): string[] {
  const [, directories] = PACKAGE_USERS.find(([pattern]) => pattern.test(name)) ?? [];
  if (directories?.some((directory) => isWithin(importer, directory))) return [];
  return [`src/${importer} imports ${name}, which only ${directories?.join(', ')} may use.`];
}

/**
 * Returns the two directories that an import connects: those at which the files' paths diverge. A subdirectory
 * stands for everything inside it, and `parent/*` for the files that lie directly in `parent`.
 */
function getDirectoryEdge({ importer, imported }: FileImport): string[] {
  const paths = [importer, imported].map((file) => [...`src/${file}`.split('/').slice(0, -1), '*']);
  const depth = paths[0].findIndex((name, index) => name !== paths[1][index]);
  return depth < 0 ? [] : paths.map((names) => names.slice(0, depth + 1).join('/'));
}

/** Returns an error for each directory cycle that a depth-first search of `imports` finds. */
function checkCycles(imports: FileImport[]): string[] {
  const graph = new Map<string, Map<string, FileImport>>();
  for (const fileImport of imports) {
    const [from, to] = getDirectoryEdge(fileImport);
    if (from) graph.getOrInsert(from, new Map()).set(to, fileImport);
  }
  const errors: string[] = [];
  const visited = new Set<string>();
  const visitDirectory = (directory: string, stack: string[], edges: FileImport[]) => {
    if (stack.includes(directory)) {
      const start = stack.indexOf(directory);
      const examples = edges
        .slice(start)
        .map(({ importer, imported }) => `\n  ${importer} imports ${imported}`);
      errors.push(`Import cycle: ${[...stack.slice(start), directory].join(' → ')}${examples.join('')}`);
    }
    if (visited.has(directory)) return;
    visited.add(directory);
    for (const [next, edge] of graph.get(directory) ?? []) {
      visitDirectory(next, [...stack, directory], [...edges, edge]);
    }
  };
  for (const directory of graph.keys()) visitDirectory(directory, [], []);
  return errors;
}

const imports: FileImport[] = [];
const errors: string[] = [];
for (const path of globSync('**/*.ts', { cwd: 'src' }).sort()) {
  const importer = path.replaceAll('\\', '/');
  for (const [, ...groups] of readFileSync(`src/${importer}`, 'utf8').matchAll(SPECIFIER)) {
    const specifier = groups.join('');
    if (specifier.startsWith('.'))
      imports.push({ importer, imported: posix.join(importer, '..', specifier) });
    else errors.push(...checkPackageUse(importer, specifier));
  }
}
errors.push(...imports.flatMap(checkLayerOrder), ...checkCycles(imports));

for (const error of errors) console.error(error);
if (errors.length) process.exitCode = 1;
else
  console.log(`Checked ${imports.length} imports: the layers are in order, and no directories form a cycle.`);
