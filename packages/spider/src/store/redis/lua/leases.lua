-- The lease table. local/leases.ts has the same functions, and documents them.

local leases = createHash(KEY.leases, function(text)
  local expiresAt, permitFlag, lostLeaseCount, offset = struct.unpack('>dBI4', text)
  local queue, task = unpackTask(text, offset)
  return {
    expiresAt = expiresAt, hasPermit = permitFlag == 1, lostLeaseCount = lostLeaseCount,
    queue = queue, task = task[4] ~= '' and task,
  }
end, function(lease)
  local header = struct.pack('>dBI4', lease.expiresAt, lease.hasPermit and 1 or 0, lease.lostLeaseCount)
  return header .. packTask(lease.queue, lease.task or { 0, 0, 0, '' })
end)

local function loadLeases(entries)
  local tokens = {}
  for index, entry in ipairs(entries) do tokens[index] = entry.token end
  leases.load(tokens)
end

local function saveLease(token, queue, task, hasPermit, lostLeaseCount)
  local expiresAt = now + config.leaseMs
  leases.set(token, { expiresAt = expiresAt, hasPermit = hasPermit, lostLeaseCount = lostLeaseCount, queue = queue, task = task })
end

-- The JSON of a queued task that has lost leases is preceded by their number and the token that is still valid.
local function addLostLeases(task, lostLeaseCount, expiredToken)
  if lostLeaseCount == 0 then return task end
  return { task[1], task[2], task[3], lostLeaseCount .. ' ' .. expiredToken .. '\n' .. task[4] }
end

local function createLease(token, queue, task, hasPermit)
  local lostLeaseCount, expiredToken = 0, ''
  if string.sub(task[4], 1, 1) ~= '[' then
    lostLeaseCount, expiredToken, task[4] = string.match(task[4], '^(%d+) (.-)\n(.*)')
  end
  if expiredToken ~= '' then
    local wasCommittedLate = not leases.get(expiredToken)
    if wasCommittedLate then return hasPermit and releasePermit(queue) end
    leases.set(expiredToken, false)
  end
  if not isStartedQueue(queue) then state.started = state.started + 1 end
  saveLease(token, queue, task, hasPermit, tonumber(lostLeaseCount))
  local hostIntervalMs = hasPermit and getState(getLimiters(queue)[1].name).intervalMs or 0
  return { task[3], task[4], queue, hostIntervalMs, tonumber(lostLeaseCount), not hasPermit }
end

local function releaseLease(token, lease, sentAt)
  if lease.hasPermit then
    releasePermit(lease.queue, sentAt)
  elseif not lease.task then
    state.seedingWorkers = state.seedingWorkers - 1
  end
  lease.hasPermit = false
  leases.set(token, lease.task and lease)
end

local function expireLeases(isExpired)
  for _, token in ipairs(leases.loadAll()) do
    local lease = leases.get(token)
    if lease.expiresAt > 0 and isExpired(token, lease) then
      lease.expiresAt, lease.queue = 0, STARTED_PREFIX .. getBaseQueue(lease.queue)
      releaseLease(token, lease)
      local task = lease.task and addLostLeases(lease.task, lease.lostLeaseCount + 1, token)
      if task and lease.lostLeaseCount + 1 < ISOLATION_THRESHOLD then
        pushTask(lease.queue, task, 0)
      elseif task then
        schedule.push('isolated', { nextSequence(), 0, 0, packTask(lease.queue, task) })
      end
    end
  end
end
