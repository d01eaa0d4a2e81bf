-- Notes that the JVM named ARGV[1] is alive for ARGV[2] microseconds more, and returns how many are,
-- the time, and since when this server has kept the namespace's data.
local DAY = 86400 * 1000000

redis.call('ZADD', KEYS[1], serverTime + ARGV[2], ARGV[1])
redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', serverTime)
keepFor(KEYS[1], tonumber(ARGV[2]))

-- Another run of the server has its data from a snapshot or as a replica, and may lack the latest.
local info = redis.pcall('INFO', 'server')
local run = type(info) == 'string' and string.match(info, 'run_id:(%x+)') or ''
local since = tonumber(redis.call('HGET', KEYS[2], 'since'))
if not since or (run ~= '' and run ~= redis.call('HGET', KEYS[2], 'run')) then
  since = serverTime
  redis.call('HSET', KEYS[2], 'since', since, 'run', run)
end
keepFor(KEYS[2], DAY)
return { redis.call('ZCARD', KEYS[1]), serverTime, since }
