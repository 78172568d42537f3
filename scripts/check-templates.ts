/**
 * Type-checks every template in `views/` against its view model. The project root is the working directory.
 *
 * Converts each template's tags to a JavaScript function of its view model, with its partials inlined, runs
 * `tsc` on those functions, and prints each error as `views/x.ejs:LINE: message`. Templates contain
 * JavaScript, so a variable or parameter whose type cannot be inferred needs a JSDoc type.
 */

import { spawnSync } from 'node:child_process';
import {
  appendFileSync,
  cpSync,
  globSync,
  mkdtempDisposableSync,
  readFileSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** A call in `src/` that binds a template to a view model. Captures the type and the template name. */
const BINDING_PATTERN = /\bcompileTemplate<(.+?)>\(\s*'([^']+)'/g;
/** An EJS tag. Captures its modifier (`=` and `-` output, `#` is a comment) and its code. `<%%` is text. */
const TAG_PATTERN = /<%(?!%)([=#_-]?)(.*?)[_-]?%>/gs;
/** The start of an `include` call. Captures the partial's name, and `)` if the call passes no data. */
const INCLUDE_PATTERN = /\binclude\(\s*['"]\/([^'"]+)['"]\s*(\))?/g;
/** An error from `tsc`. Captures the file and line, if any, the error code, and the (multi-line) message. */
const DIAGNOSTIC_PATTERN = /^(?:(.+)\((\d+),\d+\): )?error TS(\d+): (.*(?:\n .*)*)/gm;
/** The comment that `createMarker` writes. Captures the source file and line. */
const MARKER_PATTERN = /^\/\/ @source (.+):(\d+)$/;

/** The `tsc` error codes for an undeclared variable. */
const UNDECLARED_NAME_CODES = new Set(['2304', '2552', '18004']);

/** What generated code can use besides `view`. `include` infers the partial's view model from `data`. */
const GLOBAL_DECLARATIONS = `
declare const art: string;
declare function include<View>(renderPartial: (view: View) => void, data: { view: View }): string;
declare function __output(value: string | number | boolean): void;
`;

const TSC_PATH = fileURLToPath(new URL('bin/tsc', import.meta.resolve('typescript/package.json')));

const templatePaths = new Set(globSync('views/**/*.ejs'));
const usedTemplatePaths = new Set<string>();
const errors = new Set<string>();

const getTemplatePath = (name: string) => join('views', `${name}.ejs`);

const getLineNumber = (text: string, index: number) => text.slice(0, index).split('\n').length;

/** Returns a comment line which records that the next generated line comes from `location` (`file:line`). */
const createMarker = (location: string) => `\n// @source ${location}\n`;

/** Returns the `file:line` that a line of a generated file comes from, or `undefined` if it has no marker. */
function findSourceLocation(generatedPath: string, lineNumber: number): string | undefined {
  const precedingLines = readFileSync(generatedPath, 'utf8').split('\n', lineNumber - 1);
  for (const [offset, line] of precedingLines.reverse().entries()) {
    const marker = MARKER_PATTERN.exec(line);
    if (marker) return `${marker[1]}:${Number(marker[2]) + offset}`;
  }
  return undefined;
}

/**
 * Converts the template at `path` to the source code of a function of `view`.
 * `callerLocation` is the line that names the template; `includeStack` lists the templates that include it.
 */
function generateFunction(path: string, callerLocation: string, includeStack: string[] = []): string {
  if (!templatePaths.has(path) || includeStack.includes(path)) {
    const reason = templatePaths.has(path) ? 'is included recursively' : 'does not exist';
    errors.add(`${callerLocation}: Template ${path} ${reason}.`);
    return '() => {}';
  }
  usedTemplatePaths.add(path);
  const source = readFileSync(path, 'utf8');
  let body = '';
  for (const { 1: modifier, 2: code, index: tagIndex } of source.matchAll(TAG_PATTERN)) {
    if (modifier === '#') continue;
    const tagLineNumber = getLineNumber(source, tagIndex);
    // Replaces each partial's name with its function, so the partial is checked with this caller's argument.
    const inlinedCode = code.replace(INCLUDE_PATTERN, (_match, name, closingParenthesis, index) => {
      const location = `${path}:${tagLineNumber + getLineNumber(code, index) - 1}`;
      const partial = generateFunction(getTemplatePath(name), location, [...includeStack, path]);
      return `include(${partial}${createMarker(location)}${closingParenthesis ? ', { view })' : ''}`;
    });
    const isOutput = modifier === '=' || modifier === '-';
    const statement = isOutput ? `__output(${inlinedCode.replace(/;\s*$/, '')}\n)` : inlinedCode;
    body += `${createMarker(`${path}:${tagLineNumber}`)}${statement}\n;`;
  }
  return `(view) => {${body}\n}`;
}

/** Writes a TypeScript project to `directory`: a copy of `src/`, and a module for each template check. */
function generateProject(directory: string): void {
  const files: string[] = [];
  const writeModule = (name: string, code: string) => {
    files.push(name);
    writeFileSync(join(directory, name), code);
  };
  const writeCheck = (prefix: string, viewType: string, path: string, location: string) => {
    const declaration = `/** @type {(view: ${viewType}) => void} */ export const render =`;
    const code = `${createMarker(location)}${declaration} ${generateFunction(path, location)}`;
    writeModule(`${prefix}-${files.length}.js`, code);
  };
  writeModule('globals.d.ts', GLOBAL_DECLARATIONS);
  cpSync('src', join(directory, 'src'), { recursive: true });

  for (const sourcePath of globSync('src/**/*.ts')) {
    const source = readFileSync(sourcePath, 'utf8');
    for (const { 1: viewType, 2: name, index } of source.matchAll(BINDING_PATTERN)) {
      const location = `${sourcePath}:${getLineNumber(source, index)}`;
      // The copy of the module exports the view model under an alias, so the original need not export it.
      const alias = `__View${index}`;
      appendFileSync(
        join(directory, sourcePath),
        `${createMarker(location)}export type ${alias} = ${viewType};`,
      );
      writeCheck(
        'typed',
        `import(${JSON.stringify(`./${sourcePath}`)}).${alias}`,
        getTemplatePath(name),
        location,
      );
    }
  }

  for (const path of templatePaths.difference(usedTemplatePaths)) {
    errors.add(`${path}:1: Template is not used by any code or included by any used template.`);
  }

  // An inlined partial can read its caller's variables, which at run time are out of scope. Each template is
  // therefore also checked in isolation, for undeclared variables only.
  for (const path of [...usedTemplatePaths]) writeCheck('isolated', 'any', path, `${path}:1`);

  const compilerOptions = {
    rootDir: '.',
    noEmit: true,
    allowJs: true,
    checkJs: true,
    // `view.rows[0]` may be `undefined`.
    noUncheckedIndexedAccess: true,
    // A static template does not read `view`.
    noUnusedParameters: false,
  };
  const config = { extends: '../tsconfig.json', compilerOptions, files, include: ['src/**/*.d.ts'] };
  writeFileSync(join(directory, 'tsconfig.json'), JSON.stringify(config));
}

/** Runs `tsc` on the project in `directory`, and adds its errors to `errors` at their source locations. */
function checkProject(directory: string): void {
  const { status, stdout, stderr } = spawnSync(process.execPath, [TSC_PATH, '--pretty', 'false'], {
    cwd: directory,
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  const diagnostics = [...stdout.matchAll(DIAGNOSTIC_PATTERN)];
  if (status !== 0 && diagnostics.length === 0) errors.add(`tsc exited with ${status}: ${stdout}${stderr}`);
  for (const [diagnostic, file, line, code, message] of diagnostics) {
    if (file?.startsWith('isolated-') && !UNDECLARED_NAME_CODES.has(code)) continue;
    const location = file && findSourceLocation(join(directory, file), Number(line));
    if (location) errors.add(`${location}: ${message}`);
    // The project's own `tsc` run checks `src/`, with the compiler options that `src/` is written for.
    else if (!file?.startsWith('src/')) errors.add(diagnostic);
  }
}

// The directory is inside the project root so that imports resolve to the project's `node_modules/`.
using temporaryDirectory = mkdtempDisposableSync('.check-templates-');
generateProject(temporaryDirectory.path);
checkProject(temporaryDirectory.path);

for (const error of errors) console.error(error);
if (errors.size > 0) process.exitCode = 1;
