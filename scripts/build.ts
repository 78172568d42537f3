/** Bundles each script and stylesheet of `src/browser/pages/` into `public/`, keeping its base name. */

import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { bundle } from 'lightningcss';
import { minify } from 'terser';

const PAGES_DIRECTORY = 'src/browser/pages';

/** The browsers that the README lists: the first versions with `:has()` and container queries, which size the board. */
const MIN_BROWSER_VERSIONS = Object.entries({ chrome: 105, firefox: 121, safari: 16 });

/** Returns the names of the files in `directory` that match `pattern`. */
const listFiles = (directory: string, pattern: RegExp) =>
  readdirSync(directory).filter((name) => pattern.test(name));

// Delete the previous output, or the output of a deleted source file would still be served and packaged.
for (const name of listFiles('public', /\.(js|css)$/)) rmSync(`public/${name}`);
// `npm run dev` imports this script without running `tsc`, and so must leave `dist/` in place.
if (import.meta.main) rmSync('dist', { recursive: true, force: true });

const esbuildTargets = MIN_BROWSER_VERSIONS.map(([name, version]) => `${name}${version}`);
const esbuildOptions = { outdir: 'public', bundle: true, minify: true, target: esbuildTargets };

await build({
  ...esbuildOptions,
  entryPoints: listFiles(PAGES_DIRECTORY, /\.ts$/).map((name) => `${PAGES_DIRECTORY}/${name}`),
  inject: ['src/browser/sync/every-page.ts'],
  format: 'esm',
});
const { outputFiles } = await build({
  ...esbuildOptions,
  entryPoints: ['src/browser/sync/offline-page.ts'],
  write: false,
});
await build({
  ...esbuildOptions,
  entryPoints: ['src/browser/sync/service-worker.ts'],
  define: { OFFLINE_PAGE_SCRIPT: JSON.stringify(outputFiles[0].text) },
});

// Terser takes a further 5% off esbuild's output, once compressed.
for (const name of listFiles('public', /\.js$/)) {
  const { code = '' } = await minify(readFileSync(`public/${name}`, 'utf8'), { module: true });
  writeFileSync(`public/${name}`, code);
}

// Lightning CSS encodes a browser version as an integer, with the major version in bits 16 to 23.
const cssTargets = Object.fromEntries(MIN_BROWSER_VERSIONS.map(([name, version]) => [name, version << 16]));

for (const name of listFiles(PAGES_DIRECTORY, /\.css$/)) {
  writeFileSync(
    `public/${name}`,
    bundle({ filename: `${PAGES_DIRECTORY}/${name}`, minify: true, targets: cssTargets }).code,
  );
}
