import { createHash } from 'node:crypto'
import { SCRIPT } from '../script.generated.js'

export interface Script {
  readonly source: string
  readonly sha: string
}

export function scriptOf(source: string): Script {
  return { source, sha: createHash('sha1').update(source).digest('hex') }
}

export const MAIN_SCRIPT: Script = scriptOf(SCRIPT)

/** The script's source, if the server lacked it. Nothing ran then, so sending it counts nothing twice. */
export function sourceAfter(error: Error, script: Script): string {
  if (error?.message?.startsWith('NOSCRIPT')) return script.source
  throw error
}
