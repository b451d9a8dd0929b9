import { Mistake } from '../mistake.js'
import { counted } from '../report/figures.js'
import { isAbout, MOST, repeats, seesNoClients, withoutEchoes } from './echoes.js'
import { Grade } from './format.js'
import type { Lines, Tally } from './tally.js'
import { quoted } from './text.js'

/** A kind with less than this share of the commonest one's lines is no format of the file. */
const STRAY_SHARE = 0.05
const FEW_LINES = 3
const LACKING =
  "The second kind lacks a client or a time. Log both on each request's line, as morgan('combined') and pino's JSON do."

/** What else the file has. */
export interface Rest {
  /** All lines that gave no request. */
  readonly skipped: Lines
  /** Those of them that have a route and a status, but no client or no time. */
  readonly incomplete: Lines
  /** Those that have only a route. */
  readonly routes: Lines
}

/** The kinds of line that are a file's requests. Throws if that is unsure. */
export function chooseRequests(file: string, tallies: readonly Tally[], rest: Rest): Tally[] {
  const bySize = withoutRemarks(tallies).toSorted((one, other) => other.lines.count - one.lines.count)
  const [commonest] = bySize
  const isStray = ({ lines }: Tally): boolean => lines.count < STRAY_SHARE * commonest.lines.count
  const grade = Math.max(...bySize.filter((tally) => !isStray(tally)).map((tally) => tally.grade))
  const distinct = withoutEchoes(bySize.filter((tally) => tally.grade === grade))
  const [largest] = distinct
  const main =
    distinct.find((tally) => !isOutgoing(tally) && tally.lines.count >= MOST * largest.lines.count) ?? largest
  const isFamily = ({ kind }: Tally): boolean => kind.family === main.kind.family
  const best = distinct.filter((tally) => isFamily(tally) || !isOutgoing(tally) || isOutgoing(main))
  const chosen = best.filter((tally) => isFamily(tally) || !overlap(tally, main))
  const count = chosen.reduce((sum, { lines }) => sum + lines.count, 0)

  // A fuller kind may have only some of the requests: the audited ones, or those since a change of format.
  const hasOthers = (tally: Tally): boolean => {
    if (tally.grade < Grade.Route || isStray(tally) || isOutgoing(tally) || isAbout(tally, chosen)) return false
    if (isOutgoing(main) || !overlap(tally, main) || (tally.kind.isLoose && isFamily(tally))) return true
    return count < MOST * tally.lines.count && (tally.grade === Grade.Loose || repeats(main, tally) === true)
  }
  const rivals = [
    ...best.filter((tally) => !chosen.includes(tally) && !isStray(tally)),
    ...bySize.filter((tally) => tally.grade > grade && tally.lines.count > FEW_LINES && !isOutgoing(tally)),
    ...bySize.filter((tally) => tally.grade < grade && hasOthers(tally)),
  ].map(({ lines }) => lines)
  if (rivals.length > 0)
    throw unsure(file, [main.lines, ...rivals], 'Keep one kind, as with grep, and give - for the file.')
  const fuller = fullerRest(main, count, rest)
  if (fuller) throw unsure(file, [main.lines, fuller], LACKING)
  return chosen
}

/**
 * A logger may raise the level of a request's own line, as for a 404. Any other warning or error is a remark on a request
 * that has its own line.
 */
function withoutRemarks(tallies: readonly Tally[]): readonly Tally[] {
  const plain = tallies.filter(({ kind, grade }) => !kind.isTrouble && grade > Grade.Mention)
  if (plain.length === 0) return tallies
  return tallies.filter((tally) => {
    const { isTrouble, family, shape } = tally.kind
    if (!isTrouble || tally.grade === Grade.Mention) return true
    const alike = plain.filter(({ kind }) => kind.family === family && kind.shape === shape)
    const hasStatus = ({ statuses }: Tally): boolean => [...tally.statuses].every((status) => statuses.has(status))
    return alike.length > 0 && !alike.some((other) => repeats(tally, other) ?? hasStatus(other))
  })
}

/** Whether it looks like the app's own calls to other services. */
function isOutgoing(tally: Tally): boolean {
  return tally.kind.hasOrigins || (tally.kind.isLoose && seesNoClients(tally))
}

/** The skipped lines that are likelier to be the requests than the `count` lines like `main` are. */
function fullerRest(main: Tally, count: number, { skipped, incomplete, routes }: Rest): Lines | undefined {
  const outnumber = (lines: Lines): boolean => count < MOST * lines.count
  if (main.kind.isLoose && isOutgoing(main)) {
    return [incomplete, routes].find(outnumber) ?? (count < STRAY_SHARE * skipped.count ? skipped : undefined)
  }
  if (main.grade >= Grade.Loose || !outnumber(main.grade === Grade.Mention ? skipped : incomplete)) return undefined
  return incomplete.count > 0 ? incomplete : skipped
}

function overlap(one: Tally, other: Tally): boolean {
  return one.from <= other.to && other.from <= one.to
}

function unsure(file: string, kinds: readonly Lines[], advice: string): Mistake {
  const seen = kinds.map(
    ({ count, first: [line] }) => `  ${counted(count, 'line')} like line ${line.number}: ${quoted(line.text)}`,
  )
  return new Mistake([`Cannot tell which lines of ${file} are the requests. It has:`, ...seen, advice].join('\n'))
}
