import { expect, test } from 'vitest'
import { typeErrors } from '../docs/type-check.js'

const CODE = `
import { consumeAll, createLimiter, type Decision, type Standing } from '@spillway/core'

export async function uses() {
  const limiter = createLimiter()
  const decision = await limiter.consume('key')
  const combined = await consumeAll({ user: { limiter, key: 'key' } })

  const { allowed, ...rest } = decision
  // @ts-expect-error
  ;({ ...decision }).settle(1)
  // @ts-expect-error
  ;({ ...decision }).release()
  // @ts-expect-error
  ;({ ...decision }).parts
  // @ts-expect-error
  rest.settle(1)
  // @ts-expect-error
  ;({ ...combined }).settle(0)
  // @ts-expect-error
  ;({ ...combined }).release()
  await { ...combined }.parts.user.settle(1)

  const { settle, release, parts } = decision
  const standing: Standing = { ...decision }
  const byHand: Decision = { ...standing, settle, release, parts }
  const whole: Decision = combined
  const some: Pick<Decision, 'settle'> = { settle: async () => {} }
  // @ts-expect-error
  decision.settle = settle
}
`

test('a copy of a decision has in its type only what it has when it runs', () => {
  expect(typeErrors('decision-types', [{ name: 'decision.ts', code: CODE }])).toEqual([])
})
