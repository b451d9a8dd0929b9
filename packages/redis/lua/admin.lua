-- A script of its own, for the tables of `admin: true`. docs/formats.md describes their keys.
-- A read takes the hash of each of several tables. A change takes the four keys of one.
-- ARGV[1] is JSON, as src/admin/tables.ts makes it. The reply is Redis's time and then the answer. Past the request's
-- deadline nothing runs, and the reply is the time alone.
local VERSION, HISTORY = '#version', '#history'
local DONE, FULL, OUTDATED = 0, 1, 2
-- How long the version outlives a table's last removal, and the least life of a key under a test clock.
local MINUTE_MS = 60000
local LONGEST_LIFE_MS = 2 ^ 52

local entries, order, expiries, scratch = unpack(KEYS, 1, 4)
local request = cjson.decode(ARGV[1])

-- Before 7.2, Redis does not name the command that it refused.
local function call(command, ...)
  local reply = redis.pcall(command, ...)
  if type(reply) ~= 'table' or not reply.err then return reply end
  if reply.err:find("can't run this command") or reply.err:find('permissions to run') then
    error('NOPERM the Redis user may not run ' .. command, 0)
  end
  error(reply.err, 0)
end

-- Redis does not undo a script that fails, so each command of a change is first tried where it does no harm.
local function rehearse()
  call('PEXPIRE', scratch, 1)
  call('PERSIST', scratch)
  -- Those that delete come first, so that a refusal leaves no key behind.
  call('DEL', scratch)
  call('HDEL', scratch, '')
  call('ZREM', scratch, '')
  call('HSET', scratch, '', '')
  call('HDEL', scratch, '')
  call('ZADD', scratch, 0, '')
  call('ZREM', scratch, '')
  call('ZRANGE', order, 0, 0)
  call('ZRANGEBYSCORE', expiries, 0, 0)
  call('ZCARD', order)
  call('HGETALL', scratch)
end

local function get(key, field)
  return call('HMGET', key, field)[1]
end

-- An entry's position and when it expires. Nothing, for what something else wrote.
local function parse(value)
  local position, expiresAt = (value or ''):match('^(%d+) %S+ (%S+) ')
  return position, expiresAt == 'inf' and math.huge or tonumber(expiresAt or '')
end

local function text(number)
  return number == math.huge and 'inf' or string.format('%.17g', number)
end

local function highestScore(key)
  return call('ZRANGE', key, -1, -1, 'WITHSCORES')[2]
end

