-- For src/placement.ts. A proxy sends a script to the server of its first key, so all of KEYS are touched on that one.
-- With a life in milliseconds, it sets them. Without, it deletes them, and returns how many were there.
if ARGV[1] == '' then return redis.call('DEL', unpack(KEYS)) end
for _, key in ipairs(KEYS) do redis.call('SET', key, '', 'PX', ARGV[1]) end
return #KEYS
