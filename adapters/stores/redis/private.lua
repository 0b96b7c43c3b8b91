#!lua
-- Write an encounter's private values, and keep the index of those with webhooks.
-- A value is given as '=' and its text, or as '' for none. One that is expected can also be '*', for any.

local head, private, hooked, stamp = unpack(KEYS)
local encounter = ARGV[1] -- Then, for each value: its name, what is expected, and what it is to be.

if redis.call('EXISTS', head) == 0 then return false end
for i = 2, #ARGV, 3 do
  local found = redis.call('HGET', private, ARGV[i])
  found = found and '=' .. found or ''
  if ARGV[i + 1] ~= '*' and found ~= ARGV[i + 1] and found ~= ARGV[i + 2] then return 0 end
end

for i = 2, #ARGV, 3 do
  local name, value = ARGV[i], ARGV[i + 2]
  if value == '' then
    redis.call('HDEL', private, name)
    if name == 'webhooks' then redis.call('ZREM', hooked, encounter) end
  else
    redis.call('HSET', private, name, string.sub(value, 2))
    if name == 'webhooks' then redis.call('ZADD', hooked, redis.call('INCR', stamp), encounter) end
  end
end
return 1
