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

  -- All in one pass, since each insertion rewrites the later entries.
  chargeLate = function(state, terms, charges)
    if #charges == 0 then return end
    local costs = {}
    for _, late in ipairs(charges) do
      costs[state.time - late.agoMs] = (costs[state.time - late.agoMs] or 0) + late.units
      state.used = state.used + late.units
    end
    state.detail:insert(costs, state.time - charges[1].agoMs)
    state.detail:dropThrough(state.time - terms.window)
  end,

  lifeMs = function(state, terms)
    return state.used > 0 and state.detail:newestTime() + terms.window - state.time or 0
  end,
}
