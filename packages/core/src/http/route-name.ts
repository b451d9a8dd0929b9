const LONGEST_PATH = 200
/** The scheme and host of a whole URL. */
const ORIGIN = /^[a-z]+:\/\/[^/]*/i
/** A segment with a digit, other than a version such as `v2`, or one that is as long as a token. */
const VARYING = /\/(?!v\d+(?:\/|$))(?:[^/\d]*\d[^/]*|[^/]{24,})/g

const MAX_RECENT = 1000
const LONGEST_URL = 1000

/** By path, since most requests are for a few. */
const recent = new Map<string, { readonly method: string; readonly name: string }>()

/** The name of a request's kind of work: its method and path, with a star for each segment that varies. */
export function routeName(method: string, url: string): string {
  const query = url.indexOf('?')
  const target = query < 0 ? url : url.slice(0, query)
  const known = recent.get(target)
  if (known?.method === method) return known.name
  const name = fold(method, target)
  if (recent.size >= MAX_RECENT) recent.clear()
  if (url.length <= LONGEST_URL) recent.set(target, { method, name })
  return name
}

function fold(method: string, target: string): string {
  const path = target[0] === '/' ? target : target.replace(ORIGIN, '')
  return `${method} ${path.slice(0, LONGEST_PATH).replace(VARYING, '/*')}`
}
