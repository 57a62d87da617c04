-- Commits and the calls of the store. local/store.ts has the same functions, and documents them.

local newItems = {}

local function saveItems()
  callInChunks('RPUSH', KEY.items, newItems)
  newItems = {}
end

local function saveStructures()
  for _, structure in ipairs({ queues, schedule, limiterStates, leases, seen, versions }) do structure.save() end
  saveItems()
end

local function applyChanges(changes)
  local previousLength, itemKeys, results = state.items, changes.itemKeys or NONE, {}
  for index, item in ipairs(changes.items or NONE) do
    if not (itemKeys[index] and refreshItemKey(itemKeys[index], changes.itemsSincePass or -1)) then
      state.items = state.items + 1
      newItems[#newItems + 1] = item
    end
  end
  for _, key in ipairs(changes.seenKeys or NONE) do addKey(key, FLAGS.revisit) end
  for _, write in ipairs(changes.records or NONE) do writeRecord(write) end
  for name, count in pairs(changes.counts or NONE) do state[name] = state[name] + count end
  for index, task in ipairs(changes.tasks or NONE) do
    local queue, flags, key = task[5], task[6], task[7]
    results[index] = addKey(key, flags, task[8])
    if results[index] ~= 'duplicate' then
      -- `isRepeat` is an extra element of the task's JSON array.
      if results[index] == 'shadowed' then task[4] = string.sub(task[4], 1, -2) .. ',true]' end
      if task[3] == 0 then state.lastId, task[3] = state.lastId + 1, state.lastId + 1 end
      state.pending = state.pending + 1
      if hasFlag(flags, FLAGS.isUncounted) then state.started, queue = state.started + 1, STARTED_PREFIX .. queue end
      pushTask(queue, task, 0)
    end
  end
  return { tasks = results, itemCount = state.items - previousLength, logLength = state.items }
end

local function commitTask(commit)
  local lease, requeue = leases.get(commit.token), commit.requeue
  if not (lease and lease.task) then return false end
  leases.set(commit.token, false)
  if lease.hasPermit then releasePermit(lease.queue) end
  local isRefunded = commit.refund and not isStartedQueue(lease.queue)
  if isRefunded then setRequestCount(getRequestCount() - 1) end
  if isRefunded or not requeue then state.started = state.started - 1 end
  if requeue then
    local queue = isRefunded and requeue[5] or STARTED_PREFIX .. requeue[5]
    pushTask(queue, addLostLeases(requeue, lease.lostLeaseCount, ''), commit.delayMs)
  else
    state.pending = state.pending - 1
  end
  return applyChanges(commit)
end

function calls.configure(configKey)
  if state.configKey == configKey then return end
  state.configKey = configKey
  local permitQueues = {}
  for _, token in ipairs(leases.loadAll()) do
    local lease = leases.get(token)
    if lease.hasPermit then permitQueues[#permitQueues + 1] = lease.queue end
  end
  resetLimiters(permitQueues)
end

function calls.applyChanges(changes)
  loadKeys({ changes })
  return applyChanges(changes)
end

function calls.leaseTasks(prefix, limit, isBusy)
  local granted = {}
  advanceTime()
  local isIsolated = limit > 0 and schedule.peek('isolated')
  while #granted < limit and not (isIsolated and isBusy) do
    local queue, task
    if isIsolated then queue, task = unpackTask(schedule.pop('isolated')[4]) else queue, task = popTask() end
    if not task then break end
    local lease = createLease(prefix .. string.format('%d', #granted), queue, task, not isIsolated)
    granted[#granted + 1] = lease or nil
    if isIsolated and lease then break end
    isIsolated = isIsolated and schedule.peek('isolated')
  end
  local dueTime = getNextDueTime()
  return {
    leases = granted, waitMs = dueTime > now and dueTime < math.huge and dueTime - now or nil,
    totals = calls.readTotals(), replicatedVersion = versions.get(REPLICATED) or 0,
  }
end

function calls.commitTasks(commits)
  loadLeases(commits)
  loadKeys(commits)
  for index, commit in ipairs(commits) do commits[index] = commitTask(commit) end
  return commits
end

function calls.renewLeases(tokens)
  leases.load(tokens)
  for _, token in ipairs(tokens) do
    local lease = leases.get(token)
    if lease and lease.expiresAt > 0 then saveLease(token, lease.queue, lease.task, lease.hasPermit, lease.lostLeaseCount) end
  end
  expireLeases(function(_, lease) return lease.expiresAt <= now end)
  return now
end

function calls.revokeLeases(workerId)
  expireLeases(function(token) return string.sub(token, 1, #workerId) == workerId end)
end

function calls.setSeeding(token, isSeeding)
  local lease = leases.get(token)
  if lease and not isSeeding then releaseLease(token, lease) end
  if lease or not isSeeding then return end
  saveLease(token, '', false, false, 0)
  state.seedingWorkers = state.seedingWorkers + 1
end

function calls.acquirePermits(requests)
  for index, request in ipairs(requests) do
    requests[index] = acquirePermit(request.queue)
    if requests[index] == 0 then saveLease(request.token, request.queue, false, true, 0) end
  end
  return requests
end

function calls.releasePermits(releases)
  loadLeases(releases)
  for _, release in ipairs(releases) do
    local lease = leases.get(release.token)
    if lease then releaseLease(release.token, lease, release.sentMsAgo and now - release.sentMsAgo) end
  end
end

function calls.readItems(after, limit)
  saveItems()
  local start = math.max(0, after - (state.deletedItems or 0))
  return limit > 0 and redis.call('LRANGE', KEY.items, start, start + limit - 1) or NONE
end

function calls.deleteItems(count)
  saveItems()
  local deletedCount = state.deletedItems or 0
  state.deletedItems = math.max(count, deletedCount)
  redis.call('LTRIM', KEY.items, state.deletedItems - deletedCount, -1)
end

function calls.readTotals()
  local totals = { requests = getRequestCount() }
  for name, count in pairs(state) do totals[name] = count end
  totals.format, totals.version, totals.sequence, totals.configKey, totals.deletedItems = nil, nil, nil, nil, nil
  return totals
end

function calls.readTime() return now end

function calls.startPass()
  state.pass, state.earlierItems, state.pages, state.skipped = state.pass + 1, state.items, 0, 0
  setRequestCount(0)
end

function calls.clearTasks()
  saveStructures()
  redis.call('UNLINK', KEY.queues, KEY.schedule, KEY.limiters, KEY.leases, KEY.seen, KEY.claims)
  state.pending, state.started, state.seedingWorkers = 0, 0, 0
end

function calls.clear()
  local workers = readRecords(WORKERS, 0, -1)
  saveStructures()
  -- UNLINK removes the keys immediately, and frees their memory on another thread.
  redis.call('UNLINK', unpack(KEYS, 2, #KEYS - 1))
  state = createState()
  for _, record in ipairs(workers) do writeRecord({ namespace = WORKERS, name = record.name, value = record.value }) end
end
