import { inspect } from 'node:util'
import type { Policy } from '@spillway/core'
import { keyNameOf, type ReadOptions } from '../logs/request-log.js'
import { shown } from '../terminal/escape.js'

/** The `rateLimit(...)` call that enforces `policies`, on one line. */
export function lineToPaste(policies: readonly Policy[]): string {
  return `rateLimit(${source(policies.length === 1 ? policies[0] : { policies })})`
}

/** What the app must add to the line, which by itself limits every request by its address. */
export function stepsAfterPasting({ key, hops, path, method, exclude }: ReadOptions): string[] {
  const steps: string[] = []
  const name = keyNameOf({ key, hops })
  if (/^forwarded$/i.test(name)) {
    steps.push(
      hops && hops > 1
        ? `Make your app trust ${hops} proxies, so that the address is entry ${hops} from the end of X-Forwarded-For.`
        : 'Make your app trust its proxy, so that the address is the last entry of X-Forwarded-For.',
    )
  } else if (!/^address$/i.test(name)) {
    steps.push(`Add a key function that returns the request's "${shown(name)}". Without one, it limits by address.`)
  }
  if (path !== undefined || method !== undefined) {
    const requests = method === undefined ? 'requests' : `${shown(method.trim().toUpperCase())} requests`
    const where = path === undefined ? '' : ` under ${shown(path.trim())}`
    steps.push(`Apply it only to ${requests}${where}. The replay counted no others.`)
  }
  if (exclude) steps.push(`Exempt ${shown(exclude.join(', '))} with "skip" or "allowList". The replay left them out.`)
  return steps
}

function source(value: unknown): string {
  if (value instanceof Date) return source(value.toISOString())
  if (Array.isArray(value)) return `[${value.map(source).join(', ')}]`
  if (typeof value !== 'object' || value === null) return inspect(value, { breakLength: Number.POSITIVE_INFINITY })
  const options = Object.entries(value).filter(([, option]) => option !== undefined)
  return options.length === 0 ? '{}' : `{ ${options.map(([name, option]) => `${name}: ${source(option)}`).join(', ')} }`
}
