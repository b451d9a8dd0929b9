import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    testTimeout: 20_000,
    hookTimeout: 60_000,
    // The tests load the built packages through Node, as an application does.
    server: { deps: { external: [/\/packages\/[^/]+\/dist\//] } },
  },
})
