-- A batch runs `Store` calls atomically. ARGV: the number of the last write batch on this connection, this one included;
-- the configuration and the calls, as JSON; a time that replaces Redis's, or ''; and 'read' if no call writes.
-- A write batch that is resent gets its stored reply.

local batchNumber, config, isReadOnly = tonumber(ARGV[1]), cjson.decode(ARGV[2]), ARGV[5] == 'read'
local storedState, lastReply = unpack(redis.call('MGET', KEY.state, KEY.reply))
local lastNumber = lastReply and tonumber(string.match(lastReply, '%d+')) or 0
if lastNumber == batchNumber and not isReadOnly then return lastReply end
if lastNumber ~= batchNumber - (isReadOnly and 0 or 1) or not storedState then
  return redis.error_reply('LOSTWRITES a confirmed batch is missing')
end

local redisTime = redis.call('TIME')
local now = tonumber(ARGV[4]) or redisTime[1] * 1000 + math.floor(redisTime[2] / 1000)
local state, calls = cjson.decode(storedState), {}
math.randomseed(redisTime[2])
