-- Tafelrunde for Mudlet: keeps the board of either game in a side window, drawn from Game.State.
-- Paste this file into a new script (Scripts, Add Item) and save it. GMCP must be on.

Tafelrunde = Tafelrunde or { handlers = {} }

local SEAT_COLOURS = { "red", "green", "magenta", "cyan", "cornflower_blue" }
local DIM, PLAIN = "gray", "white"

Tafelrunde.window = Tafelrunde.window or Geyser.UserWindow:new({
  name = "Tafelrunde", titleText = "Tafelrunde", docked = true, dockPosition = "right",
  fontSize = 9, wrapAt = 80,
})
local window = Tafelrunde.window

-- A JSON null arrives as yajl.null, which is true in a condition.
local function given(value)
  if value ~= yajl.null then return value end
end

local function colour_of(seat)
  return given(seat) and SEAT_COLOURS[seat + 1] or PLAIN
end

-- echo, unlike cecho, takes no markup from the text.
local function write(text, colour)
  window:fg(colour or PLAIN)
  window:echo(text)
end

-- A canvas is rows of cells, both counted from 0.
local function put(canvas, x, y, text, colour)
  canvas[y] = canvas[y] or {}
  for index = 1, #text do
    canvas[y][x + index - 1] = { char = text:sub(index, index), colour = colour }
  end
end

local function show(canvas)
  for y = 0, table.maxn(canvas) do
    local run, colour = "", DIM
    for x = 0, table.maxn(canvas[y]) do
      local cell = canvas[y][x] or { char = " ", colour = colour }
      if cell.colour ~= colour then
        write(run, colour)
        run, colour = "", cell.colour
      end
      run = run .. cell.char
    end
    write(run .. "\n", colour)
  end
  write("\n")
end

local function list_players(state, describe)
  local to_act, winners = {}, {}
  for _, seat in ipairs(state.turn) do to_act[seat] = true end
  if state.phase == "over" and state.result then
    for _, seat in ipairs(state.result.winners) do winners[seat] = true end
  end
  for _, player in ipairs(state.players) do
    write(describe(player.seat) .. player.name, colour_of(player.seat))
    write((to_act[player.seat] and " ist dran" or winners[player.seat] and " gewinnt" or "") .. "\n")
  end
end

-- Eladin: a grid of 11 by 11 points, turned so that your house is top left.

local QUARTER = {
  { 0, 4 }, { 1, 4 }, { 2, 4 }, { 3, 4 }, { 4, 4 }, { 4, 3 }, { 4, 2 }, { 4, 1 }, { 4, 0 }, { 5, 0 },
}
local HOUSES = { { 1, 1 }, { 8, 1 }, { 8, 8 }, { 1, 8 } }

local function eladin_point(side, position, piece)
  if position < 0 then
    local corner = HOUSES[side + 1]
    return 2 * (corner[1] + (piece - 1) % 2), corner[2] + math.floor((piece - 1) / 2)
  end
  local x, y, turns = position - 39, 5, side
  if position < 40 then
    x, y = unpack(QUARTER[position % 10 + 1])
    turns = side + math.floor(position / 10)
  end
  for _ = 1, turns do x, y = 10 - y, x end
  return 2 * x, y
end

local function draw_eladin(state)
  local view, you, canvas = state.view, given(state.you), {}
  local function mark(side, position, piece, text, colour)
    local x, y = eladin_point(side, position, piece)
    put(canvas, x, y, text, colour)
  end
  for position = 0, 39 do mark(0, position, nil, position == 0 and "*" or "o", DIM) end
  for seat = 0, 3 do
    local side, team = (seat - (you or 0)) % 4, given(view.pieces[seat + 1])
    for piece = 1, 4 do
      mark(side, -1, piece, ".", DIM)
      mark(side, 39 + piece, nil, "=", team and colour_of(seat) or DIM)
    end
    for piece, position in ipairs(team or {}) do
      local text = seat == you and tostring(piece) or view.races[seat + 1]
      mark(side, position, piece, text, colour_of(seat))
    end
  end
  show(canvas)
  list_players(state, function(seat)
    return string.format("%-4s", seat == you and "1-4" or view.races[seat + 1])
  end)
  if given(view.last_roll) then write("Letzter Wurf: " .. view.last_roll .. "\n") end
end

-- Merlins Erben: three hexagonal rings. No message carries the symbols, so these are the
-- standard board's.

