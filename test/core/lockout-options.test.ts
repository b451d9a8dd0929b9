import { createLimiter } from '@spillway/core'
import { expect, test } from 'vitest'
import { until } from '../http/until.ts'
import { captureWarnings, warning } from '../http/warnings.ts'

test.each([
  [{ blockFor: [] }, /"blockFor".*1 to 100 durations/],
  [{ blockFor: Array(101).fill('1m') }, /"blockFor".*1 to 100 durations/],
  [{ blockFor: '1m, 5m' }, /"blockFor".*a list such as/],
  [{ blockFor: ['1m', 0] }, /"blockFor\[1\]".*1 or more/],
  [{ plans: { pro: { blockFor: ['1m', '5'] } } }, /"plans.pro.blockFor\[1\]".*no unit/],
  [{ blockFor: '1m', forgetAfter: '1d' }, /"forgetAfter".*give "blockFor" a list/],
  [{ blockFor: ['1m'], forgetAfter: 0 }, /"forgetAfter".*1 or more/],
  [{ policies: [{}], forgetAfter: '1d' }, /"forgetAfter".*move it into that list/],
])('mistake %# is refused at start-up, with the remedy', (options, message) => {
  expect(() => createLimiter(options)).toThrow(message)
})

test('a length that looks like seconds gets a warning', async () => {
  const warnings = captureWarnings()
  createLimiter({ blockFor: ['1m', 900] })
  await until(() =>
    expect(warnings).toEqual([warning('SPILLWAY_SHORT_WINDOW', expect.stringContaining('blockFor[1]'))]),
  )
})

test('unblock refuses what is no key', async () => {
  await expect(createLimiter().unblock(undefined)).rejects.toThrow(/key/)
})
