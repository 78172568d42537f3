import { defineConfig } from 'vitest/config';

/** Browser tests have long timeouts but no retries, which would hide the races that they exist to find. */
const BROWSER_TEST_OPTIONS = { testTimeout: 180_000, expect: { poll: { timeout: 15_000 } } };

/** Returns a project that inherits the root configuration and overrides it with `testOptions`. */
const createProject = (testOptions: object) => ({ extends: true as const, test: testOptions });

export default defineConfig({
  test: {
    testTimeout: 60_000,
    hookTimeout: 60_000,
    // Tests spend much of their time blocked on socket and disk I/O, so every core gets a worker.
    maxWorkers: '100%',
    restoreMocks: true,
    unstubEnvs: true,
    // A test that makes no assertion fails.
    expect: { requireAssertions: true },
    projects: [
      createProject({
        name: 'unit',
        // Importing the app's modules again for each test file would take a fifth of the run time.
        isolate: false,
        include: ['test/**/*.test.ts'],
        exclude: ['test/e2e/**', '**/postgres.test.ts', '**/*.slow.test.ts'],
      }),
      // Exhaustive tests, and tests that wait for child processes or real timeouts.
      createProject({ name: 'slow', include: ['test/**/*.slow.test.ts'], testTimeout: 300_000 }),
      // The storage and HTTP tests, run on PostgreSQL. `test/support/database.ts` reads TEST_ENGINE.
      createProject({
        name: 'postgres',
        testTimeout: 300_000,
        isolate: false,
        include: [
          'test/{web,storage}/**/*.test.ts',
          'test/commands/{serve.slow,scores,interrupted.slow}.test.ts',
        ],
        exclude: ['**/sqlite.slow.test.ts'],
        env: { TEST_ENGINE: 'postgres' },
      }),
      // `engines` runs the main user flows in Chromium, Firefox and WebKit.
      createProject({
        name: 'engines',
        include: ['test/e2e/engines/*.test.ts'],
        ...BROWSER_TEST_OPTIONS,
      }),
      // `integration` runs the site behind nginx and Caddy, and through a PostgreSQL restart.
      createProject({
        name: 'integration',
        include: ['test/e2e/integration/*.test.ts'],
        env: { TEST_ENGINE: 'postgres' },
        ...BROWSER_TEST_OPTIONS,
      }),
      // `browser` runs the detailed user interface tests in Chromium only.
      createProject({
        name: 'browser',
        include: ['test/e2e/chromium/*.test.ts'],
        ...BROWSER_TEST_OPTIONS,
      }),
    ],
  },
});
