import { existsSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { createLimiter } from '@spillway/core'
import { describe, expect, test } from 'vitest'
import { ROOT } from '../../scripts/packages.mjs'
import { useSqlite } from '../sqlite/fixture.ts'
import { isMatrix } from '../tiers.ts'
import { commandWith, operatingSuite, untilListed } from './operating-suite.ts'

const sqlite = useSqlite()
// The command looks for a driver in the project where it runs.
const cwd = join(ROOT, 'test')

describe('the operating subcommands on SQLite', () => {
  const store = sqlite.store()
  // Outside the matrix, these run on Redis alone.
  if (isMatrix) operatingSuite(() => ({ url: `sqlite:${sqlite.file}`, store, cwd }))

  test('the root package takes any path and a table, and creates neither', async () => {
    const file = join(dirname(sqlite.file), `my #1? 100% ${basename(sqlite.newFile())}`)
    const database = sqlite.open(file)
    const other = sqlite.store({ database, table: 'shop' })
    const limiter = createLimiter({ name: 'cart', store: other, admin: true })
    await untilListed(other, 'cart')
    const command = commandWith({ SPILLWAY_STORE: `SQLite://${file}` }, { main: join(ROOT, 'dist/cli/main.js'), cwd })
    await command.json('override cart --limit 7 --table shop')
    expect(await limiter.admin.overrides()).toMatchObject([{ limit: 7 }])
    expect(await command.printed('status --table typo')).toContain('--table')
    expect(database.prepare("SELECT 1 FROM sqlite_master WHERE name LIKE 'typo%'").all()).toEqual([])
    expect(await command.refusal('status --prefix shop')).toContain('give --table')
    expect(await command.refusal(`status --store sqlite:${sqlite.file}x`)).toContain('There is no file')
    expect(existsSync(`${sqlite.file}x`)).toBe(false)
  })
})
