// A made-up shop's traffic. Every address is one that RFC 5737 or RFC 3849 keeps for documentation.

const SECOND = 1000
const MINUTE = 60 * SECOND
const HOUR = 60 * MINUTE
export const DAY = 24 * HOUR

const VISITS_A_DAY = 2400
const IPV6_VISITORS = 50_000
const BROWSERS = [
  'Mozilla/5.0 (X11; Linux x86_64; rv:136.0) Gecko/20100101 Firefox/136.0',
  'Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/134.0.0.0 Safari/537.36',
  'Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Mobile/15E148',
]

export interface Request {
  /** Milliseconds since the day began. */
  readonly start: number
  readonly end: number
  readonly address: string
  readonly agent: string
  /** Such as `GET /cart`. */
  readonly target: string
  readonly status: number
  readonly bytes: number
}

/** Gives numbers from 0 up to 1. */
export type Random = () => number

export function seeded(seed: number): Random {
  let state = seed
  return () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0
    return state / 2 ** 32
  }
}

/** One day's requests in the order in which they end, which is how a server logs them. */
export function oneDay(random: Random): Request[] {
  const requests: Request[] = []
  const below = (bound: number): number => Math.floor(random() * bound)
  const client =
    (address: string, agent: string) =>
    (start: number, target: string, status = 200): void => {
      const end = start + (random() < 0.01 ? below(8 * SECOND) : 5 + below(120))
      if (start < DAY) requests.push({ start, end, address, agent, target, status, bytes: 200 + below(30_000) })
    }

  // People come mostly in the afternoon. Each page brings a burst of pictures, and then they read it.
  for (let visit = 0; visit < VISITS_A_DAY; visit++) {
    const visitor = below(IPV6_VISITORS).toString(16)
    const address =
      random() < 0.3 ? `${random() < 0.5 ? '192.0.2' : '198.51.100'}.${1 + below(254)}` : `2001:db8:${visitor}::1`
    const send = client(address, BROWSERS[below(BROWSERS.length)])
    let time = (2 * HOUR + below(12 * HOUR) + below(8 * HOUR) + below(6 * HOUR)) % DAY
    do {
      send(time, `GET /products/${below(500)}`, random() < 0.02 ? 404 : 200)
      for (let left = 1 + below(7); left > 0; left--) send(time + 100 + below(600), `GET /pictures/${below(500)}.webp`)
      time += 3 * SECOND + below(45 * SECOND)
    } while (random() < 0.7)
  }

  const monitor = client('203.0.113.10', 'uptime-check/1.0')
  for (let time = 0; time < DAY; time += 30 * SECOND) monitor(time, 'GET /health')

  // Partners fetch their orders every few hours, page after page.
  for (let partner = 0; partner < 6; partner++) {
    const send = client(`203.0.113.${20 + partner}`, 'order-sync/2.4')
    for (let time = below(4 * HOUR); time < DAY; time += 4 * HOUR) {
      const pages = 20 + 20 * partner + below(20)
      for (let page = 0; page < pages; page++) send(time + page * 300, `GET /api/orders?page=${page + 1}`)
    }
  }

  const scraper = client('203.0.113.66', 'python-requests/2.32.3')
  for (let time = 3 * HOUR; time < 3 * HOUR + 35 * MINUTE; time += 200 + below(500)) {
    scraper(time, `GET /products/${below(500)}`)
  }

  const passwordGuesser = client('203.0.113.99', BROWSERS[1])
  for (let time = 20 * HOUR; time < 20 * HOUR + 4 * MINUTE; time += 100 + below(200)) {
    passwordGuesser(time, 'POST /login', 401)
  }

  return requests.sort((one, other) => one.end - other.end)
}
