import { readFileSync, writeFileSync } from 'node:fs'
import { availableParallelism, cpus, machine, type } from 'node:os'
import { redisVersion } from '../redis-servers.js'

const DOCS = new URL('../../../docs/', import.meta.url)

/** Replaces what stands between `<!-- name -->` and `<!-- /name -->` in the benchmarks page. */
export function writeSection(name: string, text: string): void {
  const page = new URL('benchmarks.md', DOCS)
  const section = new RegExp(`(?<=<!-- ${name} -->\n).*?(?=<!-- /${name} -->)`, 's')
  writeFileSync(
    page,
    readFileSync(page, 'utf8').replace(section, () => `${text}\n`),
  )
}

export function writeChart(file: string, svg: string): void {
  writeFileSync(new URL(file, DOCS), svg)
}

export async function describeSetup(): Promise<string> {
  const { devDependencies } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'))
  const packages = Object.entries(devDependencies).filter(([name]) => !/^@(?:spillway|types)\//.test(name))
  const hardware = `${availableParallelism()} cores of ${cpus()[0].model.trim()}, ${type()} ${machine()}`
  return `${hardware}. Node ${process.versions.node}, ${await redisVersion()}.\n${packages.map((entry) => entry.join(' ')).join(', ')}.`
}
