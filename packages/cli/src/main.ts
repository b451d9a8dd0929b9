#!/usr/bin/env node
import { Command, CommanderError } from 'commander'
import { addReplay } from './commands/replay.js'
import { addSuggest } from './commands/suggest.js'
import { Mistake } from './mistake.js'
import { escapeLines } from './terminal/escape.js'
import { warn } from './terminal/output.js'

const MISTAKE_EXIT_CODE = 2

// Subcommands inherit the settings that are made before they are added.
const program = new Command('spillway')
  .description('Choose rate limits from your own access logs.')
  .addHelpText('after', '\nExample:\n  spillway replay access.log --limit 100 --window 1m')
  .configureOutput({ outputError: (message, write) => write(escapeLines(message)) })
  .exitOverride()
addReplay(program)
addSuggest(program)

function fail(error: unknown): void {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : MISTAKE_EXIT_CODE
    return
  }
  if (!(error instanceof Mistake)) throw error
  process.stderr.write(`error: ${escapeLines(error.message)}\n`)
  process.exitCode = MISTAKE_EXIT_CODE
}

/** A reader such as `head` may close its pipe once it has seen enough. */
function ignoreClosedPipe(error: NodeJS.ErrnoException): void {
  if (error.code !== 'EPIPE') throw error
}

process.stdout.on('error', ignoreClosedPipe)
process.stderr.on('error', ignoreClosedPipe)
// The library warns through Node, which would add a process id and advice on tracing.
process.removeAllListeners('warning').on('warning', ({ message }) => warn(message))
program.parseAsync().catch(fail)
