-- The server's clock is the only one that counts. All times and durations are microseconds.
local clock = redis.call('TIME')
local serverTime = clock[1] * 1000000 + clock[2]

-- The extra second keeps a short time from being rounded to nothing.
local function keepFor(key, duration)
  redis.call('PEXPIRE', key, math.floor(duration / 1000) + 1000)
end
