-- Counts the cost that is held: from a call until its release, or until its lease lapses.
local Holds = require('algorithms/holds')

local concurrency = { container = Holds }

local GUESSED_WAIT_MS = 1000

function concurrency.begin(state)
  state.detail = Holds.new(state.key)
end

function concurrency.advance(state)
  state.used = state.detail:costAfter(state.time)
  -- Even a peek or a denial stores a count that took long, so that no later call repeats it.
  if state.detail.countedMany then require('records').rewrite(state) end
end

function concurrency.waitMs(state, terms, cost)
  return state.used + cost <= terms.limit and 0 or GUESSED_WAIT_MS
end

function concurrency.charge(state, terms, cost, hold)
  state.detail:add(hold, cost, state.time + terms.lease)
  state.detail:sweep(state.time)
  state.used = state.used + cost
end

function concurrency.renew(state, terms, hold)
  state.detail:sweep(state.time)
  return state.detail:extend(hold, state.time, state.time + terms.lease)
end

function concurrency.release(state, hold)
  state.used = state.used - state.detail:remove(hold, state.time)
  state.detail:sweep(state.time)
end

function concurrency.remaining(state, terms)
  return terms.limit - state.used
end

function concurrency.resetMs()
  return 0
end

function concurrency.lifeMs(state)
  return state.used > 0 and state.detail.latest - state.time or 0
end

return concurrency
