// One traffic, as many programs and platforms write it. These follow the vendors' descriptions.
import { T } from './logs-files.js'

const CLIENTS = ['192.0.2.1', '2001:db8::7', '192.0.2.1', '198.51.100.2']

export const traffic = (count, from = T) =>
  Array.from({ length: count }, (_, index) => {
    const time = from + index * 3000
    const iso = new Date(time).toISOString()
    const clf = `26/Dec/2026:${iso.slice(11, 19)} +0000`
    const ip = CLIENTS[index % CLIENTS.length]
    const peer = `${ip.includes(':') ? `[${ip}]` : ip}:${50_000 + index}`
    return { index, time, iso, clf, ip, peer, path: `/api/${index}`, id: `r${index}` }
  })

const json = JSON.stringify
const AGENT = 'Mozilla/5.0 Chrome/120.0.0.0 ip 203.0.113.9'
const entry = ({ iso, ip, path }, more) =>
  json({ timestamp: iso, level: 'info', message: 'request', method: 'GET', url: path, ip, status: 200, ...more })

/** Each writes one request, in one line or several. */
export const LINES = {
  combined: ({ ip, clf, path }) => `${ip} - - [${clf}] "GET ${path} HTTP/1.1" 200 2 "-" "${AGENT}"`,
  Envoy: ({ iso, ip, path, id }) =>
    `[${iso}] "GET ${path} HTTP/1.1" 200 - 0 12 4 3 "${ip}" "${AGENT}" "${id}" "example.com" "10.0.0.9:80"`,
  Istio: ({ iso, peer, path, id }) =>
    `[${iso}] "GET ${path} HTTP/2" 200 - via_upstream - "-" 0 12 4 3 "-" "${AGENT}" "${id}" "a" "10.0.0.9:80" inbound|80|| 127.0.0.6:1 10.0.0.9:80 ${peer} - default`,
  Heroku: ({ time, ip, path, id }) =>
    `${new Date(time + 40).toISOString()} heroku[router]: at=info method=GET path="${path}" request_id=${id} fwd="${ip}" service=40ms status=200`,
  S3: ({ clf, ip, path }) =>
    `owner bucket [${clf}] ${ip} - ID REST.GET.OBJECT a "GET ${path} HTTP/1.1" 200 - 1 1 9 8 "-" "${AGENT}" -`,
  'Nginx Proxy Manager': ({ clf, ip, path }) =>
    `[${clf}] - 200 200 - GET https example.com "${path}" [Client ${ip}] [Length 1] [Gzip -] [Sent-to 10.0.0.9] "${AGENT}" "-"`,
  "Nest's logger": ({ iso, ip, path }) =>
    `\x1b[32m[Nest] 7  - \x1b[39m12/26/2026, ${iso.slice(12, 19)} AM \x1b[32m    LOG\x1b[39m [HTTP] GET ${path} 200 12 - curl/8.0 ${ip}`,
  'winston with morgan': (request) =>
    [
      json({ level: 'error', message: 'Bad password', ip: '203.0.113.1', url: '/login', timestamp: request.iso }),
      json({ level: 'info', message: 'Looked up', ip: '203.0.113.2', timestamp: request.iso }),
      json({ level: 'http', message: LINES.combined(request), timestamp: request.iso }),
    ].join('\n'),
  "winston with morgan's short": ({ iso, ip, path }) =>
    json({ level: 'http', message: `${ip} - GET ${path} HTTP/1.1 200 2 - 0.000 ms`, timestamp: iso }),
  "winston's simple format": (request) => `http: ${LINES.combined(request)} {"timestamp":"${request.iso}"}`,
  'express-winston': ({ iso, ip, path }) =>
    json({
      level: 'info',
      message: `HTTP GET ${path}`,
      meta: {
        req: { url: path, method: 'GET', ip, body: { clientIp: '203.0.113.1' } },
        res: { statusCode: 200 },
        responseTime: 0,
      },
      timestamp: iso,
    }),
  'a time in the prefix': ({ iso, ip, path }) =>
    `[${iso.slice(0, 19).replace('T', ' ')}] HTTP: Done ${json({ method: 'GET', path, statusCode: 200, ip })}`,
  'a start, a message and an end with one id': ({ time, ip, path, id }) =>
    [
      json({ time, msg: 'started', requestId: id, method: 'GET', url: path }),
      json({ time: time + 1, msg: 'cache miss', requestId: id, ip }),
      json({ time: time + 2500, msg: 'finished', requestId: id, url: '/0', ip, status: 200 }),
    ].join('\n'),
  'a start and an end with no id': ({ time, ip, path }) =>
    [json({ time, msg: 'in', url: path, ip }), json({ time, msg: 'out', url: path, ip, status: 200 })].join('\n'),
  'one id for all requests': ({ time, ip, path }) =>
    [
      json({ time, msg: 'in', reqId: 1, url: path, ip }),
      json({ time: time + 9, msg: 'out', reqId: 1, status: 200 }),
    ].join('\n'),
  'labelled values': ({ iso, ip, path }) => `[${iso}] Method: GET, URL: ${path}, Status: 200, IP: ${ip}`,
  'console.log': ({ iso, ip, path }) => `${iso} request { method: 'GET', url: '${path}', status: 200, ip: '${ip}' }`,
  'bars between values': ({ iso, ip, path }) => `${iso}|${ip}|GET|${path}|200`,
  "a Date's own text": ({ iso, ip, path }) =>
    `Sat Dec 26 2026 07${iso.slice(13, 19)} GMT+0100 (CET) ${ip} GET ${path} 200`,
  "Fly's prefix": (request) => `${request.iso} app[e78] ams [info]${LINES.combined(request)}`,
  "winston's HH:mm:ss:ms": (request) => entry(request, { timestamp: `${request.iso.slice(0, 19)}:2837` }),
  "text among the app's own calls": ({ iso, ip, path }) =>
    `${iso} info: GET /api/rates at 10.0.0.9 returned 200\n${iso} info: ${ip} GET ${path} 200`,
  "JSON among the app's own calls": (request) =>
    `${entry(request, { url: 'https://example.com/api/rates' })}\n${entry(request)}`,
  'text with no status, and errors with one': ({ iso, ip, path, index }) =>
    `${iso} GET ${path} from ${ip}${index % 5 ? '' : `\n${iso} ERROR GET ${path} 500 from ${ip}`}`,
  'text with a second line for an error': ({ iso, ip, path, index }) =>
    `${iso} INFO GET ${path} 502 ${ip}${index % 5 ? '' : `\n${iso} ERROR GET ${path} 502 ECONNREFUSED 10.0.0.9:80`}`,
  'a level for each status': (request) => entry(request, request.index % 3 ? {} : { level: 'warn', status: 404 }),
  'a second line for a slow request': (request) =>
    [{}, ...(request.index % 3 ? [] : [{ level: 'warn' }])]
      .map((more) => entry(request, { duration: '0ms', ...more }))
      .join('\n'),
  'a second message with the same fields': (request) =>
    `${entry(request)}${request.index % 3 ? '' : `\n${entry(request, { message: 'audit' })}`}`,
  'events with no level': ({ time, ip, path }) =>
    `${json({ time, event: 'login', ip })}\n${json({ time, event: 'end', ip, path, status: 200 })}`,
  'morgan at the start and at the end': (request) =>
    `${LINES.combined(request).replace('200 2', '- -')}\n${LINES.combined(request)}`,
  'Elastic Common Schema': ({ iso, ip, path }) =>
    json({
      '@timestamp': iso,
      host: { ip: '10.0.0.9' },
      client: { ip },
      url: { path },
      http: { request: { method: 'GET' } },
    }),
  "Envoy's JSON": ({ iso, peer, path }) =>
    json({ start_time: iso, path, upstream_remote_address: '10.0.0.9:80', downstream_remote_address: peer }),
  'API Gateway': ({ clf, ip, path, id }) =>
    json({ requestId: id, identity: { sourceIp: ip }, requestTime: clf, routeKey: `GET ${path}` }),
  Azure: ({ time, ip, path }) =>
    json({
      time: new Date(time + 250),
      properties: { requestUri: `https://example.com:443${path}`, clientIp: ip, timeTaken: '0.250' },
    }),
}

