import { SHEDDERS } from '../contenders/shedders.js'
import { SCENARIOS, type Scenario } from './scenarios.js'

export interface Choice {
  readonly scenarios: readonly Scenario[]
  readonly contenders: readonly string[]
  readonly whole: boolean
}

function plain(text: string): string {
  return text
    .toLowerCase()
    .replaceAll('×', 'x')
    .replace(/[\s:,-]+/g, ' ')
    .trim()
}

/** A word that names a contender chooses it. Any other chooses the scenarios whose titles hold it. */
export function choose(words: readonly string[]): Choice {
  const names = (word: string, contender: string): boolean =>
    [contender, contender.replace('@fastify/', '')].some((name) => plain(name) === plain(word))
  const holds = (word: string, { title }: Scenario): boolean => plain(title).includes(plain(word))
  const named = SHEDDERS.filter((contender) => words.some((word) => names(word, contender)))
  const others = words.filter((word) => !SHEDDERS.some((contender) => names(word, contender)))
  const unknown = others.find((word) => !SCENARIOS.some((scenario) => holds(word, scenario)))
  if (unknown !== undefined) {
    const known = [...SCENARIOS.map(({ title }) => title), ...SHEDDERS]
    console.error(`Nothing matches '${unknown}'. Choose from:\n${known.join('\n')}`)
    process.exit(2)
  }
  return {
    scenarios: SCENARIOS.filter((scenario) => others.length === 0 || others.some((word) => holds(word, scenario))),
    contenders: named.length > 0 ? named : SHEDDERS,
    whole: words.length === 0,
  }
}
