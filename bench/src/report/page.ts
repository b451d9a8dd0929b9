import { readFileSync, writeFileSync } from 'node:fs'
import { availableParallelism, cpus, machine, type } from 'node:os'
import { postgresVersion } from '../postgres-server.js'
import { redisVersion } from '../redis-servers.js'
import { groupsOf, table } from './table.js'

const DOCS = new URL('../../../docs/', import.meta.url)
const PAGE = new URL('benchmarks.md', DOCS)

/** What stands between `<!-- name -->` and `<!-- /name -->` in the benchmarks page. */
function section(name: string): RegExp {
  return new RegExp(`(?<=<!-- ${name} -->\n).*?(?=<!-- /${name} -->)`, 's')
}

export function readSection(name: string): string {
  const found = section(name).exec(readFileSync(PAGE, 'utf8'))
  if (found === null) throw new Error(`docs/benchmarks.md has no section <!-- ${name} -->`)
  return found[0]
}

export function writeSection(name: string, text: string): void {
  writeFileSync(
    PAGE,
    readFileSync(PAGE, 'utf8').replace(section(name), () => `${text}\n`),
  )
}

/** Refreshes the overload scenarios that the page shows, from a printed table and the note below it. */
export function writeOverload(printed: string): void {
  // A title ends with the capacity, which differs from run to run.
  const scenarioOf = (title: string): string => title.replace(/ \([\d.,]+\)$/, '')
  const measured = new Map(Array.from(groupsOf(printed), ([title, group]) => [scenarioOf(title), group]))
  const lines = [...groupsOf(readSection('overload'))].flatMap(([title, old]) => measured.get(scenarioOf(title)) ?? old)
  const [whole, note] = printed.split('\n\n')
  const heading = whole.split('\n')[0].slice(2, -2).split(' | ')
  writeSection('overload', `${table(heading, lines)}\n\n${note}`)
}

export function writeChart(file: string, svg: string): void {
  writeFileSync(new URL(file, DOCS), svg)
}

export async function describeSetup(): Promise<string> {
  const { devDependencies } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'))
  const packages = Object.entries(devDependencies).filter(([name]) => !/^@(?:spillway|types)\//.test(name))
  const hardware = `${availableParallelism()} cores of ${cpus()[0].model.trim()}, ${type()} ${machine()}`
  const programs = [`Node ${process.versions.node}`, await redisVersion(), await postgresVersion()].filter(Boolean)
  return `${hardware}. ${programs.join(', ')}.\n${packages.map((entry) => entry.join(' ')).join(', ')}.`
}
