-- The commonest `consume`: every rule is a token bucket or a fixed window with no delay and no warm-up, and admits the
-- call. It takes one pass, and answers with each rule's receipt alone. src/replies.ts works out the rest from that.
-- For any other call it stores nothing and returns false.
local RECEIPT_NUMBERS = 3

-- Charges KEYS[position] in hand. Returns false if there is more to it than that.
function chargePlainly(position)
  local steppedBack = loadUsage(position)
  if steppedBack or detail or limit ~= ruleLimit or capacity ~= ruleCapacity or callCost > capacity then return false end
  local waitMs = algorithm.waitMs(callCost)
  if waitMs > 0 then return false end
  algorithm.charge(callCost)
  return used < LARGEST_EXACT and time < LARGEST_EXACT
end

function admitPlainly()
  local position, keysBefore, count, admits = firstAccountAt, keysDone, 0, true
  for _ = 1, accountCount do
    readAccount(position)
    if fetched[keysBefore + keyCount] or written[KEYS[keysBefore + keyCount]] then admits = false end
    for index = 1, admits and ruleCount or 0 do
      readRule(index)
      admits = chargePlainly(keysBefore + index)
      if not admits then break end
      local size = replySize + count
      reply[size + 1] = generation
      reply[size + 2] = time
      reply[size + 3] = used
      local record = pack(RECORD, generation, at, time, used, limit, capacity)
      local lifeMs = algorithm.lifeMs()
      if count + RECEIPT_NUMBERS < usageCount * RECEIPT_NUMBERS then
        -- It waits for the answers of the rules that follow.
        unsaved = unsaved or {}
        unsaved[count + 1], unsaved[count + 2], unsaved[count + 3] = key, record, expiry(lifeMs)
      else
        for before = 0, count - 1, RECEIPT_NUMBERS do
          store(unsaved[before + 1], unsaved[before + 2], unsaved[before + 3])
        end
        store(key, record, expiry(lifeMs))
      end
      count = count + RECEIPT_NUMBERS
    end
    position, keysBefore = nextAccountAt, keysBefore + keyCount
  end
  if admits then replySize = replySize + count end
  return admits
end
