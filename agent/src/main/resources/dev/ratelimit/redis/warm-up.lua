-- A token bucket behind a ramp that slows a cold key. Heat runs from 0 to the warm-up time
-- (meter.tuning); dev.ratelimit.limit.Ramp explains the curve.
makers[WARMING] = function()
  local plain = algorithm(TOKENS)
  local bucket = setmetatable({}, { __index = plain })

  local function interval(meter)
    return meter.period / meter.permits
  end

  local function elapsed(meter, now)
    return meter.rampAt == 0 and 0 or now - meter.rampAt
  end

  local function heat(meter)
    return min(meter.tuning, meter.heatBefore + meter.lastCost * interval(meter))
  end

  -- A call may be late without cooling the key if there was demand meanwhile.
  local function heatAt(meter, now, waited)
    local excused = waited and max(meter.gap, LEEWAY) or meter.refused * meter.gap
    return max(0, heat(meter) - max(0, elapsed(meter, now) - meter.gap - excused))
  end

  local function gapFor(meter, permits, heatBefore)
    local gap, cold = permits * interval(meter), meter.tuning / 2 - heatBefore
    if cold > 0 then
      local warmed = min(cold, gap)
      gap = gap + 2 * warmed * (2 * cold - warmed) / meter.tuning
    end
    return min(gap, CEILING)
  end

  local function dueIn(meter, now)
    return meter.gap - meter.saved - elapsed(meter, now)
  end

  function bucket.load(meter, bytes, position)
    position = plain.load(meter, bytes, position)
    if not bytes then
      meter.rampAt, meter.lastCost, meter.heatBefore, meter.saved, meter.gap, meter.refused = 0, 0, 0, 0, 0, 0
      return
    end
    meter.rampAt, meter.lastCost, meter.heatBefore, meter.saved, meter.gap, meter.refused, position =
        unpack('>dddddd', bytes, position)
    return position
  end

  function bucket.save(meter)
    return plain.save(meter)
        .. pack('>dddddd', meter.rampAt, meter.lastCost, meter.heatBefore, meter.saved, meter.gap, meter.refused)
  end

  function bucket.wait(meter, now, cost)
    return max(plain.wait(meter, now, cost), ceil(dueIn(meter, now)))
  end

  function bucket.noteRefusal(meter)
    meter.changed, meter.refused = meter.changed or meter.refused == 0, 1
  end

  function bucket.take(meter, now, cost, waited)
    plain.take(meter, now, cost)
    local before = heatAt(meter, now, waited)
    meter.saved = min(-dueIn(meter, now), before * (meter.capacity - 1) * interval(meter) / meter.tuning)
    meter.heatBefore, meter.gap = before, gapFor(meter, cost, before)
    meter.rampAt, meter.lastCost, meter.refused = now, cost, 0
  end

  -- The ramp undoes only its last take, as the gaps after an earlier one were sized by its heat.
  function bucket.refund(meter, takenAt, cost)
    plain.refund(meter, takenAt, cost)
    if takenAt == meter.rampAt and cost == meter.lastCost then
      meter.lastCost, meter.gap = 0, 0
    end
  end

  function bucket.spare(meter, now)
    return min(plain.spare(meter, now), floor(LEEWAY / gapFor(meter, 1, heatAt(meter, now))))
  end

  function bucket.warmth(meter, now)
    return heatAt(meter, now) / meter.tuning
  end

  function bucket.startWarm(meter, now, warmth)
    meter.rampAt, meter.heatBefore = now, warmth * meter.tuning
    meter.gap = gapFor(meter, 1, meter.heatBefore)
  end

  function bucket.idleFrom(meter)
    return max(plain.idleFrom(meter), meter.rampAt + min(CEILING, 2 * meter.gap + LEEWAY + heat(meter)))
  end

  return bucket
end
