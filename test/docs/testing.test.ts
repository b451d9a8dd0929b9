import { describe } from 'vitest'
import { runnableSamples } from './samples.js'

// The samples are test files, so importing one declares its tests here.
for (const [heading, load] of runnableSamples('docs/testing.md')) describe(heading, load)
