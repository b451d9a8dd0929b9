import type { Override } from '@spillway/core'
import type { Command } from 'commander'
import { withLimiter } from '../operating/running-limiter.js'
import { type StoreFlags, subcommand } from '../operating/subcommand.js'
import { lapseText, numbersText } from '../operating/wording.js'
import { dateAndTime } from '../report/figures.js'
import { cut, shown } from '../terminal/escape.js'
import { warn } from '../terminal/output.js'
import { aligned } from '../terminal/table.js'

const HEADINGS = ['key', 'plan', 'policy', 'override', 'set', 'until', '']

export function addOverrides(program: Command): void {
  subcommand(program, 'overrides <limiter>', 'list the overrides', 'overrides api').action(run)
}

function run(name: string, flags: StoreFlags): Promise<void> {
  return withLimiter(name, flags, async (running) => {
    const overrides = await running.limiter.admin.overrides()
    const rows = overrides.map((override) => [
      override.key === undefined ? '(all)' : running.show(override.key),
      shown(override.plan ?? '(all)'),
      override.policy ?? '',
      numbersText(override),
      `${dateAndTime(override.setAt.getTime())} UTC`,
      lapseText(override),
      override.inactive ? 'inactive' : '',
    ])
    if (overrides.some(({ inactive }) => inactive)) {
      warn('An inactive override does nothing, since the service no longer has its policy. Set it again, or clear it.')
    }
    const none = `Limiter "${running.name}" has no overrides.`
    return {
      json: overrides.map(overrideJson),
      paragraphs: [rows.length === 0 ? none : aligned([HEADINGS, ...rows], HEADINGS.length)],
    }
  })
}

export function overrideJson(override: Override): object {
  return { ...override, key: override.key && cut(override.key) }
}
