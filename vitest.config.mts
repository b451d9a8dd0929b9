import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    // Most of the time goes in waiting for real servers, so this pays even on two cores.
    maxWorkers: 3,
    testTimeout: 20_000,
    hookTimeout: 60_000,
    // The tests load the built packages through Node, as an application does.
    server: { deps: { external: [/\/packages\/[^/]+\/dist\//] } },
  },
})
