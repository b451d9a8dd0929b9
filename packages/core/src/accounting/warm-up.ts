import { drainMs } from '../algorithms/bucket.js'
import type { Rule } from '../policies/policy.js'
import type { Records } from './records.js'
import { Usage } from './usage.js'

/** `heat` runs from 0 to `warmUp`. The others are times on the record's own clock. */
type Warmth = readonly [heat: number, calledAt: number, busyUntil: number, pressedUntil: number, coldAt: number]

const COLD: Warmth = [0, 0, 0, 0, 0]
const recordRules = new WeakMap<Rule, Rule>()

/** The rule under which stores keep a bucket's warm-up. */
export function warmUpRule(rule: Rule): Rule {
  let recordRule = recordRules.get(rule)
  if (recordRule === undefined) {
    const lifeMs = ({ used, time, detail }: Usage, { limit }: Rule): number =>
      Math.max(drainMs(used, limit), (detail as Warmth)[4] - time)
    const advance = (usage: Usage, { limit }: Rule, elapsed: number): void => {
      usage.used = Math.max(0, usage.used - elapsed * limit)
    }
    recordRule = { ...rule, usageId: `${rule.usageId}:warm`, algorithm: { ...rule.algorithm, advance, lifeMs } }
    recordRules.set(rule, recordRule)
  }
  return recordRule
}

/**
 * A second level that a call must fit too, in which a unit weighs three times as much when the key is cold and its
 * own weight when it is warm. Its twin is lua/modules/warm-up.lua.
 */
export class WarmUp {
  readonly #records: Records
  readonly #rule: Rule
  readonly #level = new Usage()
  readonly #warmth: Warmth
  readonly #heat: number

  constructor(records: Records, rule: Rule, now: number) {
    const level = this.#level
    const recordRule = warmUpRule(rule)
    if (records.load(level, recordRule) && level.catchUp(now)) {
      const debt = Math.max(0, level.used - level.rule.capacity * rule.window)
      level.used = Math.min(level.used, rule.capacity * rule.window + debt)
      level.rule = recordRule
    } else level.begin(recordRule, now)
    const stored = level.detail as Warmth | undefined
    this.#records = records
    this.#rule = rule
    this.#warmth = stored && level.time < stored[4] ? stored : COLD
    const [heat, calledAt, busyUntil] = this.#warmth
    this.#heat = Math.min(rule.warmUp, heat + (level.time <= busyUntil ? level.time - calledAt : 0))
  }

