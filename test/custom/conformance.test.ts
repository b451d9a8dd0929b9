import { customStore } from '@spillway/core'
import { describe } from 'vitest'
import { describeStore } from '../conformance/suite.ts'
import { testTimelines } from '../stores/timelines.ts'
import { mapBackend } from './backends.mjs'

const { functions } = mapBackend()
const store = (clock) => customStore({ ...functions, clock, timeout: '15s' })

// The arithmetic is the memory store's own, and gets the random tests in full there.
describeStore('a custom store', store, { effort: 0.1 })
describe('random timelines on a custom store', () => testTimelines(store, { seed: 20_260_301, numRuns: 25 }))
