import { randomUUID } from 'node:crypto'
import type { ChangeOptions, Override } from '@spillway/core'
import type { Command } from 'commander'
import { Mistake } from '../mistake.js'
import { burstNotes, ownRules } from '../operating/bursts.js'
import { readCount, readDuration } from '../operating/input.js'
import { literalFlag } from '../operating/keys.js'
import { type KeyFlags, type PlanRule, type RunningLimiter, withLimiter } from '../operating/running-limiter.js'
import { changingSubcommand, signatureOf } from '../operating/signature.js'
import { type Answer, changing } from '../operating/subcommand.js'
import { lapseText, limitText, numbersText } from '../operating/wording.js'
import { cut, shown } from '../terminal/escape.js'
import { warn } from '../terminal/output.js'
import { aligned } from '../terminal/table.js'
import { overrideJson } from './overrides.js'

type Scope = Pick<Override, 'key' | 'plan' | 'policy'>
type ScopeFlags = KeyFlags & Scope & ChangeOptions

interface Flags extends ScopeFlags {
  readonly limit?: string
  readonly burst?: string
  readonly for?: string
}

/** The override of exactly one scope, and the limits that hold there under all overrides. */
interface State {
  readonly override: Override | undefined
  /** Those with the scope's key and plan, whatever their policy. */
  readonly beside: readonly Override[]
  readonly rules: readonly PlanRule[]
}

export function addOverride(program: Command): void {
  const description = 'change a limit for one key, one plan or everyone'
  addScopeFlags(
    changingSubcommand(program, 'override <limiter>', description, 'override api --key acme --limit 500 --for 2h'),
  )
    .option('--limit <count>', 'the new limit; 0 denies every call')
    .option('--burst <count>', 'buckets: the new capacity')
    .option('--for <duration>', 'let it lapse after this long (default: it stays until it is cleared)')
    .action(set)
}

export function addClearOverride(program: Command): void {
  const description = 'remove the override that has this key, plan and policy'
  const command = changingSubcommand(program, 'clear-override <limiter>', description, 'clear-override api --key acme')
  addScopeFlags(command).action(clear)
}

function addScopeFlags(command: Command): Command {
  return command
    .option('--key <key>', 'only for this key or address')
    .addOption(literalFlag())
    .option('--plan <name>', 'only for this plan; base means the base policies')
    .option('--policy <name>', 'the policy, where a plan has several')
}

function set(name: string, flags: Flags): Promise<void> {
  const limit = flags.limit === undefined ? undefined : readCount('--limit', flags.limit, 0)
  const burst = flags.burst === undefined ? undefined : readCount('--burst', flags.burst, 0)
  if (limit === undefined && burst === undefined) throw new Mistake('Give --limit, --burst or both.')
  const length = flags.for === undefined ? undefined : readDuration('--for', flags.for)
  return withLimiter(name, flags, async (running) => {
    const scope = await scopeOf(running, flags)
    const was = await stateOf(running, scope)
    // After an override with a burst, the store does not tell the burst of the key's own policy.
    const own = was.beside.some((other) => other.burst) ? () => [] : await ownRules(running, scope)
    const before = [...was.rules, ...own()]
    const now = await changing(
      () => running.limiter.admin.override({ limit, burst }, { ...scope, for: length, ...signatureOf(flags) }),
      () => stateOf(running, scope),
    )
    const names = new Set(now.rules.map(({ rule }) => rule.name))
    if (scope.policy !== undefined && !names.has(scope.policy)) {
      warn(
        `No plan has a policy "${scope.policy}", so this holds only if the key's own policies have one. ` +
          `The plans have: ${[...names].join(', ')}.`,
      )
    }
    const { json, paragraphs } = answer(running, scope, 'Set the override', withRenamed(was, now), now)
    const notes = burst === undefined ? burstNotes(before, [...now.rules, ...own()]) : []
    return { json, paragraphs: [...paragraphs, ...notes] }
  })
}

function clear(name: string, flags: ScopeFlags): Promise<void> {
  return withLimiter(name, flags, async (running) => {
    const overrides = await running.limiter.admin.overrides()
    // The service may have dropped the plan since.
    const isInUse = flags.plan !== undefined && overrides.some(({ plan }) => plan === flags.plan)
    const scope = await scopeOf(running, flags, isInUse ? flags.plan : undefined)
    const before = await stateOf(running, scope)
    const now = await changing(
      () => running.limiter.admin.clearOverride({ ...scope, ...signatureOf(flags) }),
      () => stateOf(running, scope),
    )
    const was = withRenamed(before, now)
    if (!was.override && overrides.length > 0) {
      warn('No override has exactly this --key, --plan and --policy. "spillway overrides" lists them.')
    }
    return answer(running, scope, was.override ? 'Cleared the override' : 'There was no override', was, now)
  })
}

async function scopeOf(running: RunningLimiter, flags: ScopeFlags, knownPlan?: string): Promise<Scope> {
  return {
    key: flags.key === undefined ? undefined : await running.key(flags.key, flags),
    plan: knownPlan ?? (flags.plan === undefined ? undefined : running.plan(flags.plan)),
    policy: running.policy(flags.policy),
  }
}

async function stateOf(running: RunningLimiter, { key, plan, policy }: Scope): Promise<State> {
  const overrides = await running.limiter.admin.overrides()
  const beside = overrides.filter((other) => other.key === key && other.plan === plan)
  return {
    override: beside.find((other) => other.policy === policy),
    beside,
    // A random key has no override of its own.
    rules: running.rulesFor(key ?? randomUUID()).filter((rule) => plan === undefined || rule.plan === plan),
  }
}

/** The change may have replaced an override that was set before a deploy gave its policy this name. */
function withRenamed(was: State, now: State): State {
  const gone = was.beside.find(({ policy }) => !now.beside.some((other) => other.policy === policy))
  return { ...was, override: was.override ?? gone }
}

function answer(running: RunningLimiter, scope: Scope, what: string, was: State, now: State): Answer {
  const { key, plan, policy } = scope
  const whom = [key !== undefined && `key ${running.show(key)}`, plan && `plan ${plan}`].filter(Boolean).join(', ')
  const summary = ({ override }: State): string =>
    override
      ? `${numbersText(override)}, until ${lapseText(override)}${override.inactive ? ', inactive' : ''}`
      : 'no override'
  const rows = now.rules.map(({ plan, rule }, index) => [
    shown(plan),
    rule.name,
    limitText(was.rules[index].rule),
    limitText(rule),
  ])
  return {
    json: { limiter: running.name, key: key && cut(key), plan, policy, was: stateJson(was), now: stateJson(now) },
    paragraphs: [
      `${what} for ${whom || 'everyone'} on ${running.name}.\nwas: ${summary(was)}\nnow: ${summary(now)}`,
      aligned([['plan', 'policy', 'was', 'now'], ...rows], 4),
    ],
  }
}

function stateJson({ override, rules }: State): object {
  return {
    override: override ? overrideJson(override) : null,
    policies: rules.map(({ plan, rule }) => ({ plan, name: rule.name, limit: rule.limit, capacity: rule.capacity })),
  }
}
