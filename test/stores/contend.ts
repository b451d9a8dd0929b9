import { randomUUID } from 'node:crypto'
import { createLimiter } from '@spillway/core'
import { expect, onTestFinished } from 'vitest'
import { answersOf, startInstances, stopInstances } from './instances.ts'

/** Each process keeps its number of calls in flight, until every one of them has made `rounds` in a row. */
export async function contend(connection, store, inFlight: number[], settings) {
  const name = randomUUID()
  const each = inFlight.map((callers, seed) => ({ ...connection, name, callers, seed, ...settings }))
  const children = await startInstances('contender.mjs', each)
  onTestFinished(() => stopInstances(children))
  for (const child of children) child.send('go')
  await answersOf(children)
  for (const child of children) child.send('stop')
  const reports = await answersOf(children)
  expect(reports.map(({ degraded }) => degraded)).toEqual([0, 0, 0, 0])

  const limiter = createLimiter({ name, store, ...reports[0].policy })
  for (let key = 0; key < settings.keys; key++) {
    const charged = reports.reduce((sum, { charges }) => sum + charges[key], 0)
    expect((await limiter.peek(`${key}`)).policies[0].used).toBe(charged)
  }
}
