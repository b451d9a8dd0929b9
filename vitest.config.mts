import { defineConfig } from 'vitest/config'
import { quickTests } from './test/workspace/quick-tests.ts'

// Every test at its full size, on every version and route. test/tiers.ts reads TIER.
const matrix = {
  env: { TIER: 'matrix' },
  include: ['test/**/*.test.ts'],
  exclude: ['**/node_modules/**', 'test/packaging/**'],
  // Most of the time goes in waiting for real servers, so this pays even on two cores.
  maxWorkers: 3,
  testTimeout: 20_000,
  hookTimeout: 60_000,
  // Property tests draw thousands of short windows. Tests still hear the warning.
  execArgv: ['--disable-warning=SPILLWAY_SHORT_WINDOW'],
  // The tests load the built packages through Node, as an application does.
  server: { deps: { external: [/\/packages\/[^/]+\/dist\//] } },
}

// `npm test`. Each feature of the files that it leaves out has tests in other files.
const suite = {
  ...matrix,
  env: { TIER: 'sample' },
  exclude: [
    ...matrix.exclude,
    // Long runs from end to end.
    'test/outages/{chaos,flood}.test.ts',
    'test/redis/failures/chaos.test.ts',
    'test/postgres/fleet.test.ts',
    'test/examples/saas-nginx.test.ts',
    // The same scenarios on a second store.
    'test/postgres/{admin-fleet,admin-instances,prefetch}.test.ts',
    'test/redis/random-aborts.test.ts',
  ],
  maxWorkers: 4,
}

// These install from a registry and take minutes, so they run only under `--mode packaging`.
const packaging = {
  include: ['test/packaging/*.test.ts'],
  globalSetup: 'test/packaging/prepare.ts',
  testTimeout: 120_000,
  hookTimeout: 600_000,
}

// For use while editing: a few files for every package.
const quick = {
  ...suite,
  include: [
    ...Object.values(quickTests).flatMap((names) => names.map((name) => `test/${name}.test.ts`)),
    'test/docs/{errors,links}.test.ts',
    'test/workspace/*.test.ts',
  ],
  // Loading the frameworks anew for each file would take longer than the tests.
  isolate: false,
  maxWorkers: 2,
}

// A server that other tests starve of CPU is truly overloaded, and rightly sheds. So these run last, and alone.
const REAL_TIME = 'test/overload/cases.test.ts'
const withRealTimeLast = (tests) => ({
  projects: [
    { test: { ...tests, name: 'main', exclude: [...tests.exclude, REAL_TIME] } },
    { test: { ...tests, name: 'real time', include: [REAL_TIME], sequence: { groupOrder: 1 } } },
  ],
})

export default defineConfig(({ mode }) => ({
  test: { packaging, quick }[mode] ?? withRealTimeLast(mode === 'matrix' ? matrix : suite),
}))
