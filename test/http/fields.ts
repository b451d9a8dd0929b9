import { parseItem, parseList } from 'structured-headers'

/** A Structured Field list, as `[value, parameters]` pairs. */
export const list = (response, name: string) =>
  parseList(response.headers[name]).map(([value, parameters]) => [value, Object.fromEntries(parameters)])

function counters(response, prefix: string) {
  const [limit, remaining, reset] = ['limit', 'remaining', 'reset'].map(
    (name) => parseItem(response.headers[`${prefix}-${name}`])[0],
  )
  return { limit, remaining, reset }
}

export const draft6 = (response) => counters(response, 'ratelimit')

export const legacy = (response) => counters(response, 'x-ratelimit')

/** The names of the response's rate limit fields, of any style, sorted. */
export const fieldNames = (response) =>
  Object.keys(response.headers)
    .filter((name) => name.includes('ratelimit'))
    .sort()