local SYMBOLS = {
  ["*"] = "a2 a4 a6 a8 a10 a12",
  P = "b5 b11 b17 c3 c11 c19",
  G = "c7 c15 c23",
  S = "c1 c9 c17",
  M = "c5 c13 c21",
}
local FIELDS_A_SIDE = { a = 2, b = 3, c = 4 }
local STEPS = { { 8, 0 }, { 4, 2 }, { -4, 2 }, { -8, 0 }, { -4, -2 }, { 4, -2 } }
local CENTRE_X, CENTRE_Y = 32, 8

local function link(canvas, x, y, step)
  local dx, dy = unpack(step)
  if dy == 0 then
    put(canvas, math.min(x, x + dx), y, string.rep("-", 8), DIM)
  else
    put(canvas, x + dx / 2 + 1, y + dy / 2, dx * dy > 0 and "\\" or "/", DIM)
  end
end

-- Draws the paths, and gives each field's place on the canvas.
local function draw_paths(canvas)
  local places = {}
  for ring, length in pairs(FIELDS_A_SIDE) do
    local x, y = CENTRE_X - 4 * length, CENTRE_Y - 2 * length
    for side, step in ipairs(STEPS) do
      if ring ~= "c" then link(canvas, x, y, STEPS[(side + 3) % 6 + 1]) end
      for index = 1, length do
        places[ring .. (side - 1) * length + index] = { x = x, y = y }
        link(canvas, x, y, step)
        x, y = x + step[1], y + step[2]
      end
    end
  end
  return places
end

local function sign_of(figure)
  return figure.kind == "druid" and figure.id:sub(2) or figure.id:sub(1, 1):upper()
end

local function draw_rings(view)
  local canvas, symbols, in_reach = {}, {}, {}
  for symbol, fields in pairs(SYMBOLS) do
    for field in fields:gmatch("%S+") do symbols[field] = symbol end
  end
  for _, move in ipairs(view.moves) do
    for _, field in ipairs(move.fields) do in_reach[field] = true end
  end
  local places = draw_paths(canvas)
  places.centre = { x = CENTRE_X - 3, y = CENTRE_Y }
  for field, place in pairs(places) do
    local label = field == "centre" and "Platz" or field .. (symbols[field] or "")
    put(canvas, place.x, place.y, label, in_reach[field] and PLAIN or DIM)
    local x, separator = place.x + #label, ":"
    for _, figure in ipairs(view.figures) do
      if figure.at == field then
        local text = separator .. sign_of(figure)
        put(canvas, x, place.y, text, colour_of(figure.owner))
        x, separator = x + #text, ""
      end
    end
  end
  show(canvas)
end

local function write_list(title, items, describe)
  local words = {}
  for _, item in ipairs(items) do words[#words + 1] = describe(item) end
  if #words > 0 then write(title .. ": " .. table.concat(words, ", ") .. "\n") end
end

local function draw_druiden(state)
  local view = state.view
  draw_rings(view)
  list_players(state, function(seat)
    return string.format("%d  Karten: %-2d  ", seat + 1, given(view.hand_sizes[seat + 1]) or 0)
  end)
  for _, figure in ipairs(view.figures) do
    if figure.kind == "ghost" and figure.at ~= "outside" then
      local owner = given(figure.owner) and ", gehört " .. figure.owner + 1 or ""
      local place = figure.at == "centre" and "Platz" or figure.at
      write(sign_of(figure) .. "  " .. figure.id .. ": " .. place .. owner .. "\n",
        colour_of(figure.owner))
    end
  end
  write_list("Würfel", view.dice, function(die)
    return die.move .. (die.used and " (benutzt)" or "")
  end)
  write_list("Deine Karten", view.hand, function(card)
    return card.name .. (given(card.cult) and " (" .. card.cult .. " " .. card.value .. ")" or "")
  end)
end

local BOARDS = { eladin = draw_eladin, druiden = draw_druiden }

local function redraw()
  local state = gmcp.Game.State
  window:clear()
  if state.phase ~= "lobby" and BOARDS[state.game] then
    BOARDS[state.game](state)
  else
    write(#state.players > 0 and "Am Tisch:\n" or "Der Tisch ist frei.\n")
    list_players(state, function() return "  " end)
  end
end

-- Saving the script runs it again, so the handlers of the last run must go.
for _, id in ipairs(Tafelrunde.handlers) do killAnonymousEventHandler(id) end
Tafelrunde.handlers = {
  registerAnonymousEventHandler("gmcp.Game.State", redraw),
  registerAnonymousEventHandler("gmcp.Room.Info", function()
    if not given(gmcp.Room.Info.game) then window:clear() end
  end),
}
