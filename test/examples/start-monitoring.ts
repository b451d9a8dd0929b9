import { copyFile, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { expect, onTestFinished } from 'vitest'
import { freePort, host } from '../redis/servers.ts'
import { startExample, startProgram, urlIn } from './start-example.ts'

export const source = fileURLToPath(new URL('../../examples/monitoring', import.meta.url))

export const eventually = (read) => expect.poll(read, { timeout: 15_000, interval: 50 })

export async function startApp(env = {}) {
  const { printed } = startExample('monitoring/app', env)
  return { printed, url: urlIn(await printed('listening')) }
}

/** Starts Prometheus with the example's configuration, aimed at `app` and sped up. */
export async function startPrometheus(program: string, app: URL) {
  const folder = await mkdtemp(join(tmpdir(), 'spillway-prometheus-'))
  onTestFinished(() => rm(folder, { recursive: true }))
  const config = await readFile(join(source, 'prometheus.yml'), 'utf8')
  await writeFile(
    join(folder, 'prometheus.yml'),
    config.replace(/127\.0\.0\.1:\d+/, app.host).replaceAll('5s', '250ms'),
  )
  await copyFile(join(source, 'rules.yml'), join(folder, 'rules.yml'))

  const address = `${host}:${await freePort()}`
  await startProgram(program, [
    `--config.file=${join(folder, 'prometheus.yml')}`,
    `--storage.tsdb.path=${join(folder, 'data')}`,
    `--web.listen-address=${address}`,
  ]).printed('Server is ready')

  /** The data of a call to Prometheus's HTTP API. */
  async function api(path: string, parameters) {
    const response = await fetch(`http://${address}/api/v1/${path}?${new URLSearchParams(parameters)}`)
    const { data, error } = await response.json()
    if (!response.ok) throw new Error(`${error}: ${JSON.stringify(parameters)}`)
    return data
  }

  /** Each series' value, under its values of `labels`. */
  async function query(expression: string, ...labels: string[]) {
    const { result } = await api('query', { query: expression })
    return Object.fromEntries(
      result.map(({ metric, value }) => [labels.map((label) => metric[label]).join(' '), Number(value[1])]),
    )
  }
  await eventually(() => query('up', 'job')).toEqual({ api: 1 })

  /** Resolves once Prometheus has all that the app has counted so far. */
  async function scraped() {
    const now = Date.now() / 1000
    await eventually(async () => (await query('timestamp(up) and up == 1', 'job')).api).toBeGreaterThan(now)
  }
  return { api, query, scraped }
}
