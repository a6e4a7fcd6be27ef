/**
 * Lua source that answers the thread's requests. It reads the format that `pack` in thread.ts writes, and answers in JSON.
 * Each call of a script starts with fresh globals, so that one object's verdict cannot depend on the objects before it.
 */
export const RUNTIME = String.raw`
local library, joint = ...
local byte, format, gsub, match, sub, unpack = string.byte, string.format, string.gsub, string.match, string.sub, string.unpack

-- What a Lua table cannot say: that it is a list though empty, and where it held nulls.
local lists, nulls = setmetatable({}, { __mode = 'k' }), setmetatable({}, { __mode = 'k' })
local STRING, NUMBER, TRUE, FALSE, NULL, LIST = byte('sdtfnl', 1, 6)

local function read(data, at)
  local tag = byte(data, at)
  if tag == STRING then return unpack('<s4', data, at + 1) end
  if tag == NUMBER then return unpack('<d', data, at + 1) end
  if tag == TRUE or tag == FALSE then return tag == TRUE, at + 1 end
  if tag == NULL then return nil, at + 1 end
  local result, count, key, value = {}, nil, nil, nil
  count, at = unpack('<I4', data, at + 1)
  if tag == LIST then lists[result] = true end
  for i = 1, count do
    if tag == LIST then key = i else key, at = read(data, at) end
    value, at = read(data, at)
    if value == nil then
      nulls[result] = nulls[result] or {}
      table.insert(nulls[result], key)
    else
      result[tag == LIST and #result + 1 or key] = value
    end
  end
  return result, at
end

local function escape(char) return format('\\u%04x', byte(char)) end
local function quote(text) return '"' .. gsub(text, '[%c"\\]', escape) .. '"' end

local function json(value, depth)
  local kind = type(value)
  if kind == 'string' then return quote(value) end
  if kind == 'boolean' then return tostring(value) end
  if kind == 'nil' then return 'null' end
  if kind == 'number' then
    if value ~= value or math.abs(value) == math.huge then error('the result holds a number that is not finite', 0) end
    return format('%.17g', value)
  end
  if kind ~= 'table' then error('the result holds a ' .. kind, 0) end
  if depth > 150 then error('the result holds itself, or is nested more than 150 deep', 0) end

  local parts, last, named = {}, 0, false
  for key in next, value do
    if math.type(key) == 'integer' and key > 0 then last = math.max(last, key) else named = true end
  end
  if not named and (last > 0 or lists[value]) then
    -- Scripts drop an item by setting it to nil, which leaves a gap.
    for i = 1, last do
      if rawget(value, i) ~= nil then parts[#parts + 1] = json(rawget(value, i), depth + 1) end
    end
    for _, i in ipairs(lists[value] and nulls[value] or {}) do table.insert(parts, math.min(i, #parts + 1), 'null') end
    return '[' .. table.concat(parts, ',') .. ']'
  end
  for key, item in next, value do parts[#parts + 1] = quote(tostring(key)) .. ':' .. json(item, depth + 1) end
  for _, key in ipairs(not lists[value] and nulls[value] or {}) do
    if rawget(value, key) == nil then parts[#parts + 1] = quote(key) .. ':null' end
  end
  return '{' .. table.concat(parts, ',') .. '}'
end

-- Blames the script's own line for an error raised further down, in the library.
local function locate(problem)
  if type(problem) ~= 'string' then problem = 'it raised a ' .. type(problem) .. ' as its error' end
  if match(problem, '^script:%d+:') then return problem end
  problem = gsub(problem, '^sandbox:%d+: ', '')
  for level = 2, 20 do
    local frame = debug.getinfo(level, 'Sl')
    if frame and frame.source == '=script' then
      local called = debug.getinfo(level - 1, 'n').name or '?'
      return 'script:' .. frame.currentline .. ': ' .. gsub(problem, "to 'fn'", "to '" .. called .. "'")
    end
  end
  return problem
end

local function cutToNames(entries)
  for _, entry in next, entries do
    local object = type(entry) == 'table' and entry.resource
    if type(object) == 'table' and type(object.metadata) == 'table' then
      local metadata = { name = object.metadata.name, namespace = object.metadata.namespace }
      entry.resource = { apiVersion = object.apiVersion, kind = object.kind, metadata = metadata }
    end
  end
end

local function call(script, request, globals)
  local env = {}
  for name, value in next, library do env[name] = value end
  env._G = env
  debug.setupvalue(script, 1, env)
  script(joint)
  for name, value in next, globals do env[name] = value end
  local entry = rawget(env, request.entry)
  if type(entry) ~= 'function' then error('it defines no function ' .. request.entry, 0) end
  local result = entry(globals[request.argument])
  if type(result) ~= 'table' then
    error(request.entry .. ' must return a table, but returned ' .. (result == nil and 'nothing' or 'a ' .. type(result)), 0)
  end
  local wanted = {}
  for _, name in ipairs(request.fields) do
    wanted[name] = result[name]
    -- k8s-cleaner reads the result with Go's JSON decoder, to which case is nothing.
    if wanted[name] == nil then wanted[name] = result[gsub(name, '^.', string.upper)] end
  end
  if request.namesOnly and type(wanted.resources) == 'table' then cutToNames(wanted.resources) end
  return json(wanted, 0)
end

local function failure(problem, index)
  return json({ error = sub(problem, 1, 1000), index = index }, 0)
end

return function(data)
  local request = read(data, 1)
  local script, syntaxError = load(request.source, '=script', 't', {})
  if not script then return failure(syntaxError) end
  local results = {}
  for i, globals in ipairs(request.calls) do
    local ok, result = xpcall(call, locate, script, request, globals)
    if not ok then return failure(result, i - 1) end
    results[i] = result
  end
  return '{"results":[' .. table.concat(results, ',') .. ']}'
end
`;
