/** Builds the browser bundles, then runs the server from source. `npm run dev` reruns this after each change. */
await import('./build.ts');
await (await import('../src/commands/serve.ts')).runServeCommand();
