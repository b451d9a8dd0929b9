import { defineConfig } from 'vitest/config'

const suite = {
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

// These install from a registry and take minutes, so they run only under `--mode packaging`.
const packaging = {
  include: ['test/packaging/*.test.ts'],
  globalSetup: 'test/packaging/prepare.ts',
  testTimeout: 120_000,
  hookTimeout: 600_000,
}

// For use while editing: every layer, but no test that waits long for real time, a failure or another program.
const quick = {
  ...suite,
  include: [
    'test/core/{address-key,likely-mistakes,limiter,memory-conformance,memory-shortcut,options,run}.test.ts',
    'test/http/{callbacks,decision,denials,fastify,keys,options,plans,routes}.test.ts',
    'test/observers/{alerts,dry-run,events,metrics}.test.ts',
    'test/redis/{batching,format,store}.test.ts',
    'test/docs/{errors,links}.test.ts',
  ],
  // Loading the frameworks anew for each file would take longer than the tests.
  isolate: false,
  maxWorkers: 2,
}

export default defineConfig(({ mode }) => ({ test: { packaging, quick }[mode] ?? suite }))
