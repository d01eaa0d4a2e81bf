local floor, ceil, min, max, fmod = math.floor, math.ceil, math.min, math.max, math.fmod
local pack, unpack = struct.pack, struct.unpack

local LONGEST_WAIT = 36500 * 86400 * 1000000
local CEILING = LONGEST_WAIT + 2 * 3660 * 86400 * 1000000
local EXACT = 2 ^ 53

-- How far ahead of an even pace a batch, or the calls after an oversleep, may run.
local LEEWAY = 5000

-- Returns the time that so many permits take at a meter's rate of N per T: whole microseconds, and
-- Nths of one. Where the product is too large for Lua's numbers, it is built bit by bit.
local function span(meter, count)
  local permits, period = meter.permits, meter.period
  local product = count * period
  if product / permits >= CEILING then
    return CEILING, 0
  elseif product < EXACT then
    local fraction = fmod(product, permits)
    return (product - fraction) / permits, fraction
  end
  local fractionEach = fmod(period, permits)
  local each = (period - fractionEach) / permits
  local whole, fraction, bit = 0, 0, 2 ^ 50
  while bit >= 1 do
    whole, fraction = 2 * whole, 2 * fraction
    if count >= bit then
      count, whole, fraction = count - bit, whole + each, fraction + fractionEach
    end
    local rest = fmod(fraction, permits)
    whole, fraction, bit = whole + (fraction - rest) / permits, rest, bit / 2
  end
  return whole, fraction
end

local function roundUp(fraction)
  return fraction > 0 and 1 or 0
end

-- Redis runs this whole text for every call, so an algorithm's functions are made only when a meter
-- needs them. Each mirrors a class in dev.ratelimit.limit, and has:
--   load(meter, bytes, position), save(meter)  its stored state; without bytes, that of a new meter
--   wait(meter, now, cost)                     0 if the call may go
--   take(meter, now, cost, waited), refund(meter, takenAt, cost)
--   used(meter, now)                           the permits in use
--   spare(meter, now)                          the most that a batch may take
--   tell(meter, now, hear)                     calls hear(takenAt, permits), oldest first
--   inherit(meter, now, takenAt, permits)      charges what was taken under another limit
--   idleFrom(meter)                            when forgetting it changes nothing
local WINDOW, FIXED, TOKENS, LEAKY, WARMING = 1, 2, 3, 4, 5
local makers, algorithms = {}, {}

local function algorithm(number)
  local made = algorithms[number]
  if not made then
    made = makers[number]()
    algorithms[number] = made
  end
  return made
end
