-- Notes that the JVM named ARGV[1] is alive for ARGV[2] microseconds more, and returns how many are,
-- and the time. Being a write, it also shows that this server can take decisions.
redis.call('ZADD', KEYS[1], serverTime + ARGV[2], ARGV[1])
redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', serverTime)
keepFor(KEYS[1], tonumber(ARGV[2]))
return { redis.call('ZCARD', KEYS[1]), serverTime }
