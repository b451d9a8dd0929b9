-- The keys are one for each rule, and the block.
local Usage = require('usage')

return function(call, cost)
  local usages = {}
  for index, rule in ipairs(call.rules) do
    local usage = Usage.load(call, index, rule)
    if usage.rule ~= rule then Usage.adopt(usage, rule) end
    Usage.ask(usage, cost)
    Usage.measure(usage)
    usages[index] = usage
  end
  return require('reply')(usages, require('blocks').leftMs(call, false), 0)
end
