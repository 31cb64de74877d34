-- The part of Mudlet's API that the script may use. Any other global or method is an error.

local COLOURS = {
  red = 1, green = 1, magenta = 1, cyan = 1, cornflower_blue = 1, gray = 1, white = 1,
}
local handlers, next_id, windows, shown = {}, 0, 0, {}

gmcp = {}
yajl = { null = newproxy() }
Geyser = { UserWindow = {} }

function Geyser.UserWindow:new(constraints)
  windows = windows + 1
  assert(windows == 1 and constraints.name)
  return {
    clear = function() shown = {} end,
    fg = function(_, colour) assert(COLOURS[colour], colour) end,
    echo = function(_, text) table.insert(shown, assert(type(text) == "string" and text)) end,
  }
end

function registerAnonymousEventHandler(event, callback)
  next_id = next_id + 1
  handlers[next_id] = { event = event, callback = callback }
  return next_id
end

function killAnonymousEventHandler(id)
  assert(handlers[id])
  handlers[id] = nil
end

-- Store a message and raise its event, then print the window and a form feed.
function receive(package, data)
  local node, path, name = gmcp, package:match("^(.-)([^.]+)$")
  for part in path:gmatch("[^.]+") do
    node[part] = node[part] or {}
    node = node[part]
  end
  node[name] = data
  local called = 0
  for _, handler in pairs(handlers) do
    if handler.event == "gmcp." .. package then
      called = called + 1
      handler.callback(handler.event)
    end
  end
  assert(called <= 1, "a handler is registered twice")
  io.write(table.concat(shown), "\f")
end

setmetatable(_G, {
  __index = function(_, name) assert(name == "Tafelrunde", "unknown global " .. name) end,
  __newindex = function(_, name, value)
    assert(name == "Tafelrunde", "stray global " .. name)
    rawset(_G, name, value)
  end,
})
