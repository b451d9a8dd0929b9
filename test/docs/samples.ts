import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { FENCE, ROOT, read } from './pages.js'

/** A page's TypeScript samples. Blank lines in front of each make an error's line number that of the page. */
export function samplesOf(page: string, text = read(page)) {
  return [...text.matchAll(FENCE)]
    .filter(({ groups }) => ['ts', 'typescript'].includes(groups.language))
    .map(({ groups, index }) => {
      const before = text.slice(0, index).split('\n')
      return {
        heading: before.findLast((line) => line.startsWith('## '))?.slice(3),
        name: `${page}.${before.length}.ts`,
        code: '\n'.repeat(before.length) + groups.code,
      }
    })
}

/** Fills a git-ignored folder from which the packages resolve, and returns its path. Each test file has its own. */
export function writeFolder(folder: string, files: { name: string; code: string }[]) {
  const path = join(ROOT, 'test/docs/dist', folder)
  rmSync(path, { recursive: true, force: true })
  for (const { name, code } of files) {
    mkdirSync(dirname(join(path, name)), { recursive: true })
    writeFileSync(join(path, name), code)
  }
  return path
}

/** For each heading of the page that has a sample, a function that imports it. */
export function runnableSamples(page: string) {
  const samples = samplesOf(page)
  const folder = writeFolder(page, samples)
  return new Map(samples.map(({ heading, name }) => [heading, () => import(join(folder, name))]))
}
