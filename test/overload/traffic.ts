import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { Agent, get } from 'node:http'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { onTestFinished } from 'vitest'

const SERVICE = fileURLToPath(new URL('programs/service.mjs', import.meta.url))
const QUIET = { DO_NOT_TRACK: '1', DENO_NO_UPDATE_CHECK: '1', BUN_RUNTIME_TRANSPILER_CACHE_PATH: '0' }

/** The status is 0 if the connection failed. */
type Answer = { status: number; ms: number }

/** Runs programs/service.mjs in a process of its own, so that making the load does not keep its event loop busy. */
export async function startService(settings = {}, [program, ...args] = [process.execPath]) {
  const child = spawn(program, [...args, SERVICE, JSON.stringify(settings)], {
    env: { ...process.env, ...QUIET },
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  const agent = new Agent({ keepAlive: true })
  onTestFinished(() => {
    agent.destroy()
    child.kill('SIGKILL')
  })
  const port = Number(String(await once(child.stdout, 'data')))

  function call(path: string, { newConnection = false } = {}): Promise<Answer> {
    const sentAt = performance.now()
    return new Promise((resolve) => {
      const end = (status) => resolve({ status, ms: performance.now() - sentAt })
      get({ host: '127.0.0.1', port, path, agent: newConnection ? false : agent }, (response) => {
        response.resume().on('end', () => end(response.statusCode))
      }).on('error', () => end(0))
    })
  }
  const heard = async () => (await fetch(`http://127.0.0.1:${port}/heard`)).json()
  await heard()
  return { call, heard }
}

/** Sends at a steady rate whether or not answers come. `send` gets the seconds since the start. */
export async function steadily<Result>(perSecond: number, seconds: number, send: (at: number) => Promise<Result>) {
  const start = performance.now()
  const sent: Promise<Result>[] = []
  for (let index = 0; index < perSecond * seconds; index++) {
    const early = start + (1000 * index) / perSecond - performance.now()
    if (early > 0) await sleep(early)
    sent.push(send(index / perSecond))
  }
  return Promise.all(sent)
}

export const served = (answers: Answer[]) => answers.filter(({ status }) => status === 200)
export const shareServed = (answers: Answer[]) => served(answers).length / answers.length
export const medianMs = (answers: Answer[]) => answers.map(({ ms }) => ms).sort((a, b) => a - b)[answers.length >> 1]
