#!/usr/bin/env node
import { Command, CommanderError } from 'commander'
import { addBlock, addUnblock } from './commands/block.js'
import { addBlocked } from './commands/blocked.js'
import { addGrant } from './commands/grant.js'
import { addHistory } from './commands/history.js'
import { addClearOverride, addOverride } from './commands/override.js'
import { addOverrides } from './commands/overrides.js'
import { addPeek } from './commands/peek.js'
import { addReplay } from './commands/replay.js'
import { addReset } from './commands/reset.js'
import { addStatus } from './commands/status.js'
import { addSuggest } from './commands/suggest.js'
import { addTop } from './commands/top.js'
import { Mistake } from './mistake.js'
import { escapeLines } from './terminal/escape.js'
import { warn } from './terminal/output.js'
import { withoutUrls } from './terminal/passwords.js'

const MISTAKE_EXIT_CODE = 2

// Subcommands inherit the settings that are made before they are added.
const program = new Command('spillway')
  .description('Choose rate limits from your own access logs, and see and change them in a running service.')
  .addHelpText('after', '\nExample:\n  spillway replay access.log --limit 100 --window 1m')
  .configureOutput({ outputError: (message, write) => write(escapeLines(withoutUrls(message))) })
  .exitOverride()
program.commandsGroup('Choosing limits:')
for (const add of [addReplay, addSuggest]) add(program)
program.commandsGroup('Seeing a running service:')
for (const add of [addStatus, addTop, addBlocked, addPeek, addOverrides, addHistory]) add(program)
program.commandsGroup('Changing a running service:')
for (const add of [addOverride, addClearOverride, addBlock, addUnblock, addReset, addGrant]) add(program)

function fail(error: unknown): void {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : MISTAKE_EXIT_CODE
    return
  }
  if (!(error instanceof Mistake)) throw error
  process.stderr.write(`error: ${escapeLines(withoutUrls(error.message))}\n`)
  process.exitCode = MISTAKE_EXIT_CODE
}

/** A reader such as `head` may close its pipe once it has seen enough. */
function ignoreClosedPipe(error: NodeJS.ErrnoException): void {
  if (error.code !== 'EPIPE') throw error
}

/** A connection to a store would keep the process alive, and one that does not answer cannot be closed politely. */
function exitOnceWritten(): void {
  process.stdout.write('', () => process.stderr.write('', () => process.exit()))
}

process.stdout.on('error', ignoreClosedPipe)
process.stderr.on('error', ignoreClosedPipe)
// The library warns through Node, which would add a process id and advice on tracing.
process.removeAllListeners('warning').on('warning', ({ message }) => warn(message))
program.parseAsync().catch(fail).then(exitOnceWritten)
