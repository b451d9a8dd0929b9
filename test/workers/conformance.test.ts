import { durableObjectStore } from '@spillway/cloudflare'
import { memoryStore } from '@spillway/core'
import { describe } from 'vitest'
import { describeConcurrency } from '../conformance/concurrency.ts'
import { starter } from '../conformance/fixture.ts'
import { describeStore } from '../conformance/suite.ts'
import { describeVectors } from '../conformance/vectors.ts'
import { isMatrix } from '../tiers.ts'
import { namespaceOn, useWorkerd } from './workerd.ts'

const workerd = useWorkerd('programs/objects.mjs')
const store = (clock) =>
  durableObjectStore({ namespace: namespaceOn(workerd, clock), timeout: '15s', fallback: memoryStore({ clock }) })

// The arithmetic is the memory store's own, and gets the random tests in full there.
if (isMatrix) describeStore('the Durable Object store', store, { effort: 0.1 })
else {
  describe('the Durable Object store', () => {
    describeVectors(starter(store))
    describeConcurrency(starter(store))
  })
}
