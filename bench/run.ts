/** `npm run bench [name…]`: runs the named benchmarks, or all of them, each in a separate process. */
import { spawnSync } from 'node:child_process';

const BENCHMARK_NAMES = [
  'solver',
  'typos',
  'generation',
  'grading',
  'practice',
  'review',
  'throughput',
  'visit',
  'challenge',
  'growth',
  'migration',
  'backup',
  'expiry',
  'large-player',
  'routes',
  'commands',
  'soak',
];

for (const name of process.argv.length > 2 ? process.argv.slice(2) : BENCHMARK_NAMES) {
  console.log(`\n## ${name}\n`);
  if (!BENCHMARK_NAMES.includes(name))
    console.error(`Unknown benchmark "${name}". Choose from ${BENCHMARK_NAMES.join(', ')}.`);
  const hasPassed =
    BENCHMARK_NAMES.includes(name) &&
    spawnSync(process.execPath, [`bench/${name}.ts`], { stdio: 'inherit' }).status === 0;
  if (!hasPassed) process.exitCode = 1;
}
