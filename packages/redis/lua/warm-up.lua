-- The warm-up of the bucket in hand, which modules/warm-up.lua works out.
function openWarmUp()
  return require('warm-up').open(key .. ':warm', now, leastLifeMs, algorithm == 'leaky-bucket', ruleLimit, window, ruleCapacity, maxWait, warmUp)
end
