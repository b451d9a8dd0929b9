const LONGEST_PATH = 200
/** The scheme and host of a whole URL. */
const ORIGIN = /^[a-z]+:\/\/[^/]*/i
/** A segment with a digit, other than a version such as `v2`, or one that is as long as a token. */
const VARYING = /\/(?!v\d+(?:\/|$))(?:[^/\d]*\d[^/]*|[^/]{24,})/g

/** The name of a request's kind of work: its method and path, with a star for each segment that varies. */
export function routeName(method: string, url: string): string {
  const query = url.indexOf('?')
  const target = query < 0 ? url : url.slice(0, query)
  const path = target[0] === '/' ? target : target.replace(ORIGIN, '')
  return `${method} ${path.slice(0, LONGEST_PATH).replace(VARYING, '/*')}`
}
