export const hourly = (limit: number, options = {}) => ({ algorithm: 'fixed-window', limit, window: '1h', ...options })

export const spend = (limiter, calls: number, key = 'key', options = {}) =>
  Array.from({ length: calls }, () => limiter.consumeSync(key, options))
