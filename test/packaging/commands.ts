import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { umbrella } from '../../scripts/packages.mjs'

export const PNPM = ['npx', '--yes', umbrella.manifest.packageManager]

// Vitest's launcher sets NODE_PATH, through which an app would find this checkout's modules.
const { NODE_PATH, NODE_ENV, ...inherited } = process.env

/** Runs a command to its end and returns what it printed. A failure throws with all its output. */
export async function run(cwd: string, [program, ...args]: string[], env = {}): Promise<string> {
  try {
    const options = { cwd, env: { ...inherited, ...env }, maxBuffer: 2 ** 26, timeout: 540_000 }
    return (await promisify(execFile)(program, args, options)).stdout
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`, { cause: error })
  }
}
