import { spawn } from 'node:child_process'
import { createInterface } from 'node:readline'
import { fileURLToPath } from 'node:url'
import { onTestFinished, vi } from 'vitest'

/** Runs a program until the test ends. `printed` waits for the first line, of either stream, that includes `text`. */
export function startProgram(program: string, args: string[], env = {}) {
  const child = spawn(program, args, { env: { ...process.env, ...env }, stdio: ['ignore', 'pipe', 'pipe'] })
  const closed = new Promise((resolve) => child.once('close', resolve))
  async function stop() {
    child.kill('SIGKILL')
    await closed
  }
  onTestFinished(stop)
  const lines: string[] = []
  for (const stream of [child.stdout, child.stderr]) createInterface(stream).on('line', (line) => lines.push(line))

  function find(text: string) {
    const line = lines.find((line) => line.includes(text))
    if (line === undefined) throw new Error(`${program} did not print "${text}":\n${lines.join('\n')}`)
    return line
  }
  return { stop, printed: (text: string) => vi.waitFor(() => find(text), { timeout: 15_000, interval: 10 }) }
}

/** Starts a built example on a free port. It uses no Redis but one that `env` names. */
export function startExample(example: string, env = {}) {
  const file = fileURLToPath(new URL(`../../examples/dist/${example}.js`, import.meta.url))
  return startProgram(process.execPath, [file], { PORT: '0', REDIS_URL: '', ...env })
}

export function urlIn(line: string) {
  return new URL(line.match(/http:\/\/127\.0\.0\.1:\d+[\w/]*/)?.[0] ?? line)
}

/** Resolves to the response once its body has been read. */
export async function get(url: URL, headers = {}) {
  const response = await fetch(url, { headers })
  await response.arrayBuffer()
  return response
}
