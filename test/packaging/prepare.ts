// Makes what every packaging test starts from: a repository of the working tree, its tarballs, and a user's tools.
import { cp, mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import { ROOT, umbrella } from '../../scripts/packages.mjs'
import { run } from './commands.ts'

// Not in the workspace, so that `npm start` and `npm test` do not wait for them.
const TOOLS = ['jest@30.5.2', 'esbuild@0.28.2', 'publint@0.3.25', '@arethetypeswrong/cli@0.18.5']
const NOT_SOURCE = ['.git', '.tools', 'dist', 'node_modules', 'tarballs']

export default async function prepare({ provide }) {
  const scratch = await mkdtemp(join(tmpdir(), 'spillway-packaging-'))
  const remove = () => rm(scratch, { recursive: true, force: true })
  const [repository, tools] = [join(scratch, 'repository'), join(scratch, 'tools')]
  try {
    await commitWorkingTree(repository)
    await pack(repository)
    await installTools(tools)
  } catch (error) {
    await remove()
    throw error
  }
  provide('folders', { scratch, repository, bin: join(tools, 'node_modules/.bin') })
  return remove
}

async function commitWorkingTree(repository: string) {
  await cp(ROOT, repository, { recursive: true, filter: (path) => !NOT_SOURCE.includes(basename(path)) })
  const settings = ['user.name=test', 'user.email=test@example.invalid', 'commit.gpgsign=false']
  await run(repository, ['git', 'init'])
  await run(repository, ['git', 'add', '.'])
  await run(repository, ['git', ...settings.flatMap((setting) => ['-c', setting]), 'commit', '-m', 'Working tree'])
}

async function pack(repository: string) {
  // As if an earlier build had compiled a source that is now gone.
  await mkdir(join(repository, 'packages/core/dist'))
  await writeFile(join(repository, 'packages/core/dist/stale.js'), '')
  await run(repository, ['npm', 'run', 'tarballs'])
  await run(repository, ['npm', 'pack', '--pack-destination', 'tarballs'])
}

async function installTools(folder: string) {
  const typescript = `typescript@${umbrella.manifest.devDependencies.typescript}`
  await mkdir(folder)
  await writeFile(join(folder, 'package.json'), '{}')
  await run(folder, ['npm', 'install', '--no-audit', ...TOOLS, typescript])
}
