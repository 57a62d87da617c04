-- Named records: a sorted set ordered by namespace and version, and a hash from 'namespace name' to a record's version
-- and from 'namespace' to the newest version in it.

local versions = createHash(KEY.versions, tonumber, tostring)

local function formatPosition(namespace, version) return string.format('%s %016d', namespace, version) end

local function readRecords(namespace, after, limit)
  local from = formatPosition(namespace, after + 1)
  local members = redis.call('ZRANGEBYLEX', KEY.records, '[' .. from, '(' .. namespace .. '!', 'LIMIT', 0, limit)
  for index, member in ipairs(members) do
    local name, value = unpack(cjson.decode(string.sub(member, #from + 1)))
    members[index] = { name = name, value = value, version = tonumber(string.sub(member, #namespace + 2, #from)) }
  end
  return members
end

local function readRecord(namespace, name)
  local version = versions.get(namespace .. ' ' .. name)
  return version and readRecords(namespace, version - 1, 1)[1] or nil
end

local function writeRecord(write)
  local namespace, key = write.namespace, write.namespace .. ' ' .. write.name
  local previous = versions.get(key)
  if previous then
    local from, to = formatPosition(namespace, previous), formatPosition(namespace, previous + 1)
    redis.call('ZREMRANGEBYLEX', KEY.records, '[' .. from, '(' .. to)
  end
  if write.value == cjson.null then return versions.set(key, false) end
  local version = (versions.get(namespace) or 0) + 1
  versions.set(namespace, version)
  versions.set(key, version)
  redis.call('ZADD', KEY.records, 0, formatPosition(namespace, version) .. cjson.encode({ write.name, write.value }))
end

calls.readRecords, calls.readRecord = readRecords, readRecord

function calls.compareAndSetRecord(write, expected)
  local record = readRecord(write.namespace, write.name)
  local isUnchanged = (record and record.value or cjson.null) == expected
  if isUnchanged then writeRecord(write) end
  return isUnchanged
end
