import { consumeAll } from '@spillway/core'
import { headers } from 'next/headers'
import { limiter, onStore } from '../../limits.js'

export default async function Page() {
  const key = (await headers()).get('x-caller')
  const first = await consumeAll({ only: { limiter, key } })
  const second = await onStore.consume(key)
  return `limiter ${first.remaining}, store ${second.remaining}`
}
