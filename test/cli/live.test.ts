// Real servers write the log while a real limiter decides, on the real clock. A replay must make the same denials.
import { once } from 'node:events'
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs'
import { get } from 'node:http'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { rateLimit } from '@spillway/express'
import express from 'express'
import morgan from 'morgan'
import { pinoHttp } from 'pino-http'
import { expect, onTestFinished, test, vi } from 'vitest'
import { describeWith } from '../examples/programs.ts'
import { startProgram } from '../examples/start-example.ts'
import { freePort, host } from '../redis/servers.ts'
import { folderWith } from './command.ts'

const WINDOW_MS = 400
/** A server's stamp and the limiter's clock are read a moment apart, so no request may be this near a window's edge. */
const MARGIN_MS = 25
/** How many requests each client sends in each wave. At most 3 of them are admitted. */
const WAVES = [
  { '192.0.2.1': 5, '192.0.2.2': 3, '192.0.2.3': 1 },
  { '192.0.2.1': 6, '192.0.2.2': 4 },
  { '192.0.2.1': 3, '192.0.2.2': 4, '192.0.2.3': 2 },
]
const REQUESTS = 28
const TRIES = 10

async function startApp(logger = (_request, _response, next) => next()) {
  const unfinished = []
  const server = express()
    .set('trust proxy', 'loopback')
    .use(logger, rateLimit({ algorithm: 'sliding-window', limit: 3, window: WINDOW_MS }))
    .use((_request, response) => {
      response.write('admitted')
      unfinished.push(response)
    })
    .listen(0, host)
  await once(server, 'listening')
  onTestFinished(() => {
    server.close().closeAllConnections()
  })
  // Admitted requests all end together, after the denied ones. A replay by end times or file order would be far off.
  function finish() {
    for (const response of unfinished.splice(0)) response.end()
  }
  return { port: server.address().port, finish }
}

/** Each client's denials, or undefined if the machine was too busy to send a wave within one window. */
async function sendWaves(port: number, path: string) {
  const denials = {}
  let inTime = true
  for (const wave of WAVES) {
    const started = Date.now()
    for (const [client, count] of Object.entries(wave)) {
      for (let sent = 0; sent < count; sent++) {
        const headers = { 'x-forwarded-for': client }
        const [response] = await once(get({ host, port, path, headers, agent: false }), 'response')
        if (response.resume().statusCode === 429) denials[`ip:${client}`] = (denials[`ip:${client}`] ?? 0) + 1
      }
    }
    inTime &&= Date.now() - started < WINDOW_MS - MARGIN_MS
    await setTimeout(WINDOW_MS + MARGIN_MS)
  }
  return inTime ? denials : undefined
}

async function expectSameDenials({ folder, json }, { port, finish }) {
  let live: object | undefined
  let tries = 0
  while (live === undefined && tries < TRIES) live = await sendWaves(port, `/try-${++tries}`)
  finish()
  const lines = () => readFileSync(join(folder, 'access.log'), 'utf8').trim().split('\n')
  await vi.waitFor(() => expect(lines()).toHaveLength(tries * REQUESTS), 10_000)

  const policy = `--algorithm sliding-window --limit 3 --window ${WINDOW_MS}ms`
  const replayed = await json(`replay access.log --key forwarded --path /try-${tries} ${policy}`)
  expect(replayed).toMatchObject({ requests: REQUESTS, skipped: 0, clients: 3 })
  expect(live).toEqual({ 'ip:192.0.2.1': 5, 'ip:192.0.2.2': 2 })
  expect(Object.fromEntries(replayed.results[0].top.map(({ key, denied }) => [key, denied]))).toEqual(live)
}

const streamIn = ({ folder }) => ({ write: (line) => appendFileSync(join(folder, 'access.log'), line) })

test("pino-http's log replays to the live denials", { timeout: 60_000 }, async () => {
  const place = folderWith()
  await expectSameDenials(place, await startApp(pinoHttp({}, streamIn(place))))
})

test("morgan's log replays to the live denials", { timeout: 60_000 }, async () => {
  const place = folderWith()
  const format =
    ':remote-addr - :remote-user [:date[iso]] ":method :url HTTP/:http-version" :status :res[content-length] ' +
    '":referrer" ":user-agent" ":req[x-forwarded-for]" :total-time ms'
  await expectSameDenials(place, await startApp(morgan(format, { stream: streamIn(place) })))
})

describeWith(['nginx'], "nginx's log", ({ nginx }) => {
  const FORMATS = {
    combined: `'$remote_addr - $remote_user [$time_local] "$request" $status $body_bytes_sent '
      '"$http_referer" "$http_user_agent" "$http_x_forwarded_for" $msec $request_time'`,
    JSON: `escape=json '{"msec":$msec,"remote_addr":"$remote_addr","xff":"$http_x_forwarded_for",'
      '"request":"$request","request_time":$request_time}'`,
  }

  test.each(Object.keys(FORMATS))('as %s, replays to the live denials', { timeout: 60_000 }, async (format) => {
    const place = folderWith()
    const app = await startApp()
    const port = await freePort()
    const temporary = ['client_body', 'proxy', 'fastcgi', 'scgi', 'uwsgi'].map((kind) => `${kind}_temp_path ${kind};`)
    writeFileSync(
      join(place.folder, 'nginx.conf'),
      `daemon off; master_process off; pid nginx.pid; error_log stderr notice; events { worker_connections 1024; }
      http {
        log_format timed ${FORMATS[format]};
        access_log access.log timed; proxy_buffering off; ${temporary.join(' ')}
        server { listen ${host}:${port}; location / { proxy_pass http://${host}:${app.port}; } }
      }`,
    )
    await startProgram(nginx, ['-p', place.folder, '-c', 'nginx.conf', '-e', 'stderr']).printed('nginx/')
    await expectSameDenials(place, { ...app, port })
  })
})
