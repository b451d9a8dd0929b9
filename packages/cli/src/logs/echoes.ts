// One request may have several lines and no id: a proxy's and its app's, or an access line and an error's.
import { isPrivateKey } from './addresses.js'
import { UNANSWERED } from './format.js'
import { SAMPLE_SIZE, type Sample, type Tally } from './tally.js'

export const MOST = 0.8
/** Two logs of one request may stamp its start and its end, in whole seconds. */
const ECHO_MS = 2000

/** Keeps one of each two kinds that log the same requests. `tallies` has the largest first. */
export function withoutEchoes(tallies: readonly Tally[]): Tally[] {
  const kept: Tally[] = []
  for (const tally of tallies) {
    const isAsLarge = (other: Tally): boolean => tally.lines.count >= MOST * other.lines.count
    // A few requests that were given up are often sent again at once.
    const index = kept.findIndex(
      (larger) => (tally.kind.shape !== UNANSWERED || isAsLarge(larger)) && repeats(tally, larger),
    )
    if (index < 0) kept.push(tally)
    else if (isAsLarge(kept[index]) && knowsMore(tally, kept[index])) kept[index] = tally
  }
  return kept
}

/** Whether most requests of `smaller` are in `larger` too. Undefined if the samples do not reach far enough to tell. */
export function repeats(smaller: Tally, larger: Tally): boolean | undefined {
  const covered = coveredBy(larger, smaller)
  if (covered.length === 0) return undefined
  const isTwin = twinTest(smaller, larger)
  const unmatched = [...larger.sample]
  for (const sample of covered) {
    const index = unmatched.findIndex((other) => isTwin(sample, other))
    if (index >= 0) unmatched.splice(index, 1)
  }
  return larger.sample.length - unmatched.length >= MOST * Math.min(covered.length, larger.sample.length)
}

/** Whether most lines of `tally` are about requests in `requests`, however many lines each has. */
export function isAbout(tally: Tally, requests: readonly Tally[]): boolean {
  const covered = coveredBy(requests[0], tally)
  const known = requests.flatMap(({ sample }) => sample)
  if (covered.length === 0) return tally.from <= Math.max(...requests.map(({ to }) => to))
  const matched = covered.filter((sample) => known.some((other) => coincide(sample, other)))
  return matched.length >= MOST * covered.length
}

/** Whether its clients look like a proxy or another service: just one, or mostly private addresses. */
export function seesNoClients(tally: Tally): boolean {
  const { sample } = tally
  if (sample.length > 1 && clientsOf(tally) === 1) return true
  return sample.filter(({ client }) => isPrivateKey(client)).length >= MOST * sample.length
}

function coveredBy({ sample }: Tally, tally: Tally): Sample[] {
  const end = sample.length < SAMPLE_SIZE ? Number.POSITIVE_INFINITY : Math.max(...sample.map(({ time }) => time))
  return tally.sample.filter(({ time }) => time <= end + ECHO_MS)
}

/** Two busy servers get the same paths at the same times, but from other clients. */
function twinTest(one: Tally, other: Tally): (sample: Sample, twin: Sample) => boolean {
  const isOneLogger = one.kind.family === other.kind.family && one.kind.source === other.kind.source
  // Each proxy adds to the forwarded list, and only the app knows the user.
  const keysDiffer = one.keyFound !== other.keyFound || (one.keyFound && !isOneLogger)
  const anyClient = keysDiffer || seesNoClients(one) || seesNoClients(other)
  return (sample, twin) =>
    coincide(sample, twin) &&
    (anyClient || sample.client === twin.client) &&
    (sample.status ?? twin.status) === (twin.status ?? sample.status)
}

function coincide(one: Sample, other: Sample): boolean {
  return one.path !== undefined && one.path === other.path && Math.abs(one.time - other.time) <= ECHO_MS
}

function knowsMore(tally: Tally, other: Tally): boolean {
  if (tally.keyFound !== other.keyFound) return tally.keyFound
  if (seesNoClients(tally) !== seesNoClients(other)) return seesNoClients(other)
  return clientsOf(tally) > clientsOf(other)
}

function clientsOf({ sample }: Tally): number {
  return new Set(sample.map(({ client }) => client)).size
}
