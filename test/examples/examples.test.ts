import { spawn } from 'node:child_process'
import { createInterface } from 'node:readline'
import { fileURLToPath } from 'node:url'
import { describe, expect, onTestFinished, test } from 'vitest'

/** Starts a built example on a free port and returns the first line it prints that includes `text`. */
async function printedLine(example: string, text: string) {
  const file = fileURLToPath(new URL(`../../examples/dist/${example}.js`, import.meta.url))
  const child = spawn(process.execPath, [file], {
    env: { ...process.env, PORT: '0' },
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  onTestFinished(() => void child.kill())
  for await (const line of createInterface(child.stdout)) {
    if (line.includes(text)) return line
  }
  throw new Error(`The ${example} example ended without printing "${text}"`)
}

function urlIn(line: string) {
  return new URL(line.match(/http:\/\/127\.0\.0\.1:\d+[\w/]*/)?.[0] ?? line)
}

async function get(url: URL, headers = {}) {
  const response = await fetch(url, { headers })
  await response.arrayBuffer()
  return response
}

describe.each(['express', 'fastify', 'koa'])('the %s example', (example) => {
  test('prints a curl line whose sixth request gets a 429', async () => {
    const url = urlIn(await printedLine(example, 'do curl'))
    const statuses = []
    for (let sent = 0; sent < 6; sent++) statuses.push((await get(url)).status)
    expect(statuses).toEqual([200, 200, 200, 200, 200, 429])
  })

  test('limits the address it prints by plan, and by the base policy without a known API key', async () => {
    const url = urlIn(await printedLine(example, 'listening'))
    const limitFor = async (headers = {}) => (await get(url, headers)).headers.get('RateLimit-Limit')
    expect(await limitFor()).toBe('60')
    expect(await limitFor({ 'X-API-Key': 'invented' })).toBe('60')
    expect(await limitFor({ 'X-API-Key': 'free-demo-key' })).toBe('20')
    expect(await limitFor({ 'X-API-Key': 'pro-demo-key' })).toBe('100')
  })
})
