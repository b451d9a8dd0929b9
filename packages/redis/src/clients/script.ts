import { createHash } from 'node:crypto'
import { SCRIPT } from '../script.generated.js'

export const SHA = createHash('sha1').update(SCRIPT).digest('hex')

/** The script's source, if the server lacked it. Nothing ran then, so sending it counts nothing twice. */
export function sourceAfter(error: Error): string {
  if (error?.message?.startsWith('NOSCRIPT')) return SCRIPT
  throw error
}
