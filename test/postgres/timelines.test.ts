import { memoryStore } from '@spillway/core'
import { describe, test } from 'vitest'
import { describeParts } from '../parts/behaviour.ts'
import { expectPartsToMatchList } from '../parts/timelines.ts'
import { testTimelines } from '../stores/timelines.ts'
import { usePostgres } from './fixture.ts'
import { describeRoutes, routes } from './servers.ts'

describeRoutes('PostgreSQL', (route) => {
  const postgres = usePostgres(route)

  // The arithmetic is the memory store's own, so fewer runs will do than for Redis. Each route plays its own.
  describe('random timelines', () => {
    testTimelines((clock) => postgres.store({ clock }), { seed: 20_260_101 + routes.indexOf(route), numRuns: 25 })
  })

  describe.each([
    ['one store', (clock) => [postgres.store({ clock })]],
    ['PostgreSQL and memory', (clock) => [postgres.store({ clock }), memoryStore({ clock })]],
  ])('parts on %s', (_, storesOn) => {
    test('decide as a list of the same policies', () => expectPartsToMatchList(storesOn, 15), 60_000)
    describeParts(storesOn)
  })
})