  /** Lengthens the bucket's wait and delay. With `isDemand`, the call warms the key, admitted or not. */
  ask(usage: Usage, cost: number, isDemand: boolean): void {
    const { capacity, algorithm, maxWait, limit, warmUp } = this.#rule
    if (cost === 0 || cost > capacity) return
    const { used, time } = this.#level
    const waitAt = (heat: number): number => this.#waitMs(cost, heat)
    const warmFitMs = Math.max(this.#fitMs(cost, warmUp), warmUp - this.#heat)
    const delayMs = algorithm.spacesCalls ? drainMs(used, limit) : Math.min(this.#fitMs(cost, this.#heat), warmFitMs)
    const warmth = this.#afterDemand(cost, Math.min(delayMs, maxWait))
    let waitMs = waitAt(this.#heat)
    // The key may have warmed by the end of the wait, or cooled.
    const [, , busyUntil, , coldAt] = isDemand ? warmth : this.#warmth
    if (!algorithm.spacesCalls && time + warmFitMs <= busyUntil)
      waitMs = Math.min(waitMs, Math.max(0, warmFitMs - maxWait))
    if (time + waitMs >= coldAt && waitMs > 0) waitMs = waitAt(0)
    usage.waitMs = Math.max(usage.waitMs, waitMs)
    if (maxWait > 0) usage.delayMs = Math.max(usage.delayMs, delayMs)
    if (!isDemand) return
    this.#level.detail = warmth
    this.#records.save(this.#level)
  }

  /** Charges `cost`, and lowers what the bucket has left. */
  finish(usage: Usage, cost: number): void {
    const { capacity, window, limit, maxWait, algorithm } = this.#rule
    const level = this.#level
    if (cost > 0) this.add(cost * window)
    const unit = this.#weigh(window, this.#heat)
    let room =
      level.used === 0
        ? Math.max(1, Math.floor((capacity * window) / unit))
        : Math.floor((capacity * window - level.used) / unit)
    if (algorithm.spacesCalls) room = Math.min(room, Math.floor((maxWait * limit - level.used) / unit) + 1)
    room = Math.max(0, room)
    usage.resetMs = Math.max(usage.resetMs, drainMs(level.used, limit))
    if (room > usage.remaining) return
    const refillMs = Math.max(
      this.#fitMs(room + 1, this.#heat),
      algorithm.spacesCalls ? drainMs(level.used - Math.max(0, maxWait * limit - room * unit), limit) : 0,
    )
    usage.refillMs = room === usage.remaining ? Math.max(usage.refillMs, refillMs) : refillMs
    usage.remaining = room
  }

  /** Follows a change of `parts` in the bucket's level. A charge pays for its first unit by the heat at its turn. */
  add(parts: number): void {
    const { window, limit, warmUp, algorithm } = this.#rule
    const level = this.#level
    const first = Math.min(Math.abs(parts), window)
    if (parts > 0) {
      const aheadMs = algorithm.spacesCalls ? drainMs(level.used, limit) : this.#fitMs(1, this.#heat)
      level.used += this.#weigh(first, Math.min(warmUp, this.#heat + aheadMs))
      level.used = this.#levelWith(parts - first)
    } else level.used = Math.max(0, this.#levelWith(parts + first) + this.#weigh(-first, this.#heat))
    level.detail ??= COLD
    this.#records.save(level)
  }

  /**
   * The level with `parts` more, or fewer, weighed as calls of cost 1 would be. What fits in a token bucket now weighs by
   * the present heat. The rest is a queue, in which the key warms: at 100 a second with a `warmUp` of 2 seconds, the
   * first 133 units take those 2 seconds, and each later one 10 ms.
   */
  #levelWith(parts: number): number {
    const { capacity, window, limit, warmUp, algorithm } = this.#rule
    const { used } = this.#level
    const heat = this.#heat
    const room = algorithm.spacesCalls ? 0 : capacity * window
    const atPresentHeat = Math.max(0, used + this.#weigh(parts, heat))
    if (parts === 0 || heat === warmUp || Math.max(used, atPresentHeat) <= room) return atPresentHeat
    const weight = (3 * warmUp) / (warmUp + 2 * heat)
    const done = workBy(heat, warmUp)
    const queued = used > room ? limit * (workBy(heat + (used - room) / limit, warmUp) - done) : 0
    const unweighed = Math.max(0, Math.min(used, room) / weight + queued + parts)
    if (unweighed * weight <= room) return Math.floor(unweighed * weight)
    return room + Math.floor(limit * (timeFor(done + (unweighed - room / weight) / limit, warmUp) - heat))
  }

  #weigh(parts: number, heat: number): number {
    const { warmUp } = this.#rule
    return Math.floor(parts * ((3 * warmUp) / (warmUp + 2 * heat)))
  }

  /** Whatever weighs more than the bucket holds fits once it is empty. */
  #fitMs(cost: number, heat: number): number {
    const { capacity, window, limit } = this.#rule
    return drainMs(this.#level.used - Math.max(0, capacity * window - this.#weigh(cost * window, heat)), limit)
  }

  #waitMs(cost: number, heat: number): number {
    const { algorithm, limit, maxWait } = this.#rule
    const fitMs = this.#fitMs(cost, heat)
    return algorithm.spacesCalls
      ? Math.max(fitMs, drainMs(this.#level.used, limit) - maxWait)
      : Math.max(0, fitMs - maxWait)
  }

  /** A call is worth the time that it takes at a third of the rate. Only a surplus of that keeps the key warm. */
  #afterDemand(cost: number, queuedMs: number): Warmth {
    const { window, limit, warmUp } = this.#rule
    const { time } = this.#level
    const [, , busyUntil, pressedUntil, coldAt] = this.#warmth
    const worth = (3 * cost * window) / limit
    const busy = Math.min(Math.max(busyUntil, time) + worth, time + queuedMs + Math.max(worth, warmUp / 2))
    const pressed = Math.max(pressedUntil, time) + worth
    const most = time + Math.max(worth, warmUp / 10)
    const heldMs = Math.max(Math.ceil(worth) + 1, pressed > most ? warmUp : 0)
    return [this.#heat, time, busy, Math.min(pressed, most), Math.max(coldAt, time + queuedMs + heldMs)]
  }
}

/** How many milliseconds' worth of the full rate a busy key gets through in its first `time` milliseconds. */
function workBy(time: number, warmUp: number): number {
  return time < warmUp ? (time * (warmUp + time)) / (3 * warmUp) : time - warmUp / 3
}

/** The inverse of `workBy`. */
function timeFor(work: number, warmUp: number): number {
  return 3 * work < 2 * warmUp ? (Math.sqrt(warmUp * (warmUp + 12 * work)) - warmUp) / 2 : work + warmUp / 3
}
