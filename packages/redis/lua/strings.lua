-- The batch's keys, read in one command. `fetched` is by position in KEYS, and false for a key that is missing or not
-- a string. It is out of date for a key in `written`, which has the new record if the shortcut wrote it, else true.
return { fetched = redis.call('MGET', unpack(KEYS)), written = {} }
