// Who makes a change, and why.
import { userInfo } from 'node:os'
import type { ChangeOptions } from '@spillway/core'
import type { Command } from 'commander'
import { subcommand } from './subcommand.js'

/** A subcommand whose change goes into the history. */
export function changingSubcommand(...terms: Parameters<typeof subcommand>): Command {
  return subcommand(...terms)
    .option('--reason <text>', 'why, for the history')
    .option('--by <name>', 'who, for the history (default: your user name)')
}

export function signatureOf({ by, reason }: ChangeOptions): ChangeOptions {
  return { by: by?.trim() || userName(), reason }
}

function userName(): string {
  try {
    return userInfo().username
  } catch {
    // A container may run under an id that has no account.
    return process.env.USER?.trim() || `uid ${process.getuid?.()}`
  }
}
