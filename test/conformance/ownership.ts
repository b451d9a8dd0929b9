import { describe, expect, test } from 'vitest'
import { algorithms, type Start } from './fixture.ts'

const long = 'k'.repeat(10_000)

const distinctKeys = {
  'case and spacing': ['key', 'Key', 'key ', ' key', ''],
  'names that every object has': ['__proto__', 'constructor', 'toString', 'size'],
  'separators and wildcards': ['a:b', 'a::b', 'a%3Ab', 'a|b', 'a\nb', 'a\0b', 'a\0c', 'a', '*'],
  braces: ['{a}', '{a}b', 'a}', '{a', '{}', '}{', '%7Ba%7D', 'a'],
  'text beyond ASCII': ['\u00e9', 'e\u0301', '\u01e9', '日本', '🙂', '🙃'],
  'lone surrogates': ['\ud800', '\ud801', '\udc00', '\ufffd', '?'],
  'long keys with one difference': [long, `${long}a`, `${long}b`, `a${long}`, `${long}a${long}`, `${long}b${long}`],
  'long keys with lone surrogates': [`${long}\ud800`, `${long}\ud801`, `${long}\ufffd`],
  'lengths around 256 bytes': [85, 86, 128, 129, 255, 256, 257].flatMap((n) => ['k'.repeat(n), '日'.repeat(n)]),
}

const admits = async (limiter, key = 'key') => (await limiter.consume(key)).allowed

export function describeOwnership(start: Start) {
  describe('whose usage it is', () => {
    test.each(Object.entries(distinctKeys))('each key has an allowance of its own: %s', async (_kind, keys) => {
      const { limiter } = await start({ limit: 1 })
      for (const expected of [true, false]) {
        for (const [index, key] of keys.entries()) expect(await admits(limiter, key), `key ${index}`).toBe(expected)
      }
    })

    test.each(algorithms)('%s limiters share usage only when they share a name', async (algorithm) => {
      const policy = { algorithm, limit: 1 }
      const { limiter, another, name } = await start(policy)
      await limiter.consume('key')
      expect(await admits(another(policy))).toBe(false)
      expect(await admits(another({ ...policy, name: `${name}-other` }))).toBe(true)
    })

    test.each([':', '|', '/', ' ', '}', ''])('a name and a key do not run together across %j', async (separator) => {
      const { limiter, another, name } = await start({ limit: 1 })
      await limiter.consume(`a${separator}b`)
      expect(await admits(another({ limit: 1, name: `${name}${separator}a` }), 'b')).toBe(true)
    })

    test('each algorithm, window and alignment keeps its own usage', async () => {
      const { another } = await start()
      const shapes = [...algorithms.map((algorithm) => ({ algorithm })), { algorithm: 'fixed-window', align: true }]
      const limiters = shapes.flatMap((shape) => ['1m', '2m'].map((window) => another({ ...shape, window, limit: 1 })))
      for (const expected of [true, false]) {
        for (const limiter of limiters) expect(await admits(limiter)).toBe(expected)
      }
    })

    test("usage follows a policy whatever its name, its place in the list or its window's spelling", async () => {
      const { limiter, another } = await start({ policies: [{ name: 'old', limit: 5, window: '1m' }] })
      await limiter.consume('key', { cost: 3 })
      const policies = [
        { limit: 100, window: '1h' },
        { name: 'new', limit: 5, window: 60_000 },
      ]
      expect(await another({ policies }).consume('key')).toMatchObject({ policy: 'new', remaining: 1 })
    })

    test('a short window that ends does not take a long one with it', async () => {
      const { limiter, another, clock } = await start({ algorithm: 'fixed-window', limit: 1, window: '1d' })
      const brief = another({ algorithm: 'fixed-window', limit: 1, window: '1s' })
      await limiter.consume('key')
      await brief.consume('key')
      clock.now += 5000
      expect(await admits(brief)).toBe(true)
      expect(await admits(limiter)).toBe(false)
    })
  })
}
