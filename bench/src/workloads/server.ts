import { fork } from 'node:child_process'
import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { appOf, type FrameworkName } from '../contenders/apps/app.js'
import { BARE } from '../contenders/names.js'
import { checkAdmitted, type Round } from './calls.js'

const WARM_UP_REQUESTS = 6000

/** Nanoseconds of a whole server's CPU time a request, under load over loopback from another process. */
export async function server(name: string, settings: { framework: FrameworkName; requests: number }): Promise<Round> {
  const listener = createServer(await appOf(settings.framework, name))
  let served = 0
  listener.on('request', () => served++)
  await once(listener.listen(0, '127.0.0.1'), 'listening')
  const url = `http://127.0.0.1:${(listener.address() as AddressInfo).port}/`
  const { headers } = await fetch(url)
  if (headers.has('RateLimit-Remaining') === (name === BARE)) throw new Error(`${name} is not what it claims to be`)

  const load = fork(new URL('server-load.js', import.meta.url))
  load.on('exit', () => process.exit(1))
  await once(load, 'message')
  async function serve(amount: number): Promise<number> {
    served = 0
    const before = process.cpuUsage()
    load.send({ url, amount })
    const [{ succeeded, answered }] = await once(load, 'message')
    const { user, system } = process.cpuUsage(before)
    checkAdmitted(succeeded, Math.max(1, answered))
    return ((user + system) * 1000) / served
  }
  await serve(WARM_UP_REQUESTS)
  return () => serve(settings.requests)
}
