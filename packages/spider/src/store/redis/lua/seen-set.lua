-- The seen set. A key's mark is twice the pass in which it was seen, plus one and the id if its task had a handler.

local NONE = {}
local HANDLER_UNIT = 2 ^ 26
local seen = createHash(KEY.seen, tonumber, function(mark) return mark == 0 and '0' or tostring(mark) end)

local function hasFlag(flags, flag) return flags % (flag * 2) >= flag end

local function addKey(key, flags, legacyKey)
  if not key then return 'added' end
  local mark, hasHandler = seen.get(key) or legacyKey and seen.get(legacyKey), hasFlag(flags, FLAGS.hasHandler)
  local isRevisit, handlerId = hasFlag(flags, FLAGS.revisit), math.floor(flags / FLAGS.handlerUnit)
  local handlerMark = hasHandler and 1 + handlerId * HANDLER_UNIT or 0
  if not mark or (isRevisit and mark % HANDLER_UNIT < state.pass * 2) then
    seen.set(key, state.pass * 2 + handlerMark)
    return 'added'
  end
  if not hasHandler then return 'duplicate' end
  if mark % 2 == 0 then
    seen.set(key, mark + handlerMark)
    return 'shadowed'
  end
  local firstHandlerId = math.floor(mark / HANDLER_UNIT)
  if handlerId == 0 or firstHandlerId == 0 or handlerId == firstHandlerId then return 'duplicate' end
  return addKey(key .. ' ' .. handlerId, isRevisit and FLAGS.revisit or 0) == 'added' and 'shadowed' or 'duplicate'
end

-- An item's mark holds the pass after the last one in which it was present.
local function refreshItemKey(key, sincePass)
  local mark = seen.get(key)
  if not mark or mark <= sincePass * 2 then return false end
  seen.set(key, (state.pass + 1) * 2)
  return true
end

-- Loads, in one command, all the keys that `commits` will look up.
local function loadKeys(commits)
  local keys = {}
  for _, changes in ipairs(commits) do
    for _, added in ipairs(changes.tasks or NONE) do
      keys[#keys + 1] = added[7] or nil
      keys[#keys + 1] = added[8]
    end
    for _, key in ipairs(changes.itemKeys or NONE) do keys[#keys + 1] = key end
    for _, key in ipairs(changes.seenKeys or NONE) do keys[#keys + 1] = key end
  end
  seen.load(keys)
end

function calls.claimKey(key, taskId, revisit)
  if addKey(key, revisit and FLAGS.revisit or 0) ~= 'added' then
    return tonumber(redis.call('HGET', KEY.claims, key)) == taskId
  end
  redis.call('HSET', KEY.claims, key, taskId)
  return true
end
