// The released code, built from git history into .tools/, for tests and benchmarks that run it beside today's.
import { execFileSync, spawnSync } from 'node:child_process'
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT } from './packages.mjs'

/** Oldest first. */
export const RELEASED_COMMITS = ['b3f16b3', 'c0ebefd']

const LAST_RELEASE = RELEASED_COMMITS.at(-1)
const TOOLS = join(ROOT, '.tools')

/** Why a release cannot be built here, if it cannot. */
export function releasedProblem(commit = LAST_RELEASE) {
  const { status } = spawnSync('git', ['cat-file', '-e', `${commit}^{commit}`], { cwd: ROOT })
  if (status === 0) return undefined
  return `The released commit ${commit} is not in this copy's git history. Use a full git clone.`
}

/**
 * Builds a release with its own lockfile, unless that is done already, and returns its folder.
 * The entry points are `dist/core/index.js`, `dist/redis/index.js` and so on, as in the root package.
 */
export function buildReleased(commit = LAST_RELEASE) {
  const folder = join(TOOLS, `released-${commit}`)
  if (existsSync(folder)) return folder
  const problem = releasedProblem(commit)
  if (problem) throw new Error(problem)

  console.error(`Building ${commit} into ${folder}`)
  mkdirSync(TOOLS, { recursive: true })
  // Built aside and then renamed, so that nobody finds it half built.
  const draft = mkdtempSync(`${folder}-`)
  // The output goes to stderr, which leaves stdout to the caller.
  const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, stdio: ['ignore', 2, 2] })
  try {
    run(ROOT, 'git', 'archive', '--output', join(draft, 'source.tar'), commit)
    run(draft, 'tar', '-xf', 'source.tar')
    rmSync(join(draft, 'source.tar'))
    run(draft, 'npm', 'run', '--silent', 'prepare')
    renameSync(draft, folder)
  } catch (error) {
    // Another process may have finished first.
    if (!existsSync(folder)) throw error
  } finally {
    rmSync(draft, { recursive: true, force: true })
  }
  return folder
}
