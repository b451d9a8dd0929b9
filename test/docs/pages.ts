import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const ROOT = fileURLToPath(new URL('../../', import.meta.url))

const inside = (folder: string) => readdirSync(join(ROOT, folder)).map((name) => `${folder}/${name}`)

/** Every page of the manual, by its path from the root. */
export const PAGES = [
  'README.md',
  'ARCHITECTURE.md',
  'CONTRIBUTING.md',
  ...inside('docs').filter((path) => path.endsWith('.md')),
  ...['examples', ...inside('examples'), ...inside('packages')]
    .map((folder) => `${folder}/README.md`)
    .filter((path) => existsSync(join(ROOT, path))),
]

export const read = (path: string) => readFileSync(join(ROOT, path), 'utf8')

/** A fenced block, which may be indented under a list item. */
export const FENCE = /^ *```(?<language>\w*)\n(?<code>.*?)^ *```$/gms
