/**
 * Lua source that builds all that a script can reach: the harmless part of Lua 5.1's standard library, on top of 5.4's.
 * It returns those globals, and the value that `translateLua51` puts between the operands of `..`.
 */
export const LIBRARY = String.raw`
local emit, now = ...
local string, table, math, os = string, table, math, os

local function text(value)
  if type(value) ~= 'number' then return value end
  return string.format(math.tointeger(value) and '%d' or '%.14g', value)
end

-- 5.1 cuts off a fraction where 5.4 refuses it.
local function whole(value)
  local number = type(value) == 'string' and tonumber(value) or value
  return type(number) == 'number' and math.tointeger((math.modf(number))) or value
end

local function float(value) return value and value + 0.0 end

local function pick(from, names)
  local picked = {}
  for name in string.gmatch(names, '%S+') do picked[name] = from[name] end
  return picked
end

local function converting(fn, ...)
  local converters = { ... }
  return function(...)
    local args = table.pack(...)
    for i = 1, math.min(args.n, #converters) do args[i] = converters[i](args[i]) end
    return fn(table.unpack(args, 1, args.n))
  end
end

local function same(value) return value end

local G = pick(_G, 'assert error getmetatable ipairs next pairs pcall rawequal rawget rawset select setmetatable type')
G._VERSION = 'Lua 5.1'
G.xpcall = xpcall
G.unpack = converting(table.unpack, same, whole, whole)
function G.tostring(value) return tostring(text(value)) end
function G.tonumber(value, base)
  if base == nil or base == 10 then return float(tonumber(value)) end
  return float(tonumber(text(value), base))
end
function G.print(...)
  local parts = table.pack(...)
  for i = 1, parts.n do parts[i] = tostring(text(parts[i])) end
  -- A NUL would end the text on its way out of Lua.
  emit((string.gsub(string.sub(table.concat(parts, '\t'), 1, 4096), '%z', '\\0')))
end

G.string = { char = string.char }
for name, converters in pairs({
  byte = { text, whole, whole }, find = { text, text, whole }, gmatch = { text, text }, len = { text },
  lower = { text }, match = { text, text, whole }, rep = { text, whole }, reverse = { text },
  sub = { text, whole, whole }, upper = { text },
}) do G.string[name] = converting(string[name], table.unpack(converters)) end
G.string.gfind = G.string.gmatch

function G.string.gsub(subject, pattern, replacement, limit)
  local with = text(replacement)
  if type(with) == 'string' then
    with = string.gsub(with, '%%(.)', function(char) return string.find(char, '[^%d%%]') and char end)
  elseif type(with) == 'function' then
    with = function(...) return text((replacement(...))) end
  elseif type(with) == 'table' then
    with = function(key) return text(replacement[key]) end
  end
  return string.gsub(text(subject), text(pattern), with, whole(limit))
end

function G.string.format(format, ...)
  local args, i = table.pack(...), 0
  format = string.gsub(format, '(%%[-+ #%d.]*)(.)', function(flags, verb)
    if verb == '%' then return end
    i = i + 1
    if string.find(verb, '[cdiouxX]') then args[i] = whole(args[i]) end
    if string.find(verb, '[sqv]') then args[i] = text(args[i]) end
    -- k8s-cleaner's Lua formats with Go, which knows %v.
    if verb == 'v' then return flags .. 's' end
  end)
  return string.format(format, table.unpack(args, 1, args.n))
end
getmetatable('').__index = G.string
getmetatable('').__metatable = false

G.table = { sort = table.sort, unpack = G.unpack }
function G.table.getn(list) return #list end
function G.table.maxn(list)
  local max = 0
  for key in next, list do if type(key) == 'number' and key > max then max = key end end
  return max
end
function G.table.insert(list, ...)
  if select('#', ...) ~= 2 then return table.insert(list, ...) end
  local position, value = whole((...)), select(2, ...)
  if position > #list or position < 1 then list[position] = value else table.insert(list, position, value) end
end
function G.table.remove(list, position)
  position = whole(position or #list)
  if position >= 1 and position <= #list then return table.remove(list, position) end
end
function G.table.concat(list, separator, first, last)
  local parts = {}
  first, last = whole(first or 1), whole(last or #list)
  for i = first, last do parts[i] = text(list[i]) end
  return table.concat(parts, text(separator or ''), first, last)
end
for name, iterate in pairs({ foreach = pairs, foreachi = ipairs }) do
  G.table[name] = function(list, visit)
    for key, value in iterate(list) do
      local result = visit(key, value)
      if result ~= nil then return result end
    end
  end
end

G.math = pick(math, 'abs acos asin atan cos deg exp huge log modf pi rad sin sqrt tan')
G.math.atan2 = math.atan
G.math.random = converting(math.random, whole, whole)
G.math.randomseed = converting(math.randomseed, whole)
function G.math.floor(x) return float(math.floor(x)) end
function G.math.ceil(x) return float(math.ceil(x)) end
function G.math.fmod(x, y) return math.fmod(float(x), y) end
G.math.mod = G.math.fmod
function G.math.pow(x, y) return x ^ y end
function G.math.log10(x) return math.log(x, 10) end
function G.math.ldexp(m, e) return m * 2.0 ^ e end
function G.math.frexp(x)
  if x == 0 then return 0, 0 end
  local e = math.floor(math.log(math.abs(x), 2)) + 1
  return x / 2.0 ^ e, e
end
function G.math.sinh(x) return (math.exp(x) - math.exp(-x)) / 2 end
function G.math.cosh(x) return (math.exp(x) + math.exp(-x)) / 2 end
function G.math.tanh(x) return 1 - 2 / (math.exp(2 * x) + 1) end
for _, name in ipairs({ 'min', 'max' }) do
  G.math[name] = function(...)
    local args = table.pack(...)
    for i = 1, args.n do args[i] = tonumber(args[i]) or args[i] end
    return math[name](table.unpack(args, 1, args.n))
  end
end

G.os = { clock = os.clock }
function G.os.difftime(later, earlier) return later - (earlier or 0) end
function G.os.date(format, time)
  return os.date('!' .. string.gsub(format or '%c', '^!', ''), whole(time or now))
end
-- The C library would read the fields in the host's time zone.
function G.os.time(date)
  if date == nil then return float(now) end
  local function field(name, default)
    local value = whole(date[name] or default)
    if math.type(value) ~= 'integer' then error("field '" .. name .. "' missing in date table") end
    return value
  end
  local monthsSinceMarch = field('year') * 12 + field('month') - 3
  local year, month = monthsSinceMarch // 12, monthsSinceMarch % 12
  local days = year * 365 + year // 4 - year // 100 + year // 400 + (153 * month + 2) // 5 + field('day') - 719469
  return float(days * 86400 + field('hour', 12) * 3600 + field('min', 0) * 60 + field('sec', 0))
end

-- Lua joins "a .. joint .. b" from the right, so the first call holds b for the second.
local joint, held = {}, nil
setmetatable(joint, { __concat = function(left, right)
  if rawequal(left, joint) then
    held = right
    return joint
  end
  return text(left) .. text(held)
end })

return G, joint
`;