const each = (wrap) => (entries) => entries.join('\n').split('\n').map(wrap).join('\n')
const all = (entries) => entries.join('\n').split('\n')
const docker = (line) => json({ log: `${line}\n`, stream: 'stdout', time: '2026-12-27T00:00:00Z' })
const event = (message) => ({ timestamp: T + 9e7, message })

/** Each makes a file of the requests' lines. */
export const WRAPPERS = {
  'a plain file': each((line) => line),
  'docker compose logs': each((line, index) => `web-${1 + (index % 2)}  | ${line}`),
  grep: each((line) => `logs/access.log.1:${line}`),
  'grep -n': each((line, index) => `access.log:${index + 1}:${line}`),
  "Docker's JSON": each(docker),
  journald: each((MESSAGE) => json({ __REALTIME_TIMESTAMP: `${T + 9e7}000`, _PID: '7', MESSAGE })),
  "CloudWatch's CSV": (entries) =>
    `timestamp,message\n${each((line) => `${T + 9e7},"${line.replaceAll('"', '""')}"`)(entries)}`,
  "CloudWatch's JSON": (entries) => json({ events: all(entries).map(docker).map(event) }, null, 4),
  "journald's bytes": each((line) =>
    json({ __REALTIME_TIMESTAMP: `${T + 9e7}000`, MESSAGE: [...Buffer.from(`\x1b[0m${line}`)] }),
  ),
  'CloudWatch Insights': (entries) =>
    json({ results: all(entries).map((value) => [{ field: '@message', value }]) }, null, 2),
  "Loki's answer": (entries) =>
    json({
      data: { result: [{ stream: { app: 'a' }, values: all(entries).map((line) => [`${T + 9e7}000000`, line]) }] },
    }),
  "Elasticsearch's answer": (entries) =>
    json({ hits: { hits: all(entries).map((message) => ({ _source: { message } })) } }),
  'an array on one line': (entries) => json(all(entries).map((textPayload) => ({ textPayload }))),
  'indented objects': each((line) => json(event(line), null, 2)),
}
