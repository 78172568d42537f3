import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { createTempDirectory } from '../support/temp-directory.ts';

const SCRIPT_PATH = fileURLToPath(new URL('../../scripts/check-templates.ts', import.meta.url));

/** A valid project: one page with an unexported view model, and one partial. */
const VALID_PROJECT = {
  'package.json': '{ "type": "module" }',
  'tsconfig.json': '{ "compilerOptions": { "strict": true, "module": "nodenext", "types": [] } }',
  'src/page.ts': `declare function compileTemplate<View>(name: string): (view: View) => string;
export const renderPage = compileTemplate<PageView>('page');
interface PageView {
  title: string;
  notice: string | null;
  subtitle?: string;
  tags: string[];
  items: { label: string }[];
}`,
  'views/page.ejs': `<%# A comment is not code. -%>
<h1><%= view.title %></h1>
<% if (view.notice) { %><%= view.notice %><% } %>
<% for (const item of view.items) { %><%- include('/list/item', { view: item }) %><% } %>
`,
  'views/list/item.ejs': '<li>\n<%= view.label %>\n</li>\n',
};

/** Runs the script on `VALID_PROJECT` with `overrides`, which maps file paths to their contents. */
function checkProject(overrides = {}) {
  const directory = createTempDirectory();
  for (const [path, content] of Object.entries({ ...VALID_PROJECT, ...overrides })) {
    mkdirSync(dirname(join(directory, path)), { recursive: true });
    writeFileSync(join(directory, path), content);
  }
  const { status, stderr } = spawnSync(process.execPath, [SCRIPT_PATH], { cwd: directory, encoding: 'utf8' });
  return { directory, status, errors: stderr.split('\n').filter((line) => /^\S/.test(line)) };
}

/** Returns the overrides that append `code` to the page, from line 5. */
const appendToPage = (code) => ({ 'views/page.ejs': VALID_PROJECT['views/page.ejs'] + code });

test('accepts a valid project and deletes its generated files', () => {
  const { directory, ...result } = checkProject();
  expect(result).toEqual({ status: 0, errors: [] });
  expect(readdirSync(directory).sort()).toEqual(['package.json', 'src', 'tsconfig.json', 'views']);
});

test.each([
  ['a misspelt field in a page', appendToPage('<%= view.titel %>'), /^views\/page.ejs:5: .*'titel'/],
  [
    'a misspelt field in a partial',
    { 'views/list/item.ejs': '<li>\n<%= view.lable %>' },
    /^views\/list\/item.ejs:2: .*'lable'/,
  ],
  [
    'a misspelt field in a multi-line condition',
    appendToPage('<% if (view.title &&\nview.notise) { %>!<% } %>'),
    /^views\/page.ejs:6: .*'notise'/,
  ],
  [
    'a misspelt field in the argument of a partial',
    appendToPage("<%- include('/list/item', { view: { label: view.titel } }) %>"),
    /^views\/page.ejs:5: .*'titel'/,
  ],
  [
    'a partial whose field is missing from the default view of a second caller',
    appendToPage("<%- include('/list/item') %>"),
    /^views\/list\/item.ejs:2: .*'label'.*'PageView'/,
  ],
  [
    'a partial that reads a variable of its caller',
    { 'views/list/item.ejs': '<%= item.label %>' },
    /^views\/list\/item.ejs:1: Cannot find name 'item'/,
  ],
  ['output that may be null', appendToPage('<%= view.notice %>'), /^views\/page.ejs:5: .*null/],
  ['output that may be undefined', appendToPage('<%- view.subtitle %>'), /^views\/page.ejs:5: .*undefined/],
  ['output of an unchecked index', appendToPage('<%= view.tags[0] %>'), /^views\/page.ejs:5: .*undefined/],
  ['output of an object', appendToPage('<%= view.tags %>'), /^views\/page.ejs:5: .*'string\[\]'/],
  ['an unused template', { 'views/unused.ejs': '' }, /^views\/unused.ejs:1: .*not used/],
  ['a missing partial', appendToPage("<%- include('/missing') %>"), /^views\/page.ejs:5: .*does not exist/],
  [
    'a missing page',
    { 'src/other.ts': "\nexport const renderOther = compileTemplate<object>('missing');" },
    /^src\/other.ts:2: .*missing.ejs does not exist/,
  ],
  ['a recursive include', appendToPage("<%- include('/page') %>"), /^views\/page.ejs:5: .*recursively/],
])('reports the file and line of %s', (_title, overrides, expectedError) => {
  expect(checkProject(overrides)).toMatchObject({
    status: 1,
    errors: [expect.stringMatching(expectedError)],
  });
});
