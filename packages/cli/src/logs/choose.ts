import { Mistake } from '../mistake.js'
import { counted } from '../report/figures.js'
import { Grade } from './format.js'
import type { Lines, Sample, Tally } from './tally.js'
import { quoted } from './text.js'

/** A kind with less than this share of the commonest one's lines is no format of the file. */
const STRAY_SHARE = 0.05
const FEW_LINES = 3
const MOST = 0.8
/** Two logs of one request may stamp its start and its end, in whole seconds. */
const ECHO_MS = 2000

/** What else the file has. */
export interface Rest {
  /** All lines that gave no request. */
  readonly skipped: Lines
  /** Those of them that have a route and a status, but no client or no time. */
  readonly incomplete: Lines
}

/** The kinds of line that are a file's requests. Throws if that is unsure. */
export function chooseRequests(file: string, tallies: readonly Tally[], rest: Rest): Tally[] {
  const bySize = tallies.toSorted((one, other) => other.lines.count - one.lines.count)
  const [commonest] = bySize
  const isStray = ({ lines }: Tally): boolean => lines.count < STRAY_SHARE * commonest.lines.count
  const grade = Math.max(...bySize.filter((tally) => !isStray(tally)).map((tally) => tally.grade))
  const best = withoutEchoes(bySize.filter((tally) => tally.grade === grade))
  const [main] = best
  const chosen = best.filter((tally) => tally.format.name === main.format.name || !overlap(tally, main))
  const count = chosen.reduce((sum, { lines }) => sum + lines.count, 0)

  const rivals = [
    ...best.filter((tally) => !chosen.includes(tally) && !isStray(tally)),
    ...bySize.filter((tally) => tally.grade > grade && tally.lines.count > FEW_LINES),
  ].map(({ lines }) => lines)
  if (rivals.length > 0)
    throw unsure(file, [main.lines, ...rivals], 'Keep one kind, as with grep, and give - for the file.')
  const others = grade === Grade.Mention ? rest.skipped : rest.incomplete
  if (grade < Grade.Loose && count < MOST * others.count) {
    const advice = "The second kind lacks a client or a time. Log both for each request, as morgan('combined') does."
    throw unsure(file, [main.lines, rest.incomplete.count > 0 ? rest.incomplete : others], advice)
  }
  return chosen
}

function overlap(one: Tally, other: Tally): boolean {
  return one.from <= other.to && other.from <= one.to
}

/** A proxy and its app, or two loggers, may each write a line for the same request. `tallies` has the largest first. */
function withoutEchoes(tallies: readonly Tally[]): Tally[] {
  const kept: Tally[] = []
  for (const tally of tallies) {
    const index = kept.findIndex((larger) => repeats(tally.sample, larger.sample))
    if (index < 0) kept.push(tally)
    else if (tally.lines.count >= MOST * kept[index].lines.count && knowsMore(tally, kept[index])) kept[index] = tally
  }
  return kept
}

/** Whether most requests of `smaller` are in `larger` too, as far as the samples go. */
function repeats(smaller: readonly Sample[], larger: readonly Sample[]): boolean {
  const end = Math.max(...larger.map(({ time }) => time))
  const covered = smaller.filter(({ time }) => time <= end + ECHO_MS)
  const unmatched = new Set(larger)
  const matched = covered.filter(({ time, path }) => {
    const twin = larger.find(
      (other) => unmatched.has(other) && other.path === path && Math.abs(other.time - time) <= ECHO_MS,
    )
    return path !== undefined && twin !== undefined && unmatched.delete(twin)
  })
  return matched.length > 0 && matched.length >= MOST * Math.min(covered.length, larger.length)
}

/** An app behind a proxy sees few addresses. */
function knowsMore(tally: Tally, other: Tally): boolean {
  const clientsOf = ({ sample }: Tally): number => new Set(sample.map(({ client }) => client)).size
  return tally.keyFound === other.keyFound ? clientsOf(tally) > clientsOf(other) : tally.keyFound
}

function unsure(file: string, kinds: readonly Lines[], advice: string): Mistake {
  const seen = kinds.map(
    ({ count, first: [line] }) => `  ${counted(count, 'line')} like line ${line.number}: ${quoted(line.text)}`,
  )
  return new Mistake([`Cannot tell which lines of ${file} are the requests. It has:`, ...seen, advice].join('\n'))
}
