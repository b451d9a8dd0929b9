import { readdirSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { sampleSize } from '../tiers.ts'
import { ALB, CLOUDFRONT, combined, keysOf, read, T } from './logs-files.js'
import { LINES, traffic, WRAPPERS } from './logs-shapes.js'

const { Mistake } = createRequire(import.meta.url)('../../packages/cli/dist/mistake.js')
const seed = 20261226
const fixtures = new URL('fixtures/logs/', import.meta.url)
const SAMPLES = [
  ...readdirSync(fixtures)
    .sort()
    .map((name) => readFileSync(new URL(name, fixtures), 'utf8')),
  ...Object.values(LINES).flatMap((write) => Object.values(WRAPPERS).map((wrap) => wrap(traffic(3).map(write)))),
  ALB.repeat(2),
  CLOUDFRONT,
  'time,ip,path\n2026-12-26T06:28:37Z,192.0.2.1,"/a"\n26/12/2026 06:28:38,::1,/b\n',
]
const PIECES = [...'"\\[]{},;:|-/. \t\r\n\0\ufeff', '', 'null', '1e999', '-1', '\\ud800', '#Fields:', '9'.repeat(400)]

test('a damaged log gives a sound result or a Mistake', async () => {
  const edit = fc.tuple(fc.nat(5000), fc.nat(12), fc.oneof(fc.constantFrom(...PIECES), fc.string({ unit: 'binary' })))
  const options = fc.constantFrom(
    {},
    {},
    { key: 'forwarded' },
    { key: 'user' },
    { path: '/fast' },
    { time: 'time' },
    { hops: 2 },
    { exclude: ['/api', '::1'] },
  )
  let results = 0
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...SAMPLES), fc.array(edit), options, async (sample, edits, options) => {
      const damaged = edits.reduce((text, [place, length, piece]) => {
        const at = place % (text.length + 1)
        return text.slice(0, at) + piece + text.slice(at + length)
      }, sample)
      const log = await read(damaged, options).catch((error) => {
        if (!(error instanceof Mistake)) throw error
      })
      if (!log) return
      results++
      expect(
        log.times.every((time, index) => Number.isSafeInteger(time) && time >= (log.times[index - 1] ?? time)),
      ).toBe(true)
      expect(new Set(keysOf(log)).size).toBe(log.keys.length)
      expect(keysOf(log).every((key) => key.length > 0 && key.length <= 256)).toBe(true)
      // A JSON array may have all its records on one line.
      expect(log.times.length + log.skipped).toBeLessThanOrEqual(damaged.split(/[\r\n]|[}"\]],[{"[]/).length + 1)
    }),
    { seed, numRuns: sampleSize(3000) },
  )
  expect(results).toBeGreaterThan(sampleSize(400))
}, 90_000)

test('what a client writes in its path or agent changes neither its key nor its time', async () => {
  const text = fc
    .array(fc.constantFrom(...PIECES, combined('forged'), ' 1798266599.000 ', `{"time":${T + 9},"ip":"forged"}`, '{}'))
    .map((parts) => parts.join(''))
  const escaped = (value) => JSON.stringify(value).slice(1, -1)
  const cell = (value) => `"${value.replaceAll('"', '""')}"`
  await fc.assert(
    fc.asyncProperty(text, text, async (path, agent) => {
      for (const content of [
        `192.0.2.1 - - [26/Dec/2026:06:28:37 +0000] "GET /${escaped(path)}" 200 2 "-" "${escaped(agent)}"`,
        JSON.stringify({ agent, time: T, ip: '192.0.2.1', path }),
        `agent,time,ip,path\n${cell(agent)},${T},192.0.2.1,${cell(path)}`,
      ]) {
        expect(await read(content)).toMatchObject({ times: Float64Array.of(T), keys: ['ip:192.0.2.1'], skipped: 0 })
      }
    }),
    { seed, numRuns: sampleSize(150) },
  )
})

test('the order is that of a stable sort', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(fc.nat(40), { minLength: 1, maxLength: 2500, size: 'max' }), async (offsets) => {
      const rows = offsets.map((offset, index) => ({ time: T + offset, ip: `c${index}` }))
      const log = await read(rows.map((row) => JSON.stringify(row)).join('\n'))
      rows.sort((a, b) => a.time - b.time)
      expect([[...log.times], keysOf(log)]).toEqual([rows.map(({ time }) => time), rows.map(({ ip }) => ip)])
    }),
    { seed, numRuns: sampleSize(15) },
  )
})

// A parser that backtracks takes hours on these, and so fails by the test's timeout.
test.each([' ', ' [', '"', '\\', '1', ':1 ', ',', '{', '- ', ' a="', 'GET ', '" "', '{ ', '[2026-12-26T06:28:37Z] "'])(
  'a longest line of %j is skipped',
  async (piece) => {
    const line = `x${piece.repeat(999_990 / piece.length)}x\n`
    const shorter = `GET / 200 ${piece.repeat(19_000 / piece.length)}x\n`
    expect((await read(line + combined() + line + shorter)).skipped).toBe(3)
  },
)
