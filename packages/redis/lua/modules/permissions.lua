-- Tries every command that the script uses, on a key that holds nothing of value, and names those that are refused.
-- Redis checks the user's rights after the number of arguments, and before their meaning.
return function(key)
  local trials = {
    { 'SET', '', 'PX', 1 }, { 'GET' }, { 'MGET' }, { 'EXISTS' },
    { 'RPUSH', '' }, { 'LINDEX', 0 }, { 'LLEN' }, { 'LRANGE', 0, 0 }, { 'LSET', 0, '' }, { 'LTRIM', 1, 0 },
    { 'ZADD', 'no score', '' }, { 'ZRANGE', 0, 0 }, { 'ZRANGEBYSCORE', 0, 0 }, { 'ZREM', '' },
    { 'ZREMRANGEBYSCORE', 0, 0 }, { 'ZSCORE', '' }, { 'ZCARD' }, { 'ZCOUNT', 0, 0 },
    { 'HSET', '', '' }, { 'HMGET', '' }, { 'HGETALL' }, { 'HRANDFIELD' }, { 'HDEL', '' },
    { 'PEXPIRE', 1 }, { 'DEL' }, { 'UNLINK' },
  }
  local refused = {}
  for _, trial in ipairs(trials) do
    local reply = redis.pcall(trial[1], key, unpack(trial, 2))
    local problem = type(reply) == 'table' and reply.err or ''
    if problem:find("can't run this command") or problem:find('permissions to run') then
      refused[#refused + 1] = trial[1]
    end
  end
  if #refused > 0 then error('NOPERM the Redis user may not run ' .. table.concat(refused, ', '), 0) end
end
