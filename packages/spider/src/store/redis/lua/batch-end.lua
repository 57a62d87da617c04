local results = { batchNumber }
for index, call in ipairs(cjson.decode(ARGV[3])) do
  local result = calls[call[1]](unpack(call, 2))
  if result == nil then result = cjson.null end
  results[index + 1] = result
end
local reply = cjson.encode(results)
if not isReadOnly then
  saveStructures()
  redis.call('SET', KEY.state, cjson.encode(state))
  -- The expiry covers a worker that exits without closing its connection.
  redis.call('SET', KEY.reply, reply, 'EX', 7 * 24 * 3600)
end
return reply
