// How `replay` and `suggest` name the clients that a limit denies.
import { InvalidArgumentError, Option } from 'commander'
import { wholeNumber } from '../candidates/policy-text.js'
import type { Denials } from '../replay/result.js'
import { figure, moreClients } from '../report/figures.js'
import { shown } from '../terminal/escape.js'
import { tableLines } from '../terminal/table.js'

export function topFlag(byDefault: number): Option {
  return new Option('--top <count>', 'how many denied clients to name, or all').default(byDefault).argParser(readTop)
}

function readTop(written: string): number {
  const text = written.normalize('NFKC').trim()
  const count = /^all$/i.test(text) ? Number.POSITIVE_INFINITY : wholeNumber(text)
  if (count === undefined) throw new InvalidArgumentError('Give a whole number, such as 50, or all.')
  return count
}

/** A paragraph for each result that has clients to name. */
export function deniedLists(results: readonly Denials[], top: number): Iterable<string>[] {
  return results.filter(({ denied }) => denied > 0 && top > 0).map((result) => deniedList(result, top))
}

function* deniedList({ candidate, clientsDenied, mostDenied }: Denials, top: number): Generator<string> {
  yield `Most denied by ${shown(candidate.name)}:`
  yield* tableLines(function* () {
    yield ['client', 'requests', 'denied']
    for (const { key, requests, denied } of mostDenied(top)) yield [shown(key), figure(requests), figure(denied)]
  })
  if (clientsDenied > top) yield moreClients(clientsDenied - top)
}
