import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { stripVTControlCharacters } from 'node:util'
import { afterAll, beforeAll, expect, vi } from 'vitest'

export const NEXT = ['next@16.5.3', 'react@19.3.1', 'react-dom@19.3.1']

/** Runs a server for the tests of this suite. It must print `Local:` and its URL. */
export function serving(cwd: string, [program, ...args]: string[], env) {
  const server = { url: '', output: '' }
  let child: ReturnType<typeof spawn> | undefined

  beforeAll(async () => {
    // In a group of its own, since a launcher may start the real program as its child.
    child = spawn(program, args, { cwd, env: { PATH: process.env.PATH, ...env }, detached: true })
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (chunk) => {
        server.output += stripVTControlCharacters(String(chunk))
      })
    }
    await vi.waitFor(() => expect(server.output).toMatch(/Local: +http:\S+\n/), 30_000)
    server.url = server.output.match(/Local: +(\S+)/)[1]
  })

  afterAll(async () => {
    if (child?.exitCode !== null) return
    process.kill(-child.pid, 'SIGKILL')
    await once(child, 'close')
  })

  return server
}
