-- The sliding window, and with a slot width (meter.tuning) of 0 the sliding log. Its entries are
-- numbered from head to tail. The newest is part of the meter, and each older one a field of the
-- hash, so that no call reads or writes more than a few, however long the log.
makers[WINDOW] = function()
  local function field(meter, index)
    return meter.id .. ':' .. index
  end

  local function entry(meter, index)
    if index == meter.tail then
      return meter.newestAt, meter.newest
    end
    return unpack('>dd', redis.call('HGET', meter.key, field(meter, index)))
  end

  local function dropUpTo(meter, time)
    while meter.head <= meter.tail do
      local at, permits = entry(meter, meter.head)
      if at > time then
        return
      elseif meter.head < meter.tail then
        redis.call('HDEL', meter.key, field(meter, meter.head))
      end
      meter.head, meter.total, meter.changed = meter.head + 1, meter.total - permits, true
      meter.droppedAt = at
    end
  end

  local function append(meter, at, permits)
    if meter.head <= meter.tail then
      local bytes = pack('>dd', meter.newestAt, meter.newest)
      redis.call('HSET', meter.key, field(meter, meter.tail), bytes)
    end
    meter.tail, meter.newestAt, meter.newest = meter.tail + 1, at, permits
    meter.total = meter.total + permits
  end

  local function record(meter, at, permits)
    if meter.head <= meter.tail and at - meter.opened <= meter.tuning
        and meter.newestAt >= meter.opened then
      meter.newestAt, meter.newest = at, meter.newest + permits
      meter.total = meter.total + permits
    else
      append(meter, at, permits)
      meter.opened = at
    end
  end

  -- No entry is added that has already expired, so one look at the oldest is enough.
  local function used(meter, now)
    if meter.sweptAt ~= now then
      meter.sweptAt = now
      dropUpTo(meter, now - meter.period)
    end
    return meter.total
  end

  return {
    used = used,

    load = function(meter, bytes, position)
      if not bytes then
        meter.head, meter.tail, meter.total, meter.opened, meter.newestAt, meter.newest = 1, 0, 0, 0, 0, 0
        meter.last, meter.droppedAt = 0, 0
        return
      end
      meter.head, meter.tail, meter.total, meter.opened, meter.newestAt, meter.newest, meter.last,
          meter.droppedAt, position = unpack('>dddddddd', bytes, position)
      return position
    end,

    save = function(meter)
      return pack('>dddddddd', meter.head, meter.tail, meter.total, meter.opened, meter.newestAt, meter.newest,
          meter.last, meter.droppedAt)
    end,

    wait = function(meter, now, cost)
      local mustExpire = used(meter, now) + min(cost, meter.permits) - meter.permits
      local index, at, permits = meter.head, now - meter.period, 0
      while mustExpire > 0 do
        at, permits = entry(meter, index)
        index, mustExpire = index + 1, mustExpire - permits
      end
      return at + meter.period - now
    end,

    -- A cost above N is one entry of N, dated so that it is back when the rate has paid for all.
    take = function(meter, now, cost)
      meter.last = now
      if cost > meter.permits then
        local whole, fraction = span(meter, cost)
        append(meter, now + whole + roundUp(fraction) - meter.period, meter.permits)
      else
        record(meter, now, cost)
      end
    end,

    refund = function(meter, takenAt, cost, now)
      if used(meter, now) == 0 or meter.newestAt < takenAt or takenAt <= meter.droppedAt
          or meter.last - takenAt >= meter.period then
        return
      end
      local low, high = meter.head, meter.tail
      while low < high do
        local middle = floor((low + high) / 2)
        if entry(meter, middle) < takenAt then
          low = middle + 1
        else
          high = middle
        end
      end
      local at, permits = entry(meter, low)
      local left = max(0, permits - cost)
      meter.total = meter.total - permits + left
      if low < meter.tail then
        redis.call('HSET', meter.key, field(meter, low), pack('>dd', at, left))
        return
      end
      meter.newest = left
      while meter.newest == 0 and meter.head <= meter.tail do
        local before = meter.tail - 1
        if before >= meter.head then
          meter.newestAt, meter.newest = entry(meter, before)
          redis.call('HDEL', meter.key, field(meter, before))
        end
        meter.tail = before
      end
    end,

    spare = function(meter, now)
      return meter.permits - used(meter, now)
    end,

    tell = function(meter, now, hear)
      used(meter, now)
      for index = meter.head, meter.tail do
        local at, permits = entry(meter, index)
        hear(min(at, now), permits)
      end
    end,

    -- An entry of a former limit may be a slot wide already, so it shares with no other.
    inherit = function(meter, now, takenAt, permits)
      if now - takenAt < meter.period and permits > 0 then
        local add = meter.isNew and append or record
        add(meter, used(meter, now) > 0 and max(takenAt, meter.newestAt) or takenAt, ceil(permits))
      end
    end,

    idleFrom = function(meter)
      return meter.head <= meter.tail and meter.newestAt + meter.period or 0
    end,

    forget = function(meter)
      dropUpTo(meter, EXACT)
    end,
  }
end
