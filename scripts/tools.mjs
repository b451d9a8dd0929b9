// Programs that development needs, kept in the git-ignored .tools/ so that the system stays as it is.
import { spawnSync } from 'node:child_process'
import { existsSync, rmSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { fileURLToPath } from 'node:url'

const TOOLS = fileURLToPath(new URL('../.tools', import.meta.url))
const INSTALLERS = ['micromamba', 'mamba', 'conda']

/** The path of the first of `programs` that is on PATH or in /usr/sbin, which Debian leaves off a user's PATH. */
export function onPath(programs) {
  const folders = [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin'].filter(Boolean)
  return programs.flatMap((program) => folders.map((folder) => join(folder, program))).find(existsSync)
}

/** Where `program` is once the package `spec`, such as `redis-server=6.2`, is installed. */
export function toolPath(spec, program, tools = TOOLS) {
  return join(folderOf(spec, tools), 'bin', program)
}

/** Installs `spec` from conda-forge unless it is there already, and returns the path of its `program`. */
export function installTool(spec, program, tools = TOOLS) {
  const path = toolPath(spec, program, tools)
  if (existsSync(path)) return path
  const installer = onPath(INSTALLERS)
  if (installer === undefined) throw new Error(`Cannot get ${spec}: none of ${INSTALLERS.join(', ')} is on PATH.`)

  const folder = folderOf(spec, tools)
  const discard = () => rmSync(folder, { recursive: true, force: true })
  discard()
  console.error(`Getting ${spec} from conda-forge into ${folder}`)
  const options = ['--yes', '--quiet', '--prefix', folder, '--override-channels', '--channel', 'conda-forge']
  // The installer's output goes to stderr, which leaves stdout to the caller.
  const { status } = spawnSync(installer, ['create', ...options, spec], {
    stdio: ['ignore', 2, 2],
    env: { ...process.env, CONDA_PKGS_DIRS: join(TOOLS, 'downloads'), CONDA_REGISTER_ENVS: 'false' },
  })
  if (status === 0 && existsSync(path)) return path
  discard()
  throw new Error(`${installer} did not install ${program} from ${spec}.`)
}

function folderOf(spec, tools) {
  return join(tools, spec.replace(/[^\w.]+/g, '-'))
}