-- The indexes have only the entries in force. One that has ended stays in the hash, if the table keeps those.
local function retire(ids, history)
  -- `unpack` takes a few thousand values at most.
  for first = 1, #ids, 1000 do
    local last = math.min(first + 999, #ids)
    if not history then call('HDEL', entries, unpack(ids, first, last)) end
    call('ZREM', order, unpack(ids, first, last))
    call('ZREM', expiries, unpack(ids, first, last))
  end
  if history then history.ended = history.ended + #ids end
end

-- Makes both indexes anew from the hash, and deletes the entries that have ended and need not be kept.
local function reindex(now)
  local keeps = request.keepsEnded or { ms = 0, count = 0 }
  local fields, ended = call('HGETALL', entries), {}
  call('DEL', order, expiries)
  for index = 1, #fields, 2 do
    local id, position, expiresAt = fields[index], parse(fields[index + 1])
    if expiresAt and expiresAt > now then
      call('ZADD', order, position, id)
      call('ZADD', expiries, text(expiresAt), id)
    elseif expiresAt and id ~= HISTORY then
      ended[#ended + 1] = { id = id, at = expiresAt }
    end
  end
  table.sort(ended, function(one, other) return one.at > other.at end)
  for place, entry in ipairs(ended) do
    if place > keeps.count or entry.at + keeps.ms <= now then call('HDEL', entries, entry.id) end
  end
end

-- Redis may have evicted any of the three keys. Returns the history, for a table that keeps entries which have ended.
local function open(now, version)
  local generation, writes, ended = (get(entries, HISTORY) or ''):match('^0 0 0 (%S+) (%d+) (%d+)$')
  local keeps = request.keepsEnded
  local history = keeps and { generation = generation, writes = tonumber(writes or 0), ended = tonumber(ended or 0) }
  local size = call('ZCARD', order)
  local isSound = version ~= '' and size > 0 and size == call('ZCARD', expiries)
  if not isSound or history and (not generation or history.ended >= keeps.count) then
    reindex(now)
    if history then history.ended = 0 end
  end
  retire(call('ZRANGEBYSCORE', expiries, '-inf', text(now)), history)
  return history
end

local function write(now, history)
  local position = tonumber(highestScore(order) or 0)
  for index, entry in ipairs(request.entries) do
    local times = text(position + index) .. ' ' .. text(entry.writtenAt) .. ' ' .. text(entry.expiresAt)
    call('HSET', entries, entry.id, times .. ' ' .. entry.text)
    if entry.expiresAt > now then
      call('ZADD', order, position + index, entry.id)
      call('ZADD', expiries, text(entry.expiresAt), entry.id)
    else
      retire({ entry.id }, history)
    end
  end
  local surplus = call('ZCARD', order) - request.maxEntries
  if surplus > 0 then retire(call('ZRANGE', order, 0, surplus - 1)) end
end

local function expireWithLastEntry(now)
  local last = highestScore(expiries)
  local keptMs = request.keepsEnded and request.keepsEnded.ms or 0
  for _, key in ipairs({ entries, order, expiries }) do
    if last == 'inf' then
      call('PERSIST', key)
    else
      local lifeMs = last and math.min(math.ceil(last - now), LONGEST_LIFE_MS) or MINUTE_MS
      call('PEXPIRE', key, text(math.max(lifeMs + keptMs, request.now and MINUTE_MS or 1)))
    end
  end
end

-- Returns the outcome, how many entries in force it replaced, the new version and the history.
local function change(now, newVersion)
  local version = get(entries, VERSION) or ''
  if request.ifVersion and request.ifVersion ~= version then return OUTDATED, 0, '', '' end
  rehearse()
  local history = open(now, version)

  local replaced, added = 0, 0
  for _, entry in ipairs(request.entries) do
    entry.writtenAt = entry.writtenAt or now
    entry.expiresAt = entry.writtenAt + (entry.lifeMs or math.huge)
    local _, storedEnd = parse(get(entries, entry.id))
    if storedEnd and storedEnd > now then replaced = replaced + 1 end
    if entry.expiresAt > now then added = added + 1 end
  end
  local isFull = added > 0 and call('ZCARD', order) - replaced + added > request.maxEntries
  if isFull and request.whenFull == 'refuse' then return FULL, 0, '', '' end

  write(now, history)
  call('HSET', entries, VERSION, newVersion)
  local stored = ''
  if history then
    -- In the form of an entry that has expired, which the release c0ebefd skips.
    local writes = history.writes + #request.entries
    stored = '0 0 0 ' .. (history.generation or newVersion) .. ' ' .. text(writes) .. ' ' .. history.ended
    call('HSET', entries, HISTORY, stored)
  end
  expireWithLastEntry(now)
  return DONE, replaced, newVersion, stored
end

-- For each key: its version, and its fields unless that version is known.
local function read(reply)
  for index, key in ipairs(KEYS) do
    local version = get(key, VERSION) or ''
    local fields = version ~= request.knownVersions[index] and call('HGETALL', key)
    reply[2 * index] = version
    -- A client parses one long text faster than thousands of short ones. cjson would write an empty list as {}.
    reply[2 * index + 1] = not fields and '' or #fields > 0 and cjson.encode(fields) or '[]'
  end
  return reply
end

local function run()
  local time = call('TIME')
  local redisNow = time[1] * 1000 + math.floor(time[2] / 1000)
  if request.operation == 'read' then return read({ redisNow }) end
  if redisNow >= request.deadline then return { redisNow } end
  -- The time sets a resent copy of the request apart from the first.
  return { redisNow, change(request.now or redisNow, request.nonce .. '-' .. time[1] .. '.' .. time[2]) }
end

local succeeded, reply = pcall(run)
if succeeded then return reply end
local problem = tostring(reply)
-- A client that reconnects after a failover looks for this word at the start.
return redis.error_reply(problem:match('READONLY.*') or 'ERR ' .. problem)
