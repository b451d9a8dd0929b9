-- Counts exactly the cost admitted less than a window ago, from a log of it.
local Log = require('algorithms/log')

return {
  container = Log,

  begin = function(state)
    state.detail = Log.new(state.key)
  end,

  advance = function(state, terms)
    state.used = state.detail:costAfter(state.time - terms.window)
  end,

  waitMs = function(state, terms, cost)
    if state.used + cost <= terms.limit then return 0 end
    return state.detail:timeLeaving(terms.limit - cost) + terms.window - state.time
  end,

  charge = function(state, terms, cost)
    state.detail:add(state.time, cost)
    state.detail:dropThrough(state.time - terms.window)
    state.used = state.used + cost
  end,

  refund = function(state, terms, cost, receipt)
    if receipt.time <= state.time - terms.window then return end
    state.detail:subtract(receipt.time, cost, state.time - terms.window)
    state.used = state.used - cost
  end,

  remaining = function(state, terms)
    return terms.limit - state.used
  end,

  lifeMs = function(state, terms)
    return state.used > 0 and state.detail:newestTime() + terms.window - state.time or 0
  end,
}
