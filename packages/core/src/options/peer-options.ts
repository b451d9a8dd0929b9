const REMEDIES: [options: string[], remedy: string][] = [
  [['max', 'points'], 'use "limit"'],
  [['windowMs', 'timeWindow', 'duration'], 'use "window", with a unit, such as \'15m\''],
  [['keyGenerator', 'id'], 'use "key"'],
  [['keyPrefix', 'nameSpace', 'namespace', 'identifier'], 'use "name"'],
  [['validate', 'logger'], 'remove it, since options are always checked'],
  [['requestPropertyName'], 'remove it, since the decision is always "rateLimit"'],
  [['groupId'], 'give the routes one "limiter"'],
  [['standardHeaders', 'legacyHeaders', 'enableDraftSpec', 'disableHeader'], 'use "headers"'],
  [['addHeaders', 'addHeadersOnExceeding'], 'use "headers"'],
  [
    ['message', 'statusCode', 'status', 'errorMessage', 'errorResponseBuilder', 'throw', 'retryAfter', 'onLimited'],
    'use "handler"',
  ],
  [['whitelist', 'whiteList'], 'use "allowList" for addresses, or "skip" for a function'],
  [['redis', 'storeClient', 'driver', 'db'], 'use "store"'],
  [['cache'], 'use "store" with memoryStore({ maxKeys })'],
  [['passOnStoreError', 'skipOnError', 'insuranceLimiter'], 'use "onStoreError"'],
  [['skipSuccessfulRequests'], 'use "count" with \'failures\''],
  [['skipFailedRequests'], 'use "count" with \'successes\''],
  [['requestWasSuccessful'], 'use "count" with a function of the status'],
  [['blockDuration', 'ban', 'continueExceeding', 'exponentialBackoff'], 'use "blockFor", with a unit, such as \'15m\''],
  [['onExceeding', 'onExceeded', 'onBanReach', 'onLimitReached'], 'use "observers"'],
  [['blacklist', 'blackList'], 'use "plan" to give those callers { limit: 0 }'],
  [['useRedisPackage', 'rejectIfRedisNotReady', 'timeoutMs'], 'use "store" with redisStore({ client, timeout })'],
  [['inMemoryBlockOnConsumed', 'inMemoryBlockDuration'], 'remove it, since the Redis store repeats denials by itself'],
  [['execEvenly', 'execEvenlyMinDelayMs'], 'use "algorithm" with \'leaky-bucket\''],
]

/** What to do about an option that is brought along from another rate limiter. */
export const PEER_OPTIONS: ReadonlyMap<string, string> = new Map(
  REMEDIES.flatMap(([options, remedy]) => options.map((option) => [option, remedy])),
)
