import { describe, test } from 'vitest'
import { describeStore } from '../conformance/suite.ts'
import { describeParts } from '../parts/behaviour.ts'
import { expectPartsToMatchList } from '../parts/timelines.ts'
import { testTimelines } from '../stores/timelines.ts'
import { useSqlite } from './fixture.ts'

const sqlite = useSqlite()
const store = (clock) => sqlite.store({ clock })

// The arithmetic is the memory store's own, and gets the random tests in full there.
describeStore('the SQLite store', store, { effort: 0.1 })
describe('random timelines on SQLite', () => testTimelines(store, { seed: 20_260_201, numRuns: 25 }))
describe('parts on SQLite', () => {
  test('decide as a list of the same policies', () => expectPartsToMatchList((clock) => [store(clock)], 15), 60_000)
  describeParts((clock) => [store(clock)])
})
