import { expect, test } from 'vitest'
import wrangler from '../../examples/worker/wrangler.json'
import { useWorkerd } from './workerd.ts'

const [{ name: binding, class_name: className }] = wrangler.durable_objects.bindings
const workerd = useWorkerd(`../../examples/worker/${wrangler.main}`, {
  date: wrangler.compatibility_date,
  binding,
  className,
})

test('the Worker example limits each address, and remembers it after a restart', async () => {
  const from = (address) => ({ headers: { 'cf-connecting-ip': address } })
  expect(await workerd.statuses(5, '/search', from('192.0.2.1'))).toEqual([200, 200, 200, 200, 200])
  await workerd.restart()
  expect(await workerd.statuses(1, '/search', from('192.0.2.1'))).toEqual([429])
  expect(await workerd.json('/search', from('192.0.2.2'))).toEqual({ left: 4 })
})
