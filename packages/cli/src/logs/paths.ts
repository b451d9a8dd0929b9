import { Mistake } from '../mistake.js'
import { quoted } from './text.js'

const ORIGIN = /^[a-z][a-z\d+.-]*:\/\/[^/?#]*/i

/** A request's path, with no origin and no query. */
export function pathOf(target: string): string {
  const path = target.replace(ORIGIN, '')
  const end = path.search(/[?#]/)
  return (end < 0 ? path : path.slice(0, end)) || '/'
}

/** By whole segments. `start` has no slash at its end. */
export function isUnder(path: string, start: string): boolean {
  return path.startsWith(start) && (path.length === start.length || path[start.length] === '/')
}

/** A flag's path, with no slash at its end, so the root is empty. */
export function pathOption(flag: string, text: string): string {
  const given = text.trim().replace(ORIGIN, '')
  if (/[*?#]/.test(given)) {
    throw new Mistake(
      `--${flag} takes the start of a path, such as /api, with no pattern or query, not ${quoted(text)}.`,
    )
  }
  return `/${given}`.replace(/^\/+/, '/').replace(/\/+$/, '')
}
