-- Hashes and queues that buffer a batch's changes, so that their net effect is written in a few commands.

local CHUNK_SIZE = 2000 -- Lua's stack limits how many arguments one command can take

local function callInChunks(command, key, arguments)
  for from = 1, #arguments, CHUNK_SIZE do
    redis.call(command, key, unpack(arguments, from, math.min(from + CHUNK_SIZE - 1, #arguments)))
  end
end

-- A hash of decoded values. One that was read and changed must be set again; false deletes.
local function createHash(key, decode, encode)
  local self, values, stored, changed = {}, {}, {}, {}

  function self.load(fields)
    for from = 1, #fields, CHUNK_SIZE do
      local texts = redis.call('HMGET', key, unpack(fields, from, math.min(from + CHUNK_SIZE - 1, #fields)))
      for index, text in ipairs(texts) do
        local field = fields[from + index - 1]
        stored[field] = text
        if values[field] == nil then values[field] = text and decode(text) end
      end
    end
  end

  function self.get(field)
    if values[field] == nil then self.load({ field }) end
    return values[field]
  end

  function self.set(field, value)
    values[field], changed[field] = value, true
  end

  function self.save()
    local written, deleted = {}, {}
    for field in pairs(changed) do
      local text = values[field] and encode(values[field])
      if text ~= stored[field] then
        if text then
          written[#written + 1] = field
          written[#written + 1] = text
        else
          deleted[#deleted + 1] = field
        end
      end
    end
    callInChunks('HSET', key, written)
    callInChunks('HDEL', key, deleted)
    values, stored, changed = {}, {}, {}
  end

  -- Loads every field, and returns their names in order.
  function self.loadAll()
    self.save()
    local fields = redis.call('HKEYS', key)
    table.sort(fields)
    self.load(fields)
    return fields
  end

  return self
end

-- A queue's entry is { rank, rank, rank, value }. Ranks are never negative, so that their bytes sort as they do.
local function precedes(a, b)
  if a[1] ~= b[1] then return a[1] < b[1] end
  if a[2] ~= b[2] then return a[2] < b[2] end
  return a[3] < b[3]
end

local function heapPush(heap, entry)
  local index = #heap + 1
  while index > 1 do
    local parent = (index - index % 2) / 2
    if not precedes(entry, heap[parent]) then break end
    heap[index], index = heap[parent], parent
  end
  heap[index] = entry
end

local function heapPop(heap)
  local size, index = #heap - 1, 1
  local last = heap[size + 1]
  heap[size + 1] = nil
  if size == 0 then return end
  while index * 2 <= size do
    local child = index * 2
    if child < size and precedes(heap[child + 1], heap[child]) then child = child + 1 end
    if not precedes(heap[child], last) then break end
    heap[index], index = heap[child], child
  end
  heap[index] = last
end

-- Named priority queues in one sorted set. A member is the name, NUL, the ranks, a serial and the value.
local function createQueues(key, nextSerial)
  local self, opened = {}, {}

  local function open(name)
    local queue = opened[name]
    if not queue then
      -- 'members' is the front of what Redis holds, of which 'popped' are gone; 'pushed' is a heap of new entries.
      queue = { name = name, members = {}, popped = 0, front = false, isFullyRead = false, pushed = {} }
      opened[name] = queue
    end
    return queue
  end

  local function readFront(queue)
    local members, popped, name = queue.members, queue.popped, queue.name
    if popped == #members then
      -- Reads more each time: a batch may take one task from each of many queues, or many from one.
      local limit = math.min(popped * 4 + 2, 128)
      local after = members[popped] or name .. '\0'
      local read = redis.call('ZRANGEBYLEX', key, '(' .. after, '(' .. name .. '\1', 'LIMIT', '0', limit)
      for index = 1, #read do members[popped + index] = read[index] end
      queue.isFullyRead = #read < limit
    end
    local member = members[popped + 1]
    if not member then return false end
    local first, second, third = struct.unpack('>ddd', member, #name + 2)
    queue.front = { first, second, third, string.sub(member, #name + 30) }
    return queue.front
  end

  function self.push(name, entry)
    heapPush(open(name).pushed, entry)
  end

  function self.peek(name)
    local queue = opened[name] or open(name)
    local front, pushed = queue.front, queue.pushed[1]
    if not front and (not queue.isFullyRead or queue.popped < #queue.members) then front = readFront(queue) end
    if front and not (pushed and precedes(pushed, front)) then return front end
    return pushed
  end

  function self.pop(name)
    local entry, queue = self.peek(name), opened[name]
    if entry == queue.front then
      queue.popped, queue.front = queue.popped + 1, false
    elseif entry then
      heapPop(queue.pushed)
    end
    return entry
  end

  function self.save()
    local added = {}
    for name, queue in pairs(opened) do
      if queue.popped > 0 then
        redis.call('ZREMRANGEBYLEX', key, '[' .. queue.members[1], '[' .. queue.members[queue.popped])
      end
      for _, entry in ipairs(queue.pushed) do
        added[#added + 1] = '0'
        added[#added + 1] = struct.pack('>sdddI4c0', name, entry[1], entry[2], entry[3], nextSerial() % 2 ^ 32, entry[4])
      end
    end
    callInChunks('ZADD', key, added)
    opened = {}
  end

  return self
end
