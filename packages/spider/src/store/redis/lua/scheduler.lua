-- Decides which task starts next. local/scheduler.ts has the same functions, and documents them.

local max, min = math.max, math.min

local function nextSequence()
  state.sequence = state.sequence + 1
  return state.sequence
end

local queues = createQueues(KEY.queues, nextSequence)
local schedule = createQueues(KEY.schedule, nextSequence) -- 'due', 'delayed', 'isolated', and 'waiting' for each limiter
local limiterStates = createHash(KEY.limiters, function(text)
  local active, nextAt, intervalMs, heldUntil, dueAt = struct.unpack('>ddddd', text)
  return { active = active, nextAt = nextAt, intervalMs = intervalMs, heldUntil = heldUntil, dueAt = dueAt }
end, function(value)
  return struct.pack('>ddddd', value.active, value.nextAt, value.intervalMs, value.heldUntil, value.dueAt)
end)

local function getState(name)
  return limiterStates.get(name) or { active = 0, nextAt = 0, intervalMs = 0, heldUntil = 0, dueAt = 0 }
end

local function memoize(compute)
  local cache = {}
  return function(key)
    cache[key] = cache[key] or compute(key)
    return cache[key]
  end
end

local function isStartedQueue(queue) return string.sub(queue, 1, 1) == STARTED_PREFIX end
local function getBaseQueue(queue) return isStartedQueue(queue) and string.sub(queue, 2) or queue end

local getLimiter = memoize(function(name)
  local ruleId, rule = string.match(name, '^#([^ ]+)'), { max = config.hostConcurrency }
  if name == REQUEST_LIMIT then rule = { max = config.maxRequests } elseif ruleId then rule = config.rules[ruleId] end
  local values = rule or {}
  return {
    name = name, waiting = 'waiting ' .. name, isRemoved = not rule,
    max = tonumber(values.max) or math.huge, intervalMs = values.intervalMs or 0, jitterMs = values.jitterMs or 0,
  }
end)
local requestLimiter = getLimiter(REQUEST_LIMIT)

