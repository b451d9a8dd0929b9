-- A working copy of one key's usage under one rule.
local clock = require('clock')

local Usage = {}
Usage.__index = Usage

function Usage.new(key)
  -- Every field is named here so that the table is sized once.
  return setmetatable({
    key = key, rule = false, generation = 0, at = 0, time = 0, used = 0, detail = false,
    waitMs = 0, delayMs = 0, remaining = 0, resetMs = 0,
  }, Usage)
end

function Usage:begin(rule, now)
  self.rule, self.generation = rule, clock.nextGeneration()
  self.at, self.time, self.used, self.detail = now, 0, 0, false
  if rule.algorithm.begin then rule.algorithm.begin(self, rule, now) end
end

-- Ages the usage to `now`. Returns whether any is left.
function Usage:catchUp(now)
  local rule = self.rule
  local elapsed = math.max(0, now - self.at)
  if now < self.at and rule.algorithm.steppedBack then rule.algorithm.steppedBack(self, rule, now) end
  self.at = now
  self.time = self.time + elapsed
  rule.algorithm.advance(self, rule, elapsed)
  return rule.algorithm.lifeMs(self, rule) > 0
end

-- Puts the usage under `rule`. Returns whether that must be stored even if nothing is charged.
function Usage:adopt(rule)
  local previous = self.rule
  if previous == rule then return false end
  self.rule = rule
  local used = self.used
  local carriedOver = rule.algorithm.carryOver ~= nil and rule.algorithm.carryOver(self, previous, rule)
  if self.used ~= used then self.generation = clock.nextGeneration() end
  return carriedOver
end

function Usage:ask(cost)
  local rule = self.rule
  if cost > rule.capacity then
    self.waitMs = math.huge
  elseif cost > 0 then
    self.waitMs = rule.algorithm.waitMs(self, rule, cost)
    if rule.algorithm.delayMs then self.delayMs = rule.algorithm.delayMs(self, rule, cost) end
  end
end

function Usage:measure()
  local rule = self.rule
  self.remaining = math.max(0, rule.algorithm.remaining(self, rule))
  self.resetMs = (rule.algorithm.resetMs or rule.algorithm.lifeMs)(self, rule)
end

return Usage
