import { holdsAddresses } from './addresses.js'
import { METHODS, type Wanted } from './format.js'

export type Role = keyof typeof NAMES | 'key'

/** What a named field is for. Of two fields with one role, the lower rank wins. */
export interface Meaning {
  readonly role: Role
  readonly rank: number
  /** The plain name that it was known by. */
  readonly name: string
  /** What its value must look like, if the name alone is not proof. */
  readonly fits?: ((value: string) => boolean) | undefined
}

interface Names {
  /** Names that count only as a field's whole name. */
  readonly whole?: string
  /** Names that also count at the end of a longer one, at any depth, if the value fits. */
  readonly ending?: string
  readonly fits?: (value: string) => boolean
}

/** `req.remoteAddress`, `req_remote_address` and `Req Remote Address` are one name. */
export function plainName(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '')
}

const names = (list = ''): string[] => list.split(/\s+/).filter(Boolean).map(plainName)
const like = (pattern: RegExp) => (value: string) => pattern.test(value)

const FORWARDED = 'x-forwarded-for forwarded_for xff forwarded fwd'
const NAMES = {
  time: {
    whole: `StartUTC StartLocal EdgeStartTimestamp start_time started_at request_start start
      msec timestamp_ms time_ms epoch_ms timestamp ts time time_iso8601 datetime time_utc timestamp_utc time_local
      event_time created_at requested_at epoch unix_time`,
    ending:
      'request_time_epoch request_time start_time timestamp time_generated time_generated_utc time_unix_nano datetime time ts',
    fits: like(/\d:\d\d|^\d{10}(?:\d{3}){0,3}(?:\.\d+)?$/),
  },
  date: { whole: 'date' },
  duration: {
    whole: 'latency service elapsed',
    ending: `request_time duration_s duration_seconds responseTime response_time_ms request_time_ms duration_ms latency_ms
      elapsed_ms duration time-taken`,
    fits: like(/^\d{1,12}(?:[.,]\d+)?(?:e-\d+)?\s?(?:ms|s)?$/),
  },
  address: {
    whole: `request.client_ip request.remote_ip req.ip req.remoteAddress ClientHost client_ip c-ip
      remote_addr remote_address remote_ip ip ip_address client_address ClientAddr source_ip src_ip httpRequest.remoteIp
      address addr remote_host remote client key`,
    ending: `client_ip client_address client_addr client_ip_address remote_ip remote_address remote_addr source_ip
      source_address caller_ip caller_ip_address peer_address real_ip connecting_ip c-ip ip ip_address ${FORWARDED}`,
    fits: holdsAddresses,
  },
  method: {
    whole: 'req.method request.method ClientRequestMethod method http_method cs-method httpRequest.requestMethod verb',
    ending: 'method',
    fits: like(new RegExp(`^(?:${METHODS})$`, 'i')),
  },
  target: {
    whole: `req.originalUrl req.url request.uri request.url request.path ClientRequestURI ClientRequestPath
      cs-uri-stem cs-uri originalUrl path uri url url.path httpRequest.requestUrl endpoint`,
    ending: 'originalUrl url.original uri-stem uri url path http.target',
    fits: like(/^(?:\/|https?:\/\/)/),
  },
  request: { whole: 'request request_line', ending: 'request route_key', fits: like(/^[A-Z]+ +\//) },
  status: { ending: 'status status_code response_code', fits: like(/^\d{1,3}$/) },
  id: { whole: 'req.id', ending: 'request_id req_id correlation_id' },
  pid: { whole: 'pid' },
  host: { whole: 'hostname' },
  level: { whole: 'level severity log.level' },
  stack: { whole: 'stack err.stack error.stack' },
  message: {
    whole: `log message msg textPayload jsonPayload.message line body body.stringValue _raw content text properties
      _source.message _source.log attributes.message event`,
  },
} satisfies Record<string, Names>

const KEYS = new Map<string, Names>([
  ['address', {}],
  [
    'user',
    {
      whole: 'user remote_user user_id username ClientUsername cs-username req.user.id req.user user.name',
      ending: 'user_id username',
    },
  ],
  ['forwarded', { ending: FORWARDED }],
])

/** Words that mark a field as another machine's, or as the client's own text. */
const ELSEWHERE = new Set(
  names(`upstream origin backend target destination dest dst server local host s edge node pod container kubernetes
    resource labels body payload query params cookies err error referer referrer redirect file db process`),
)
/** A client can write any header, so one ranks below every other field. */
const HEADER_RANK = 2000
const ENDING_RANK = 1000

/** Milliseconds in one unit of each duration. Any other has the unit that its value or its format gives it. */
export const DURATION_UNITS: ReadonlyMap<string, number> = new Map([
  ...names('request_time duration_s duration_seconds').map((name) => [name, 1000] as const),
  ...names('responseTime response_time_ms request_time_ms duration_ms latency_ms elapsed_ms').map(
    (name) => [name, 1] as const,
  ),
])

/** Makes a function from a field's name, with dots between its levels, to all that it means. */
export function meaningFinder(wanted: Wanted): (path: string) => Meaning[] {
  const known = Object.entries({ ...NAMES, key: KEYS.get(wanted.key) ?? {} }) as [Role, Names][]
  const roles = known
    .filter(([role]) => role !== 'time' || wanted.time === undefined)
    .map(([role, { whole, ending, fits }]) => ({ role, whole: names(whole), ending: names(ending), fits }))
  const given = [['time', wanted.time] as const, ['key', KEYS.has(wanted.key) ? undefined : wanted.key] as const]

  return (path) => {
    const words = path.split(/[^\p{L}\p{N}]+|(?<=\p{Ll})(?=\p{Lu})/u).map(plainName)
    const name = words.join('')
    const meanings: Meaning[] = []
    for (const { role, whole, ending, fits } of roles) {
      if (whole.includes(name)) {
        // A `service` may be a name, and a `request_time` a time.
        const isDuration = role === 'duration'
        meanings.push({
          role,
          name,
          rank: whole.indexOf(name) + (isDuration ? 100 : 0),
          fits: isDuration ? fits : undefined,
        })
        continue
      }
      const start = words.findIndex((_, index) => ending.includes(words.slice(index).join('')))
      const before = words.slice(0, Math.max(start, 0))
      const isHeader = before.some((word) => word.startsWith('header'))
      if (start < 0 || before.some((word) => ELSEWHERE.has(word))) continue
      if (isHeader && role !== 'address' && role !== 'key') continue
      const end = words.slice(start).join('')
      const base = isHeader ? HEADER_RANK : role === 'duration' && start === 0 ? 0 : ENDING_RANK
      meanings.push({ role, name: end, rank: base + ending.indexOf(end) + start / 100, fits })
    }
    // A name that the user gives may leave out the levels above it.
    const levels = path.split('.')
    for (const [role, name] of given) {
      const rank = levels.findIndex((_, index) => name && plainName(levels.slice(index).join('')) === plainName(name))
      if (name && rank >= 0) meanings.push({ role, rank, name: plainName(name) })
    }
    return meanings
  }
}