local getLimiters = memoize(function(queue)
  local host, ruleIds = string.match(getBaseQueue(queue), '^([^ ]*)(.*)')
  local limiters = { getLimiter(host) }
  for id in string.gmatch(ruleIds, '[^ ]+') do
    limiters[#limiters + 1] = getLimiter('#' .. id .. (string.sub(id, 1, 1) == PER_HOST_PREFIX and ' ' .. host or ''))
  end
  return limiters
end)

local function getInterval(limiter, value) return limiter.intervalMs > 0 and limiter.intervalMs or value.intervalMs end
local function getIntervalStart(time, intervalMs) return intervalMs < 10 and time - TIMER_SLACK_MS or time end

local function hasFreePermit(limiter)
  local value = getState(limiter.name)
  return value.active < limiter.max and value.nextAt <= now and value.heldUntil <= now
end

local function updateLimiter(limiter, value)
  local time = max(now, value.nextAt, value.heldUntil)
  local hasWaiter = schedule.peek(limiter.waiting)
  if hasWaiter and value.active < limiter.max and (value.dueAt == 0 or time < value.dueAt) then
    value.dueAt = time
    schedule.push('due', { time, nextSequence(), 0, limiter.name })
  end
  limiterStates.set(limiter.name, (hasWaiter or value.active > 0 or value.intervalMs > 0 or time > now) and value)
end

local function waitAtLimiter(queue, limiter)
  schedule.push(limiter.waiting, { nextSequence(), 0, 0, queue })
  updateLimiter(limiter, getState(limiter.name))
end

local function takePermit(limiter, value)
  local intervalMs = getInterval(limiter, value)
  local delayMs = limiter.jitterMs > 0 and intervalMs + math.random() * limiter.jitterMs or intervalMs
  value.active = value.active + 1
  if delayMs > 0 then value.nextAt = max(value.nextAt, getIntervalStart(now, intervalMs)) + delayMs end
  updateLimiter(limiter, value)
end

-- A task is a queue entry: { priority rank, depth rank, id, text }. Outside its host queue it is packed into a string.
local function packTask(queue, task) return struct.pack('>sdddc0', queue, task[1], task[2], task[3], task[4]) end

local function unpackTask(text, offset)
  local queue, priority, depth, id, textOffset = struct.unpack('>sddd', text, offset or 1)
  return queue, { priority, depth, id, string.sub(text, textOffset) }
end

local function pushTask(queue, task, delayMs)
  if delayMs > 0 then return schedule.push('delayed', { now + delayMs, nextSequence(), 0, packTask(queue, task) }) end
  local wasEmpty = not queues.peek(queue)
  queues.push(queue, task)
  if wasEmpty then waitAtLimiter(queue, getLimiters(queue)[1]) end
end

local function isDue(name)
  local entry = schedule.peek(name)
  return entry and entry[1] <= now
end

local function advanceTime()
  while isDue('delayed') do
    local queue, task = unpackTask(schedule.pop('delayed')[4])
    pushTask(queue, task, 0)
  end
  if schedule.peek(requestLimiter.waiting) then updateLimiter(requestLimiter, getState(REQUEST_LIMIT)) end
end

local function startTask(queue)
  local limiters, isCounted = getLimiters(queue), not isStartedQueue(queue)
  for _, limiter in ipairs(limiters) do
    if not hasFreePermit(limiter) then return waitAtLimiter(queue, limiter) end
  end
  if isCounted and not hasFreePermit(requestLimiter) then return waitAtLimiter(queue, requestLimiter) end
  local task = queues.pop(queue)
  if not task then return end
  if queues.peek(queue) then schedule.push(limiters[1].waiting, { nextSequence(), 0, 0, queue }) end
  for _, limiter in ipairs(limiters) do takePermit(limiter, getState(limiter.name)) end
  if isCounted then takePermit(requestLimiter, getState(REQUEST_LIMIT)) end
  return task
end

local function popTask()
  while isDue('due') do
    local due = schedule.pop('due')
    local limiter, value = getLimiter(due[4]), getState(due[4])
    if value.dueAt == due[1] then
      value.dueAt = 0
      local waiter = hasFreePermit(limiter) and schedule.pop(limiter.waiting)
      local task = waiter and startTask(waiter[4])
      updateLimiter(limiter, getState(limiter.name))
      if task then return waiter[4], task end
    end
  end
end

local function getNextDueTime()
  local due, delayed = schedule.peek('due'), schedule.peek('delayed')
  return min(due and due[1] or math.huge, delayed and delayed[1] or math.huge)
end

local function acquirePermit(queue)
  local waitMs = 0
  for _, limiter in ipairs(getLimiters(queue)) do
    local value = getState(limiter.name)
    waitMs = max(waitMs, value.nextAt - now, value.active >= limiter.max and PERMIT_POLL_MS or 0)
  end
  for _, limiter in ipairs(getLimiters(queue)) do
    local value = getState(limiter.name)
    value.heldUntil = waitMs > 0 and now + min(waitMs, max(value.nextAt - now, PERMIT_POLL_MS)) + RESERVATION_MS or 0
    if waitMs > 0 then updateLimiter(limiter, value) else takePermit(limiter, value) end
  end
  return waitMs
end

local function releasePermit(queue, sentAt)
  for _, limiter in ipairs(getLimiters(queue)) do
    local value = getState(limiter.name)
    local intervalMs = getInterval(limiter, value)
    value.active = max(0, value.active - 1)
    if sentAt and intervalMs > 0 then
      value.nextAt = max(value.nextAt, getIntervalStart(sentAt, intervalMs) + intervalMs)
    end
    updateLimiter(limiter, value)
  end
end

function calls.setHostPace(host, pace)
  local value = getState(host)
  value.intervalMs = pace.intervalMs or value.intervalMs
  value.nextAt = max(value.nextAt, now + (pace.pauseMs or 0))
  updateLimiter(getLimiter(host), value)
end

local function resetLimiters(permitQueues)
  local permitCounts = {}
  for _, queue in ipairs(permitQueues) do
    for _, limiter in ipairs(getLimiters(queue)) do permitCounts[limiter.name] = (permitCounts[limiter.name] or 0) + 1 end
  end
  for _, name in ipairs(limiterStates.loadAll()) do
    if name ~= REQUEST_LIMIT then
      local limiter, value = getLimiter(name), getState(name)
      value.active = permitCounts[name] or 0
      if limiter.isRemoved then value.nextAt, value.heldUntil = 0, 0 end
      updateLimiter(limiter, value)
    end
  end
end

local function getRequestCount() return getState(REQUEST_LIMIT).active end

local function setRequestCount(count)
  local value = getState(REQUEST_LIMIT)
  value.active = count
  limiterStates.set(REQUEST_LIMIT, value)
end
