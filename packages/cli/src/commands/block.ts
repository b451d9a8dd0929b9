import type { ChangeOptions } from '@spillway/core'
import type { Command } from 'commander'
import { readDuration } from '../operating/input.js'
import { literalFlag } from '../operating/keys.js'
import { type KeyFlags, type RunningLimiter, withLimiter } from '../operating/running-limiter.js'
import { changingSubcommand, signatureOf } from '../operating/signature.js'
import { type Answer, changing } from '../operating/subcommand.js'
import { blockText } from '../operating/wording.js'
import { cut } from '../terminal/escape.js'

export function addBlock(program: Command): void {
  const description = 'deny a key for that long, under every plan'
  changingSubcommand(program, 'block <limiter> <key> <duration...>', description, 'block api 203.0.113.7 1h')
    .addOption(literalFlag())
    .action(block)
}

export function addUnblock(program: Command): void {
  changingSubcommand(program, 'unblock <limiter> <key>', "lift a key's block, and keep its usage", 'unblock api acme')
    .addOption(literalFlag())
    .action(unblock)
}

function block(name: string, typedKey: string, words: string[], flags: KeyFlags & ChangeOptions): Promise<void> {
  const length = readDuration('The duration', words.join(' '))
  return withLimiter(name, flags, async (running) => {
    const key = await running.key(typedKey, flags)
    return changeBlock(running, key, () => running.limiter.block(key, length, signatureOf(flags)))
  })
}

function unblock(name: string, typedKey: string, flags: KeyFlags & ChangeOptions): Promise<void> {
  return withLimiter(name, flags, async (running) => {
    const key = await running.key(typedKey, flags)
    return changeBlock(running, key, () => running.limiter.unblock(key, signatureOf(flags)))
  })
}

async function changeBlock(running: RunningLimiter, key: string, change: () => Promise<void>): Promise<Answer> {
  const was = (await running.peek(key)).blockedMs
  const now = (await changing(change, () => running.peek(key))).blockedMs
  return {
    json: { limiter: running.name, key: cut(key), was: { blockedMs: was }, now: { blockedMs: now } },
    paragraphs: [`${running.show(key)} on ${running.name}\nwas: ${blockText(was)}\nnow: ${blockText(now)}`],
  }
}
