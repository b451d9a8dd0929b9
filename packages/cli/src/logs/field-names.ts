import type { Wanted } from './format.js'

export type Role = 'time' | 'date' | 'duration' | 'address' | 'key' | 'method' | 'target' | 'request'

/** What a named field is for. Of two fields with one role, the lower rank wins. */
export interface Meaning {
  readonly role: Role
  readonly rank: number
  /** The field's plain name. */
  readonly name: string
}

/** `req.remoteAddress`, `req_remote_address` and `Req Remote Address` are one name. */
export function plainName(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '')
}

const names = (list: string): string[] => list.trim().split(/\s+/).map(plainName)

/** Milliseconds in one unit of each duration. A bare `duration` or `time-taken` has the unit that its format gives it. */
export const DURATION_UNITS: ReadonlyMap<string, number | undefined> = new Map([
  ...names('request_time duration_s duration_seconds').map((name) => [name, 1000] as const),
  ...names('responseTime response_time_ms request_time_ms duration_ms latency_ms elapsed_ms').map(
    (name) => [name, 1] as const,
  ),
  ...names('duration time-taken').map((name) => [name, undefined] as const),
])

const KNOWN = {
  time: names(`StartUTC StartLocal EdgeStartTimestamp start_time started_at request_start start
    msec timestamp_ms time_ms epoch_ms timestamp ts time time_iso8601 datetime time_utc timestamp_utc time_local
    event_time created_at requested_at epoch unix_time`),
  date: names('date'),
  duration: [...DURATION_UNITS.keys()],
  address: names(`request.client_ip request.remote_ip req.ip req.remoteAddress ClientHost client_ip c-ip
    remote_addr remote_address remote_ip ip ip_address client_address ClientAddr source_ip src_ip httpRequest.remoteIp
    address addr remote_host remote client key`),
  method: names(
    'req.method request.method ClientRequestMethod method http_method cs-method httpRequest.requestMethod verb',
  ),
  target: names(`req.originalUrl req.url request.uri request.url request.path ClientRequestURI ClientRequestPath
    cs-uri-stem cs-uri path uri url url.path httpRequest.requestUrl endpoint`),
  request: names('request request_line'),
}

const KEYS = new Map([
  ['address', []],
  ['user', names('user remote_user user_id username ClientUsername cs-username req.user.id req.user user.name')],
  [
    'forwarded',
    names(`forwarded x-forwarded-for http_x_forwarded_for xff forwarded_for req.headers.x-forwarded-for
      request.headers.x-forwarded-for headers.x-forwarded-for request_X-Forwarded-For cs(X-Forwarded-For)
      RequestHeaders.x-forwarded-for`),
  ],
])

/** From a plain name to all that it means. */
export function meaningsOfNames(wanted: Wanted): ReadonlyMap<string, readonly Meaning[]> {
  const roles = {
    ...KNOWN,
    time: wanted.time === undefined ? KNOWN.time : [plainName(wanted.time)],
    key: KEYS.get(wanted.key) ?? [plainName(wanted.key)],
  }
  const meanings = new Map<string, Meaning[]>()
  for (const [role, list] of Object.entries(roles) as [Role, string[]][]) {
    for (const [rank, name] of list.entries()) meanings.set(name, [...(meanings.get(name) ?? []), { role, rank, name }])
  }
  return meanings
}
