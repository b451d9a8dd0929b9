import { createServer } from 'node:http'
import express from 'express'
import { describe, expect, test, vi } from 'vitest'
import { from, listen } from '../http/client.js'
import { freezeClock } from '../http/clock.js'
import { sampleFinder } from './sample-finder.js'

const sample = sampleFinder('docs/recipes.md', 'recipes-login')
const clock = freezeClock()
const MINUTE = 60_000
const GUESSER = '203.0.113.7'
const OWNER = '198.51.100.1'

describe.each([
  { recipe: 'login protection', text: 'tell a guesser', type: 'json', success: 204, failure: 401 },
  {
    recipe: 'a login that redirects',
    text: 'count: () => true',
    type: 'form',
    success: '/account',
    failure: '/login?failed',
  },
])('$recipe', ({ text, type, success, failure }) => {
  async function start(verify = async (_name, password) => password === 'right') {
    const { loginRoute } = await sample(text)
    const { request } = await listen(createServer(express().set('trust proxy', 'loopback').use(loginRoute(verify))))
    return async (username, password, address = GUESSER) => {
      const { status, headers } = await request
        .post('/login')
        .set(from(address))
        .type(type)
        .send({ username, password })
      return headers.location ?? status
    }
  }

  test('five failures lock a name at that address for 15 minutes, an hour, then a day, however it is spelt', async () => {
    const login = await start()
    for (const minutes of [15, 60, 24 * 60, 24 * 60]) {
      for (const name of ['admin', 'Admin', ' ADMIN', 'admin\t', 'ａｄｍｉｎ']) {
        clock.advance(MINUTE)
        expect(await login(name, 'wrong')).toBe(failure)
      }
      expect(await login('guest', 'right')).toBe(success)
      clock.advance(minutes * MINUTE - 1)
      expect(await login('admin', 'right')).toBe(429)
      clock.advance(1)
      expect(await login('admin', 'right')).toBe(success)
    }
  })

  test('one address cannot lock the owner out with refused retries', async () => {
    const login = await start()
    for (let count = 0; count < 70; count++) expect(await login('admin', 'wrong')).toBe(count < 5 ? failure : 429)
    expect(await login('admin', 'right', OWNER)).toBe(success)
    expect(await login('guest', 'right')).toBe(success)
  })

  test('nor by pacing its guesses so that it is never locked', async () => {
    const login = await start()
    for (let round = 0; round < 8; round++) {
      for (let count = 0; count < 4; count++) expect(await login('admin', 'wrong')).toBe(failure)
      expect(await login('admin', 'right', OWNER)).toBe(success)
      clock.advance(15 * MINUTE)
    }
  })

  test('the addresses of one IPv6 subnet are one guesser', async () => {
    const login = await start()
    for (let host = 1; host <= 6; host++)
      expect(await login('admin', 'wrong', `2001:db8::${host}`)).toBe(host <= 5 ? failure : 429)
  })

  test('one address gets twenty failures over all names', async () => {
    const login = await start()
    for (let count = 0; count <= 20; count++)
      expect(await login(`user${count}`, 'wrong')).toBe(count < 20 ? failure : 429)
    expect(await login('user0', 'right', OWNER)).toBe(success)
  })

  test('one name gets fifty failures an hour from all addresses', async () => {
    const login = await start()
    for (let host = 0; host <= 50; host++)
      expect(await login('admin', 'wrong', `192.0.2.${host}`)).toBe(host < 50 ? failure : 429)
    clock.advance(60 * MINUTE)
    expect(await login('admin', 'right', OWNER)).toBe(success)
  })

  test('successes cost nothing under any limit, even as the fifth attempt', async () => {
    const login = await start()
    for (let count = 0; count < 4; count++) await login('admin', 'wrong')
    for (let count = 0; count < 51; count++) expect(await login('admin', 'right')).toBe(success)
    expect([await login('admin', 'wrong'), await login('admin', 'right')]).toEqual([failure, 429])
  })

  test('of twenty guesses in parallel, five are checked', async () => {
    const held = []
    const login = await start(() => new Promise((resolve) => held.push(resolve)))
    const answers = []
    const guesses = Array.from({ length: 20 }, async () => answers.push(await login('admin', 'wrong')))
    await vi.waitFor(() => expect(answers).toEqual(Array(15).fill(429)), { timeout: 10_000, interval: 5 })
    for (const resolve of held) resolve(false)
    await Promise.all(guesses)
    expect(held).toHaveLength(5)
  })

  test('names that are not text share the five guesses of their address', async () => {
    const login = await start()
    for (const name of [undefined, null, ['admin', 'guest'], {}, []]) expect(await login(name, 'wrong')).toBe(failure)
    expect(await login(undefined, 'wrong')).toBe(429)
    expect(await login(undefined, 'wrong', OWNER)).toBe(failure)
  })
})

describe('a login that clears its count', () => {
  async function start(verify = async (_name, password) => password === 'right') {
    const { loginRoute } = await sample('pairs.reset')
    const route = loginRoute(verify, (req) => req.body.username)
    const { request } = await listen(createServer(express().set('trust proxy', 'loopback').use(route)))
    const login = async (username, password, address = GUESSER) =>
      (await request.post('/login').set(from(address)).send({ username, password })).status
    async function fail(count, username) {
      for (let sent = 0; sent < count; sent++) expect(await login(username, 'wrong')).toBe(401)
    }
    return { login, fail }
  }

  test('a success gives five new tries, and the next lockout is the shortest again', async () => {
    const { login, fail } = await start()
    await fail(5, 'admin')
    expect(await login('admin', 'right')).toBe(429)
    clock.advance(15 * MINUTE)
    await fail(4, 'admin')
    expect(await login('admin', 'right')).toBe(204)
    await fail(5, 'admin')
    clock.advance(15 * MINUTE - 1)
    expect(await login('admin', 'right')).toBe(429)
    clock.advance(1)
    expect(await login('admin', 'right')).toBe(204)
  })

  test("logging in to one's own account clears neither another name's count nor the address's", async () => {
    const { login, fail } = await start()
    for (let count = 0; count < 19; count++) {
      await fail(1, count < 5 ? 'admin' : `user${count}`)
      expect(await login('own', 'right')).toBe(204)
    }
    expect(await login('admin', 'wrong')).toBe(429)
    await fail(1, 'last')
    expect(await login('another', 'wrong')).toBe(429)
  })

  test("the owner's login elsewhere clears neither a guesser's lockout nor the name's count", async () => {
    const { login, fail } = await start()
    await fail(5, 'admin')
    for (let host = 0; host < 44; host++) expect(await login('admin', 'wrong', `192.0.2.${host}`)).toBe(401)
    expect(await login('admin', 'right', OWNER)).toBe(204)
    expect(await login('admin', 'wrong')).toBe(429)
    expect(await login('admin', 'wrong', '192.0.2.100')).toBe(401)
    expect(await login('admin', 'wrong', '192.0.2.101')).toBe(429)
  })
})
