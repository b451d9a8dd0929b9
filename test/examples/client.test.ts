import { execFile } from 'node:child_process'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { expect, test } from 'vitest'
import { ROOT } from '../../scripts/packages.mjs'

test('the client example has every call served, where plain fetch does not', async () => {
  const { stdout } = await promisify(execFile)(process.execPath, [join(ROOT, 'examples/dist/client.js')])
  expect(stdout).toMatch(/^pacedFetch: 30 of 30 served.*\nfetch: [12]?\d of 30 served/)
})
