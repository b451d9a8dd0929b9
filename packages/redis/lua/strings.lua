-- The batch's keys, read in one command. `fetched` is by position in KEYS, and false for a key that is missing or not
-- a string. It is out of date for a key in `written`, which has the new record if the shortcut wrote it, else true.

-- `unpack` fails at about 8,000 values.
local MOST_AT_ONCE = 4000

local fetched = redis.call('MGET', unpack(KEYS, 1, math.min(#KEYS, MOST_AT_ONCE)))
for before = MOST_AT_ONCE, #KEYS - 1, MOST_AT_ONCE do
  local more = redis.call('MGET', unpack(KEYS, before + 1, math.min(#KEYS, before + MOST_AT_ONCE)))
  for index, record in ipairs(more) do fetched[before + index] = record end
end
return { fetched = fetched, written = {} }
