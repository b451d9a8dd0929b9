// A sample of the generated services. `npm run bench -- simulation` runs a thousand, and lists those that miss an aim.
import { beforeAll, expect, test } from 'vitest'
import { AIMS, judge } from '../../bench/src/simulation/aims.ts'
import { sampleSize } from '../tiers.ts'

let outcomes = []
beforeAll(() => {
  outcomes = Array.from({ length: Math.max(50, sampleSize(150)) }, (_, index) => judge(index + 1))
}, 180_000)

function figuresOf(aim) {
  const figures = outcomes.map((outcome) => outcome[aim]).filter((figure) => figure !== undefined)
  expect(figures.length).toBeGreaterThan(4)
  return figures.sort((one, other) => one - other)
}

const shareMeeting = (aim) => figuresOf(aim).filter(AIMS[aim].isMet).length / figuresOf(aim).length
const medianOf = (aim) => figuresOf(aim)[figuresOf(aim).length >> 1]

test('a healthy service refuses nobody, and is seldom held up', () => {
  expect(shareMeeting('refused')).toBeGreaterThan(0.98)
  expect(shareMeeting('held')).toBeGreaterThan(0.85)
})

test('most overloaded services serve their capacity', () => {
  expect(medianOf('capacity')).toBeGreaterThan(0.85)
  expect(shareMeeting('laterCapacity')).toBeGreaterThan(0.65)
})

test.each([
  ['otherRoutes', 0.65],
  ['quietTenants', 0.75],
  ['important', 0.85],
])('most overloaded services spare %s', (aim, share) => {
  expect(shareMeeting(aim)).toBeGreaterThan(share)
  expect(medianOf(aim)).toBeGreaterThan(0.99)
})
