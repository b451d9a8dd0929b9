import { execFile, spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { createInterface } from 'node:readline'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { expect, onTestFinished, test, vi } from 'vitest'
import { patience } from './failures/instance.ts'
import { useRedis } from './fixture.ts'
import { describeRedis, host } from './servers.ts'

const program = fileURLToPath(new URL('programs/admin-instance.mjs', import.meta.url))

describeRedis('admin in real processes', () => {
  const redis = useRedis()
  const argumentsFor = (options) => [
    program,
    JSON.stringify({ url: `redis://${host}:${redis.server.port}`, ...options }),
  ]

  test('three follow an override within 2 seconds, and a later one never sees the old limit', async () => {
    const { name, instance } = redis.instances()
    function start(library) {
      const child = spawn(process.execPath, argumentsFor({ library, name, mode: 'traffic' }))
      onTestFinished(() => void child.kill())
      const limits = []
      createInterface(child.stdout).on('line', (line) => limits.push(line))
      return limits
    }
    const seen = ['ioredis', 'redis', 'ioredis'].map(start)
    await vi.waitFor(() => expect(seen).toEqual(Array(3).fill(['1000'])), patience)
    await instance({ limit: 1000, admin: true }).admin.override({ limit: 5 })
    await vi.waitFor(() => expect(seen).toEqual(Array(3).fill(['1000', '5'])), { timeout: 2000, interval: 10 })
    const later = start('redis')
    await vi.waitFor(() => expect(later).toEqual(['5']), patience)
  })

  test.concurrent.each([
    ['ioredis', 'at once'],
    ['ioredis', 'after a call'],
    ['redis', 'at once'],
    ['redis', 'after a call'],
  ])('one whose %s client quits %s ends by itself, with no warning', async (library, mode) => {
    const args = argumentsFor({ library, name: randomUUID(), mode })
    expect(await promisify(execFile)(process.execPath, args, { timeout: 9000 })).toEqual({ stdout: '', stderr: '' })
  })
})
