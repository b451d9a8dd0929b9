import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { commonLog, folderWith, logOf } from './command.ts'

const LOG = commonLog('192.0.2.1', 3, 'POST /login').replaceAll('- -', '- ann')

test('the line to paste comes with what --key, --path and --method need in the app', async () => {
  const { run, folder } = folderWith({ 'a.log': LOG + LOG.replaceAll('00:00:00', '00:01:00') })
  const flags = '--key user --path /login --method post'
  const steps = /key function that returns .*user[\s\S]*only to POST requests under \/login/
  expect((await run(`suggest a.log ${flags}`)).stdout).toMatch(steps)
  await run(`replay a.log --html r.html ${flags}`)
  expect(readFileSync(join(folder, 'r.html'), 'utf8')).toMatch(steps)
})

test('--html overwrites an earlier report, but no log, whatever their names', async () => {
  const { run, refusal, folder } = folderWith({ access_log: LOG, 'access_log.1': LOG, report: '<!doctype html>' })
  expect(await refusal('replay --html access_log access_log.1')).toContain('would overwrite access_log')
  expect(readFileSync(join(folder, 'access_log'), 'utf8')).toBe(LOG)
  expect((await run('replay --html report access_log')).code).toBe(0)
})

test('an address that is neither an IP address nor a host name gets a warning', async () => {
  const input = logOf({ '<b>x</b>': [1], 'a.example': [2], '192.0.2.1': [3], '2001:db8::1': [4] })
  const { stdout, stderr } = await folderWith().run('replay -', { input })
  expect(stderr).toMatch(/address of 1 client is neither .* "<b>x<\/b>"/)
  expect(stdout).toContain('4 requests from 4 clients')
})
