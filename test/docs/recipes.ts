import { readFileSync, writeFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'

const page = readFileSync(new URL('../../docs/recipes.md', import.meta.url), 'utf8')

/** Each recipe's code by its heading, in a git-ignored file from which the packages resolve. */
export const recipeFiles = new Map(
  page
    .split(/^## /m)
    .slice(1)
    .map((section) => {
      const [heading] = section.split('\n')
      const [, code] = section.match(/^```ts\n(.*?)^```$/ms)
      const file = fileURLToPath(new URL(`${heading.toLowerCase().replaceAll(' ', '-')}.generated.ts`, import.meta.url))
      writeFileSync(file, code)
      return [heading, file]
    }),
)

export const recipe = (heading: string) => import(recipeFiles.get(heading))
