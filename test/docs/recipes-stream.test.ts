import { once } from 'node:events'
import { createServer } from 'node:http'
import express from 'express'
import { expect, test, vi } from 'vitest'
import { listen } from '../http/client.js'
import { freezeClock } from '../http/clock.js'
import { sampleFinder } from './sample-finder.js'

const sample = sampleFinder('docs/recipes.md', 'recipes-stream')
freezeClock()
const until = (assertion) => vi.waitFor(assertion, { timeout: 10_000, interval: 5 })
const PROMPT = 'x'.repeat(100)

/** Serves the recipe with a model that counts a character as a token, and streams what `reply` yields. */
async function start(reply, orgOf = (req) => req.get('org')) {
  const { chatRoute } = await sample('function chatRoute')
  const calls = { started: 0, ended: 0 }
  async function* stream(_prompt, _maxReplyTokens, signal) {
    calls.started++
    try {
      for await (const text of reply(signal)) yield { text, tokens: text.length }
    } finally {
      calls.ended++
    }
  }
  const route = chatRoute({ countTokens: (prompt) => prompt.length, stream }, orgOf)
  const { url } = await listen(createServer(express().use(route)))
  const chat = ({ prompt = PROMPT, org = 'acme', signal = undefined } = {}) =>
    fetch(`${url}/chat`, {
      method: 'POST',
      headers: { 'Content-Type': 'application/json', org },
      body: JSON.stringify({ prompt }),
      signal,
    })

  /** Reads the usage from the headers of a request that is too large to be admitted. */
  async function used() {
    const response = await chat({ prompt: 'x'.repeat(90_000) })
    await response.text()
    const remaining = (part) => Number(response.headers.get(`x-ratelimit-remaining-${part}`))
    return { requests: 600 - remaining('requests'), tokens: 90_000 - remaining('tokens') }
  }
  async function expectCharged(tokens) {
    await until(() => expect(calls.ended).toBe(1))
    expect(await used()).toEqual({ requests: 1, tokens })
  }
  return { chat, used, expectCharged, calls }
}

async function stall(signal) {
  if (!signal.aborted) await once(signal, 'abort')
  throw signal.reason
}

test('a whole reply is charged its true tokens, and its headers show the reservation', async () => {
  const { chat, expectCharged } = await start(() => ['a'.repeat(200), 'b'.repeat(300)])
  const response = await chat()
  expect(response.headers.get('x-ratelimit-remaining-tokens')).toBe(String(90_000 - 4100))
  expect(await response.text()).toBe('a'.repeat(200) + 'b'.repeat(300))
  await expectCharged(600)
})

test('a client that leaves mid-stream stops the model, and pays for the tokens so far', async () => {
  const { chat, used, expectCharged } = await start(async function* (signal) {
    yield 'a'.repeat(20)
    await stall(signal)
  })
  const reader = (await chat()).body.getReader()
  expect((await reader.read()).value).toHaveLength(20)
  expect((await used()).tokens).toBe(4100)
  await reader.cancel()
  await expectCharged(120)
})

test('a client that leaves before the first token pays for its prompt', async () => {
  const { chat, expectCharged, calls } = await start(async function* (signal) {
    yield await stall(signal)
  })
  const client = new AbortController()
  const answer = chat({ signal: client.signal })
  await until(() => expect(calls.started).toBe(1))
  client.abort()
  await expect(answer).rejects.toThrow('aborted')
  await expectCharged(100)
})

test('a client that leaves before the route runs stops the model too', async () => {
  const client = new AbortController()
  async function slowOrgOf(req) {
    if (!client.signal.aborted) {
      client.abort()
      await once(req.res, 'close')
    }
    return 'acme'
  }
  const { chat, expectCharged } = await start(async function* (signal) {
    yield await stall(signal)
  }, slowOrgOf)
  await expect(chat({ signal: client.signal })).rejects.toThrow('aborted')
  await expectCharged(100)
})

test('a model that fails mid-stream cuts the reply off, and the tokens so far are charged', async () => {
  const { chat, expectCharged } = await start(function* () {
    yield 'a'.repeat(20)
    throw new Error('overloaded')
  })
  await expect(chat().then((response) => response.text())).rejects.toThrow()
  await expectCharged(120)
})

test('a model that fails before the first token costs no tokens', async () => {
  const { chat, expectCharged } = await start(() => {
    throw new Error('overloaded')
  })
  expect((await chat()).status).toBe(500)
  await expectCharged(0)
})

test("open streams hold their organisation's reservations, and a denial costs no request", async () => {
  const { chat, used } = await start(async function* (signal) {
    yield 'a'
    await stall(signal)
  })
  const large = { prompt: 'x'.repeat(40_000) }
  const responses = [await chat(large), await chat(large), await chat(large), await chat({ ...large, org: 'other' })]
  expect(responses.map(({ status }) => status)).toEqual([200, 200, 429, 200])
  expect(await used()).toEqual({ requests: 2, tokens: 88_000 })
  await Promise.all(responses.map(({ body }) => body.cancel()))
})
