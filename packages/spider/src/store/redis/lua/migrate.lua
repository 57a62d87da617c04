-- Migrates a crawl from format 1 to format 2. KEYS are the keys in format 2, then the same keys in format 1.

local state = cjson.decode(redis.call('GET', KEY.state))
if state.version ~= 1 then return end

for index = 1, #KEYS / 2 do
  local key, oldKey = KEYS[index], KEYS[index + #KEYS / 2]
  if key ~= oldKey and redis.call('EXISTS', oldKey) == 1 then redis.call('RENAME', oldKey, key) end
end

-- `quote` is a JSON key's delimiter, which is escaped in the value of a record.
local function upgradeJson(text, quote)
  return (string.gsub(text, '([{,]' .. quote .. ')(%a+)(' .. quote .. ':)', function(before, key, after)
    return before .. (RENAMED_KEYS[key] or key) .. after
  end))
end

local function rewriteMembers(key, from, to, upgrade)
  for _, member in ipairs(redis.call('ZRANGEBYLEX', key, from, to)) do
    local upgraded = upgrade(member)
    if upgraded ~= member then
      redis.call('ZREM', key, member)
      redis.call('ZADD', key, 0, upgraded)
    end
  end
end

-- Only a task that has been retried has renamed keys, and such a task is never in a queue without STARTED_PREFIX.
rewriteMembers(KEY.queues, '[' .. STARTED_PREFIX, '(' .. STARTED_PREFIX .. '\255', function(member)
  return upgradeJson(member, '"')
end)
rewriteMembers(KEY.schedule, '-', '+', function(member)
  return upgradeJson((string.gsub(member, '^suspects', RENAMED_STRUCTURES.suspects)), '"')
end)
for _, token in ipairs(redis.call('HKEYS', KEY.leases)) do
  redis.call('HSET', KEY.leases, token, upgradeJson(redis.call('HGET', KEY.leases, token), '"'))
end
for _, namespace in ipairs(UPGRADED_NAMESPACES) do
  rewriteMembers(KEY.records, '[' .. namespace .. ' ', '(' .. namespace .. '!', function(member)
    return upgradeJson(member, '\\"')
  end)
end

local function renameVersion(field)
  local version = redis.call('HGET', KEY.versions, field)
  if not version then return end
  redis.call('HSET', KEY.versions, RENAMED_STRUCTURES.strikes .. string.sub(field, #'strikes' + 1), version)
  redis.call('HDEL', KEY.versions, field)
end
renameVersion('strikes')
rewriteMembers(KEY.records, '[strikes ', '(strikes!', function(member)
  renameVersion('strikes ' .. cjson.decode(string.match(member, '%[.*'))[1])
  return RENAMED_STRUCTURES.strikes .. string.sub(member, #'strikes' + 1)
end)

state.version, state.sequence, state.seedingWorkers, state.configKey = FORMAT_VERSION, state.turn, 0, ''
state.turn, state.permits = nil, nil
redis.call('SET', KEY.state, cjson.encode(state))
