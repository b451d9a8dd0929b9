-- The answer for a usage that three small numbers do not describe.
-- A warm-up's time, its level and the five numbers of its warmth.
local WARM_UP_NUMBERS = 7

local answers = {}

-- Redis cuts fractions off, and it and its clients damage large integers. So those go as text.
function answers.exact(numbers)
  for index = 1, #numbers do
    local number = numbers[index]
    if number % 1 ~= 0 or number >= 2 ^ 52 or number <= -2 ^ 52 then numbers[index] = string.format('%.17g', number) end
  end
  return numbers
end

-- The generation, time and used, whether it was carried over, how many numbers its warm-up has, those, and its detail.
-- Of a container it has only what its `sketch` gives, since that may be large.
function answers.inFull(usage, cost, carriedOver)
  local detail, rule = usage.detail, usage.rule
  local generation, time, used, flag = usage.generation, usage.time, usage.used, carriedOver and 1 or 0
  if rule.algorithm.container then detail = detail.sketch and detail:sketch(used, rule.limit, cost) end
  if type(detail) ~= 'table' then detail = { detail or nil } end
  if not usage.warmUp then return answers.exact({ generation, time, used, flag, 0, unpack(detail) }) end
  local numbers = { generation, time, used, flag, WARM_UP_NUMBERS, usage.warmUp.time, usage.warmUp.used, unpack(usage.warmUp.warmth) }
  for _, number in ipairs(detail) do numbers[#numbers + 1] = number end
  return answers.exact(numbers)
end

return answers
