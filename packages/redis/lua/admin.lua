-- A script of its own, for one table of `admin: true`. docs/redis-format.md describes its keys.
-- ARGV[1] is JSON, as src/admin/table.ts makes it. The reply is Redis's time and then the answer. Past the request's
-- deadline nothing runs, and the reply is the time alone.
local VERSION = '#version'
-- How long the version outlives a table's last removal, and the least life of a key under a test clock.
local MINUTE_MS = 60000
local LONGEST_LIFE_MS = 2 ^ 52

local entries, order, expiries, scratch = unpack(KEYS)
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
  call('HDEL', scratch, '')
  call('ZREM', scratch, '')
  call('HSET', scratch, '', '')
  call('HDEL', scratch, '')
  call('ZADD', scratch, 0, '')
  call('ZREM', scratch, '')
  call('ZRANGE', order, 0, 0)
  call('ZRANGEBYSCORE', expiries, 0, 0)
  call('ZCARD', order)
  call('HMGET', entries, VERSION)
end

local function drop(ids)
  -- `unpack` takes a few thousand values at most.
  for first = 1, #ids, 1000 do
    local last = math.min(first + 999, #ids)
    call('HDEL', entries, unpack(ids, first, last))
    call('ZREM', order, unpack(ids, first, last))
    call('ZREM', expiries, unpack(ids, first, last))
  end
end

local function has(id)
  return call('HMGET', entries, id)[1] ~= false
end

local function highestScore(key)
  return call('ZRANGE', key, -1, -1, 'WITHSCORES')[2]
end

local function write(now)
  local size = call('ZCARD', order)
  for _, entry in ipairs(request.entries) do
    if not has(entry.id) then size = size + 1 end
  end
  if size > request.maxEntries and request.whenFull == 'refuse' then return false end
  local position = tonumber(highestScore(order) or 0)
  for index, entry in ipairs(request.entries) do
    local expiresAt = entry.lifeMs and string.format('%.17g', now + entry.lifeMs) or 'inf'
    call('HSET', entries, entry.id, string.format('%.17g %.17g %s ', position + index, now, expiresAt) .. entry.text)
    call('ZADD', order, position + index, entry.id)
    call('ZADD', expiries, expiresAt, entry.id)
  end
  local surplus = call('ZCARD', order) - request.maxEntries
  if surplus > 0 then drop(call('ZRANGE', order, 0, surplus - 1)) end
  return true
end

local function remove()
  if not has(request.id) then return false end
  drop({ request.id })
  return true
end

local function expireWithLastEntry(now)
  local last = highestScore(expiries)
  for _, key in ipairs({ entries, order, expiries }) do
    if last == 'inf' then
      call('PERSIST', key)
    else
      local lifeMs = last and math.min(math.ceil(last - now), LONGEST_LIFE_MS) or MINUTE_MS
      call('PEXPIRE', key, math.max(lifeMs, request.now and MINUTE_MS or 1))
    end
  end
end

local function run()
  local time = call('TIME')
  local redisNow = time[1] * 1000 + math.floor(time[2] / 1000)
  if request.operation == 'read' then
    local version = call('HMGET', entries, VERSION)[1] or ''
    if version == request.knownVersion then return { redisNow, version } end
    local fields = call('HGETALL', entries)
    -- A client parses one long text faster than thousands of short ones. cjson would write an empty list as {}.
    return { redisNow, version, #fields > 0 and cjson.encode(fields) or '[]' }
  end

  if redisNow >= request.deadline then return { redisNow } end
  local now = request.now or redisNow
  rehearse()
  drop(call('ZRANGEBYSCORE', expiries, '-inf', now))
  local changed = (request.operation == 'write' and write or remove)(now)
  if changed then
    -- The time sets a resent copy of the request apart from the first.
    call('HSET', entries, VERSION, request.nonce .. '-' .. time[1] .. '.' .. time[2])
    expireWithLastEntry(now)
  end
  return { redisNow, changed and 1 or 0 }
end

local succeeded, reply = pcall(run)
if succeeded then return reply end
local problem = tostring(reply)
-- A client that reconnects after a failover looks for this word at the start.
return redis.error_reply(problem:match('READONLY.*') or 'ERR ' .. problem)
