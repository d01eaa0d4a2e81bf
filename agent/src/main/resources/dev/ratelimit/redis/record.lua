-- What one key has used of one rule: a hash, laid out as docs/redis.md says.
--
-- It has a meter for each limit that some JVM has lately asked about, and every take charges them
-- all. So while JVMs disagree about a limit, each holds its own against what all of them use.
local MOST_FOREIGN_METERS = 8
local FOREIGN_PATIENCE = 60 * 1000000

local function meterOf(key, limit)
  local number, permits, period, capacity, tuning = unpack('>Bdddd', limit)
  return {
    key = key, limit = limit, algorithm = number, is = algorithm(number),
    permits = permits, period = period, capacity = capacity, tuning = tuning,
    id = 0, askedAt = 0, restored = 0,
  }
end

local function decode(record, bytes)
  local position
  record.bornAt, record.writtenAt, record.blockedAt, record.blockedUntil, record.awaited, record.awaitedUntil,
      record.lastId, position = unpack('>ddddddd', bytes)
  while position <= #bytes do
    local limit, id, askedAt, restored, state = unpack('>c33ddd', bytes, position)
    local meter = meterOf(record.key, limit)
    meter.id, meter.askedAt, meter.restored = id, askedAt, restored
    position = meter.is.load(meter, bytes, state)
    record[#record + 1] = meter
  end
end

local function blank(key)
  return {
    key = key, now = serverTime, bornAt = serverTime, writtenAt = 0,
    blockedAt = 0, blockedUntil = 0, awaited = 0, awaitedUntil = 0, lastId = 0,
  }
end

local function open(key)
  local record = blank(key)
  local bytes = redis.pcall('HGET', key, 'state')
  local failure = type(bytes) == 'table' and bytes.err
  if failure and not string.find(failure, 'WRONGTYPE', 1, true) then
    error(bytes)
  end
  if failure or (bytes and not pcall(decode, record, bytes)) then
    -- Something else has written here. Failing would keep this key from ever being limited.
    redis.call('DEL', key)
    return blank(key)
  end
  -- A clock that was set back rewinds nothing.
  record.now = max(serverTime, record.writtenAt)
  if record.awaitedUntil <= record.now then
    record.awaited = 0
  end
  return record
end

-- Gives a new meter what was used under the limit with the nearest period.
local function succeed(record, meter)
  local source, nearest
  for _, other in ipairs(record) do
    local distance = math.abs(math.log(other.period / meter.period))
    if not other.isNew and (not source or distance < nearest) then
      source, nearest = other, distance
    end
  end
  if source then
    local now = record.now
    source.is.tell(source, now, function(takenAt, permits) meter.is.inherit(meter, now, takenAt, permits) end)
    local warmth = source.is.warmth and source.is.warmth(source, now) or min(1, ceil(source.is.used(source, now)))
    if meter.is.startWarm and warmth > 0 then
      meter.is.startWarm(meter, now, warmth)
    end
    meter.changed = true
  end
end

local function meterFor(record, limit, firstEnd, secondEnd)
  local meter
  for index = 1, #record do
    if record[index].limit == limit then
      meter = record[index]
    end
  end
  local isNew = not meter
  meter = meter or meterOf(record.key, limit)
  meter.askedAt, meter.isOwn = record.now, true
  if firstEnd > 0 then
    meter.firstEnd, meter.secondEnd = firstEnd, secondEnd
  end
  if isNew then
    record.lastId = record.lastId + 1
    meter.id, meter.isNew = record.lastId, true
    meter.is.load(meter)
    succeed(record, meter)
    record[#record + 1] = meter
  end
  return meter
end

local function save(record)
  local now, meters, foreign = record.now, '', 0
  local needed = max(now, record.blockedUntil)
  for index = #record, 1, -1 do
    local meter = record[index]
    foreign = foreign + (meter.isOwn and 0 or 1)
    if meter.isOwn
        or (foreign <= MOST_FOREIGN_METERS and now - meter.askedAt < max(meter.period, FOREIGN_PATIENCE)) then
      meters = pack('>c33ddd', meter.limit, meter.id, meter.askedAt, meter.restored)
          .. meter.is.save(meter) .. meters
      needed = max(needed, meter.is.idleFrom(meter))
    elseif meter.is.forget then
      meter.is.forget(meter)
    end
  end
  local head = pack('>ddddddd',
      record.bornAt, now, record.blockedAt, record.blockedUntil, record.awaited, record.awaitedUntil, record.lastId)
  redis.call('HSET', record.key, 'state', head .. meters)
  keepFor(record.key, needed - serverTime)
end
