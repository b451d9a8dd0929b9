import { createLimiter, memoryStore } from '@spillway/core'

export const twice = { algorithm: 'fixed-window', limit: 2, window: '1h' }
export const key = (request) => request.headers.get('x-caller')

// Turbopack gives pages and routes a copy each of this file, and of the core.
globalThis.store ??= memoryStore()
globalThis.limiter ??= createLimiter({ ...twice, limit: 10 })

export const { limiter, store } = globalThis
export const onStore = createLimiter({ ...twice, limit: 10, name: 'on-store', store })
