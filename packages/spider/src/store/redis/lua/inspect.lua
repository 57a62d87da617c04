-- Describes the keys of a crawl. With the argument 'create', creates the crawl if none of them exists.

local function findDamage(state)
  for name, expected in pairs(KEY_TYPES) do
    local actual = redis.call('TYPE', KEY[name]).ok
    if actual ~= 'none' and actual ~= expected then return KEY[name] .. ' is a ' .. actual end
  end
  if state.version == 1 then state.sequence, state.seedingWorkers, state.configKey = state.turn, state.permits, '' end
  for name, value in pairs(createState()) do
    if type(state[name]) ~= type(value) then return KEY.state .. ' has no ' .. name end
  end
  if redis.call('LLEN', KEY.items) ~= state.items - (state.deletedItems or 0) then return 'items are missing from ' .. KEY.items end
  local entryCount = redis.call('ZCARD', KEY.queues) + redis.call('ZCARD', KEY.schedule) + redis.call('HLEN', KEY.leases)
  if entryCount < state.pending then return 'queued tasks are missing' end
end

if redis.call('EXISTS', unpack(KEYS)) == 0 then
  if ARGV[1] ~= 'create' then return cjson.encode({ found = 'nothing' }) end
  redis.call('SET', KEY.state, cjson.encode(createState()))
end
local isJson, state = pcall(cjson.decode, redis.pcall('GET', KEY.state))
if not isJson or type(state) ~= 'table' or state.format ~= FORMAT_NAME then return cjson.encode({ found = 'foreign' }) end
return cjson.encode({ found = 'crawl', version = state.version, damage = findDamage(state) })
