-- Counts the cost that is held: from a call until its release, or until its lease lapses.
local GUESSED_WAIT_MS = 1000

function concurrency.container()
  return require('slots')
end

function concurrency.begin()
  detail = container.new(key)
end

function concurrency.advance(elapsed)
  used = detail:costAfter(time)
  -- Even a peek or a denial stores a count that took long, so that no later call repeats it. The expiry stays.
  if detail.countedMany then detail:writeRecord(packedRecord(detail:summary())) end
end

function concurrency.waitMs(cost)
  return used + cost <= limit and 0 or GUESSED_WAIT_MS
end

function concurrency.charge(cost)
  detail:add(slot, cost, time + lease)
  detail:sweep(time)
  used = used + cost
end

function concurrency.renew()
  detail:sweep(time)
  return detail:extend(slot, time, time + lease)
end

function concurrency.release()
  used = used - detail:remove(slot, time)
  detail:sweep(time)
end

function concurrency.remaining()
  return limit - used
end

function concurrency.resetMs()
  return 0
end

function concurrency.lifeMs()
  return used > 0 and detail.latest - time or 0
end
