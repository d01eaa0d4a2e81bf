-- The fixed window. The JVM knows the calendar, and names the ends of two windows around the
-- present (meter.firstEnd and meter.secondEnd). Beyond them, windows are one period long.
makers[FIXED] = function()
  local function endOfWindow(meter, time)
    if time < meter.firstEnd then
      return meter.firstEnd - floor((meter.firstEnd - time - 1) / meter.period) * meter.period
    elseif time < meter.secondEnd then
      return meter.secondEnd
    end
    return meter.secondEnd + (floor((time - meter.secondEnd) / meter.period) + 1) * meter.period
  end

  -- A cost above N fills the windows that follow.
  local function used(meter, now)
    if now < meter.ends then
      return meter.count
    end
    -- Rounded, as months and some days are not one period long.
    local ended = max(1, floor((endOfWindow(meter, now) - meter.ends) / meter.period + 0.5))
    return max(0, meter.count - ended * meter.permits)
  end

  local function take(meter, now, cost)
    if now >= meter.ends then
      meter.count, meter.starts, meter.ends = used(meter, now), now, endOfWindow(meter, now)
    end
    meter.count = meter.count + cost
  end

  local function windowsAfterThis(meter, permits)
    return min(CEILING, floor((permits - 1) / meter.permits) * meter.period)
  end

  return {
    used = used,
    take = take,

    load = function(meter, bytes, position)
      if not bytes then
        meter.starts, meter.ends, meter.count = 0, 0, 0
        return
      end
      meter.starts, meter.ends, meter.count, meter.firstEnd, meter.secondEnd, position =
          unpack('>ddddd', bytes, position)
      return position
    end,

    save = function(meter)
      return pack('>ddddd', meter.starts, meter.ends, meter.count, meter.firstEnd, meter.secondEnd)
    end,

    wait = function(meter, now, cost)
      local position = used(meter, now) + min(cost, meter.permits)
      if position <= meter.permits then
        return 0
      end
      local ends = now < meter.ends and meter.ends or endOfWindow(meter, now)
      return ends - now + windowsAfterThis(meter, position - meter.permits)
    end,

    refund = function(meter, takenAt, cost)
      if takenAt >= meter.starts then
        meter.count = max(0, meter.count - cost)
      end
    end,

    spare = function(meter, now)
      return meter.permits - used(meter, now)
    end,

    tell = function(meter, now, hear)
      hear(now, used(meter, now))
    end,

    inherit = function(meter, now, takenAt, permits)
      if endOfWindow(meter, takenAt) > now then
        take(meter, now, max(0, min(ceil(permits), meter.permits - used(meter, now))))
      end
    end,

    idleFrom = function(meter)
      -- Any calendar but that of UTC's days may have longer windows ahead.
      local slack = meter.tuning > 0 and 1.1 or 1
      return meter.ends + ceil(slack * windowsAfterThis(meter, max(1, meter.count)))
    end,
  }
end
