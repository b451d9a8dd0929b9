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

export default defineConfig(({ mode }) => ({ test: mode === 'packaging' ? packaging : suite }))
