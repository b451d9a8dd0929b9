import { cpSync, mkdirSync, readFileSync, realpathSync, symlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { ROOT } from '../../scripts/packages.mjs'
import { folderWith } from './command.ts'
import { commandWith } from './operating-suite.ts'

const CLI = join(ROOT, 'packages/cli')

/**
 * The command installed beside the store packages in `packages`, and run in a project that has only `libraries`.
 * That maps the name of each to its name among the tests' dependencies.
 */
export function installed(packages: string[], libraries: Record<string, string>) {
  const [home, project] = [folderWith().folder, folderWith().folder]
  cpSync(join(CLI, 'dist'), join(home, 'dist'), { recursive: true })
  const { dependencies } = JSON.parse(readFileSync(join(CLI, 'package.json'), 'utf8'))
  for (const name of [...Object.keys(dependencies), '@spillway/core', ...packages]) {
    link(home, name, join(CLI, 'node_modules', name))
  }
  for (const [name, alias] of Object.entries(libraries)) link(project, name, join(ROOT, 'test/node_modules', alias))
  return commandWith({}, { main: join(home, 'dist/main.js'), cwd: project })
}

function link(folder: string, name: string, target: string) {
  mkdirSync(dirname(join(folder, 'node_modules', name)), { recursive: true })
  symlinkSync(realpathSync(target), join(folder, 'node_modules', name))
}
