local GUESSED_WAIT_MS = 1000

local Slots = require('algorithms/slots')

return {
  container = Slots,

  begin = function(state)
    state.detail = Slots.new(state.key)
  end,

  advance = function(state)
    state.used = state.detail:costAfter(state.time)
    -- Even a peek or a denial stores a count that took long, so that no later call repeats it.
    if state.detail.countedMany then require('records').save(state) end
  end,

  waitMs = function(state, terms, cost)
    return state.used + cost <= terms.limit and 0 or GUESSED_WAIT_MS
  end,

  charge = function(state, terms, cost, slot)
    state.detail:add(slot, cost, state.time + terms.lease)
    state.detail:sweep(state.time)
    state.used = state.used + cost
  end,

  renew = function(state, terms, slot)
    state.detail:sweep(state.time)
    return state.detail:extend(slot, state.time, state.time + terms.lease)
  end,

  release = function(state, slot)
    state.used = state.used - state.detail:remove(slot, state.time)
    state.detail:sweep(state.time)
  end,

  lifeMs = function(state)
    return state.used > 0 and state.detail.latest - state.time or 0
  end,
}
