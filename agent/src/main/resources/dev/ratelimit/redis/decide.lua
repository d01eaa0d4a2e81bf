-- Carries out one request for each of KEYS. They come from one or more calls, and the takes of one
-- call succeed together or not at all.
-- dev.ratelimit.redis.Wire writes the requests and reads the answer.
local TAKE, REFUND, BLOCK = 0, 1, 2

-- How long a call whose outcome never arrives, as when its JVM dies, keeps a block from starting.
local OUTCOME_PATIENCE = 60 * 1000000

-- Adds what a JVM let through while it could not ask. If the record is younger than what that JVM
-- knew, Redis has lost the old one, and gets back as much as any JVM knew of it. An older record
-- may be an old copy, and is brought up to what the JVM knew.
local function catchUp(record, meter, knownAt, known, untold)
  local now = record.now
  local isYounger = record.bornAt > knownAt
  local lost = known - (isYounger and meter.restored or meter.is.used(meter, now))
  if lost > 0 then
    meter.restored = isYounger and known or meter.restored
    meter.is.inherit(meter, now, meter.algorithm == WINDOW and min(knownAt, now) or now, lost)
  end
  meter.is.inherit(meter, now, now, untold)
  meter.changed = true
end

local function read(key, bytes)
  local action, waited, awaited, cost, extra, at, blockFor, position = unpack('>BBBdddd', bytes, 2)
  local record = open(key)
  local request = {
    record = record, action = action, waited = waited == 1, awaited = awaited, cost = cost, extra = extra,
    at = at, blockFor = blockFor, wait = 0, tightest = 0, granted = 0,
  }
  while position <= #bytes do
    local limit, firstEnd, secondEnd, known, untold
    limit, firstEnd, secondEnd, known, untold, position = unpack('>c33dddd', bytes, position)
    local meter = meterFor(record, limit, firstEnd, secondEnd)
    request[#request + 1] = meter
    if known + untold > 0 then
      catchUp(record, meter, at, known, untold)
    end
  end
  return request
end

-- A reload can shorten a block, but not lengthen it.
local function blockedFor(request)
  local record = request.record
  return max(0, min(record.blockedAt + request.blockFor, record.blockedUntil) - record.now)
end

local function mayGo(request)
  local now = request.record.now
  for index = 1, #request do
    local meter = request[index]
    local wait = meter.is.wait(meter, now, request.cost)
    if wait > 0 and meter.is.noteRefusal then
      meter.is.noteRefusal(meter)
    end
    if wait > request.wait then
      request.wait, request.tightest = wait, index - 1
    end
  end
  return request.wait == 0 and blockedFor(request) == 0
end

local function take(request)
  local record, extra = request.record, request.extra
  local now = record.now
  for index = 1, extra > 0 and #request or 0 do
    local meter = request[index]
    extra = max(0, min(extra, meter.is.spare(meter, now) - request.cost))
  end
  request.granted = request.cost + extra
  for index = 1, #record do
    local meter = record[index]
    if meter.isOwn then
      meter.is.take(meter, now, request.granted, request.waited)
    else
      meter.is.inherit(meter, now, now, request.granted)
    end
  end
  if request.awaited == 1 then
    record.awaited, record.awaitedUntil = record.awaited + 1, now + OUTCOME_PATIENCE
  end
end

local function refund(request)
  local record = request.record
  if record.bornAt > request.at then
    -- The take went with an earlier record, which was reset or lost.
    return
  end
  for index = 1, request.cost > 0 and #record or 0 do
    record[index].is.refund(record[index], request.at, request.cost, record.now)
  end
  record.awaited = max(0, record.awaited - request.awaited)
end

local function block(request)
  local record = request.record
  if blockedFor(request) == 0 and record.awaited == 0 then
    -- The cost is what is left of the block, which may have begun during an outage.
    local ends = record.now + request.cost
    record.blockedAt, record.blockedUntil = ends - request.blockFor, max(ends, record.blockedUntil)
  end
end

local function answer(request)
  local record, uses, warmth = request.record, '', 0
  local now = record.now
  for index = 1, #request do
    local meter = request[index]
    uses = uses .. pack('>d', meter.is.used(meter, now))
    warmth = meter.is.warmth and meter.is.warmth(meter, now) or warmth
  end
  local wait = request.wait > 0 and min(LONGEST_WAIT, request.wait + now - serverTime) or 0
  return pack('>ddddddd',
      now, request.granted, wait, request.tightest, blockedFor(request), record.awaited, warmth) .. uses
end

local function carryOut(request, allMayGo)
  local record, changed = request.record, true
  if request.action == REFUND then
    refund(request)
  elseif request.action == BLOCK then
    block(request)
  elseif allMayGo and request.cost > 0 then
    take(request)
  else
    changed = false
  end
  local text = answer(request)
  for index = 1, #record do
    changed = changed or record[index].changed
  end
  if changed then
    save(record)
  end
  return text
end

local answers, call, allMayGo = {}, {}, true
for index = 1, #KEYS do
  local request = read(KEYS[index], ARGV[index])
  call[#call + 1] = request
  if request.action == TAKE and request.cost > 0 and not mayGo(request) then
    allMayGo = false
  end
  local endsCall = string.byte(ARGV[index]) == 1
  if endsCall then
    for place = 1, #call do
      answers[#answers + 1] = carryOut(call[place], allMayGo)
    end
    call, allMayGo = {}, true
  end
end
return table.concat(answers)
