-- What both buckets share: the time from the last take (meter.last) until all permits are paid for,
-- in whole microseconds (meter.due) and Nths of one (meter.fraction).
local function schedule()
  local bucket = {}

  local function limitLag(meter, lag)
    if meter.due < -lag then
      meter.due, meter.fraction = -lag, 0
    end
  end

  -- Moves on to the time of a take, keeps the schedule at most lag behind it, and adds a cost.
  function bucket.charge(meter, now, lag, cost)
    meter.due, meter.last = meter.due - (now - meter.last), now
    limitLag(meter, lag)
    local whole, fraction = span(meter, cost)
    meter.due, meter.fraction = meter.due + whole, meter.fraction + fraction
    if meter.fraction >= meter.permits then
      meter.due, meter.fraction = meter.due + 1, meter.fraction - meter.permits
    end
  end

  -- Takes since then may have found the bucket full without this one, so their time is kept.
  function bucket.refund(meter, takenAt, cost)
    local whole, fraction = span(meter, cost)
    whole = whole - max(0, meter.last - takenAt)
    if whole >= 0 then
      meter.due, meter.fraction = meter.due - whole, meter.fraction - fraction
      if meter.fraction < 0 then
        meter.due, meter.fraction = meter.due - 1, meter.fraction + meter.permits
      end
      limitLag(meter, meter.lag + (meter.algorithm == LEAKY and 1 or 0))
    end
  end

  function bucket.used(meter, now)
    return max(0, ((meter.due - (now - meter.last)) * meter.permits + meter.fraction) / meter.period)
  end

  function bucket.load(meter, bytes, position)
    if not bytes then
      meter.last, meter.due, meter.fraction, meter.lag = 0, 0, 0, 0
      return
    end
    meter.last, meter.due, meter.fraction, meter.lag, position = unpack('>dddd', bytes, position)
    return position
  end

  function bucket.save(meter)
    return pack('>dddd', meter.last, meter.due, meter.fraction, meter.lag)
  end

  function bucket.tell(meter, now, hear)
    hear(now, bucket.used(meter, now))
  end

  function bucket.inherit(meter, _, takenAt, permits)
    local at = max(takenAt, meter.last)
    local fitting = max(0, min(permits, meter.capacity - bucket.used(meter, at)))
    bucket.charge(meter, at, 0, floor(fitting))
    meter.due = meter.due + floor(fitting % 1 * meter.period / meter.permits)
  end

  function bucket.idleFrom(meter)
    return meter.last + max(0, meter.due + 2 + 2 * meter.lag)
  end

  return bucket
end

makers[TOKENS] = function()
  local bucket = schedule()

  function bucket.wait(meter, now, cost)
    local due = meter.due - (now - meter.last)
    if due < 0 then
      return 0
    end
    local whole, fraction = span(meter, meter.capacity - min(cost, meter.capacity))
    return max(0, due - whole + roundUp(meter.fraction - fraction))
  end

  function bucket.take(meter, now, cost)
    bucket.charge(meter, now, 0, cost)
  end

  function bucket.spare(meter, now)
    return floor(meter.capacity - bucket.used(meter, now))
  end

  return bucket
end

makers[LEAKY] = function()
  local bucket = schedule()

  function bucket.wait(meter, now)
    return max(0, meter.due - (now - meter.last) + roundUp(meter.fraction))
  end

  -- A call that waited leaves the schedule behind the clock by its oversleep, for others to make up.
  function bucket.take(meter, now, cost, waited)
    local rounding = roundUp(meter.fraction)
    local late = meter.last == 0 and 0 or now - meter.last - meter.due - rounding
    if meter.last > 0 and late <= (waited and LEEWAY or meter.lag) then
      meter.lag = late
      bucket.charge(meter, now, late + rounding, cost)
    else
      meter.lag = waited and min(late, LEEWAY) or max(0, 2 * meter.lag - late)
      bucket.charge(meter, now, meter.lag, cost)
    end
  end

  function bucket.spare(meter)
    return floor(LEEWAY * meter.permits / meter.period)
  end

  return bucket
end
