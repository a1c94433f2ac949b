-- SPDX-License-Identifier: GPL-3.0-or-later
-- The patterns that come with Tactus. To make your own version of one, copy this file to your
-- script folder and change it: a command there replaces the one of the same name here.

-- Marks text for translators. Tactus translates it when it is shown.
local function N_ (text)
  return text
end

-- Less than one tick, so that rounding never puts a row on the wrong side of an end.
local TOLERANCE = 1e-6
local BEATS_WITHOUT_A_RANGE = 4

-- Removes the selected notes, and returns the beats at which the pattern gets a row of notes:
-- each snap line of the range, or else the beats of the selected notes, or else four beats of snap
-- lines from the playhead.
local function clear_rows (editor, snap)
  local selection = editor:selection ()
  local rows = {}

  for _, note in ipairs (selection) do
    if editor.range or note.type ~= "mine" then
      editor:remove (note)
      if not editor.range and note.beat ~= rows[#rows] then
        rows[#rows + 1] = note.beat
      end
    end
  end
  if #rows > 0 then
    return rows
  end

  local playhead = math.floor (editor.playhead * snap + 0.5) / snap
  local range = editor.range or { beat = playhead, end_beat = playhead + BEATS_WITHOUT_A_RANGE }

  for index = 0, math.ceil ((range.end_beat - range.beat - TOLERANCE) * snap) - 1 do
    rows[#rows + 1] = range.beat + index / snap
  end
  return rows
end

-- Makes a command's `run` from a function that gives the lanes of each row in turn. That function
-- gets the number of lanes, the arguments, the row's index counted from 0, and the lanes of the two
-- rows before it.
local function fill_with (get_lanes)
  return function (editor, arguments)
    local previous, before_previous = {}, {}

    if arguments.variation and arguments.variation > 0 then
      math.randomseed (arguments.variation)
    end
    for index, beat in ipairs (clear_rows (editor, arguments.snap)) do
      local lanes = get_lanes (editor.lanes, arguments, index - 1, previous, before_previous)

      for _, lane in ipairs (lanes) do
        editor:add { beat = beat, lane = lane }
      end
      previous, before_previous = lanes, previous
    end
  end
end

local function to_set (list)
  local set = {}

  for _, item in ipairs (list) do
    set[item] = true
  end
  return set
end

-- Picks up to `count` lanes at random, and none that the previous row used unless it used them all.
-- A lane of the row before that is less likely than the others, which keeps trills short.
local function pick_lanes (n_lanes, count, previous, before_previous)
  local used, recent = to_set (#previous < n_lanes and previous or {}), to_set (before_previous)
  local free, order = {}, {}

  for lane = 0, n_lanes - 1 do
    if not used[lane] then
      free[#free + 1] = lane
      order[lane] = math.random () + (recent[lane] and 0.3 or 0)
    end
  end
  table.sort (free, function (a, b) return order[a] < order[b] end)
  return { table.unpack (free, 1, math.min (count, #free)) }
end

-- The form counts lanes from 1, as people do, and a number past the last lane wraps round.
local function to_lane (number, n_lanes)
  return (number - 1) % n_lanes
end

-- With no default, this starts as the editor's snap.
local snap = {
  name = "snap", type = "integer", min = 1, max = 192,
  label = N_ ("Notes per Beat"),
}
local variation = {
  name = "variation", type = "integer", min = 0, max = 9999,
  -- Translators: a number that picks one of many random patterns.
  label = N_ ("Variation"),
  hint = N_ ("Each number gives its own pattern. With 0, every use gives a new one."),
}
local first_lane = {
  name = "lane", type = "integer", default = 1, min = 1, max = 32,
  label = N_ ("First Lane"),
}

tactus.command {
  name = "stream",
  -- Translators: a pattern of evenly spaced single notes, never two in a row in one lane.
  label = N_ ("Stream…"),
  -- Translators: more words to find Stream by, with semicolons between them.
  keywords = N_ ("generate;fill;random;run"),
  parameters = { variation, snap },
  run = fill_with (function (n_lanes, _, _, previous, before_previous)
    return pick_lanes (n_lanes, 1, previous, before_previous)
  end),
}

tactus.command {
  name = "jumpstream",
  -- Translators: a stream in which some rows have two or more notes.
  label = N_ ("Jumpstream…"),
  -- Translators: more words to find Jumpstream by, with semicolons between them.
  keywords = N_ ("handstream;chordstream;chords;JS"),
  parameters = {
    variation,
    snap,
    {
      name = "every", type = "integer", default = 2, min = 1, max = 64,
      -- Translators: with 2, every second row of notes is a chord.
      label = N_ ("Rows per Chord"),
    },
    {
      name = "size", type = "integer", default = 2, min = 2, max = 32,
      label = N_ ("Notes in a Chord"),
    },
  },
  run = fill_with (function (n_lanes, arguments, index, previous, before_previous)
    local count = index % arguments.every == 0 and arguments.size or 1

    return pick_lanes (n_lanes, count, previous, before_previous)
  end),
}

tactus.command {
  name = "trill",
  -- Translators: a pattern that goes back and forth between two lanes.
  label = N_ ("Trill…"),
  -- Translators: more words to find Trill by, with semicolons between them.
  keywords = N_ ("alternate;drill"),
  parameters = {
    first_lane,
    {
      name = "other", type = "integer", default = 2, min = 1, max = 32,
      label = N_ ("Second Lane"),
    },
    snap,
  },
  run = fill_with (function (n_lanes, arguments, index)
    return { to_lane (index % 2 == 0 and arguments.lane or arguments.other, n_lanes) }
  end),
}

tactus.command {
  name = "stairs",
  -- Translators: a pattern that steps from each lane to the next.
  label = N_ ("Stairs…"),
  -- Translators: more words to find Stairs by, with semicolons between them.
  keywords = N_ ("staircase;roll;ladder;zigzag"),
  parameters = {
    first_lane,
    {
      name = "direction", type = "choice",
      label = N_ ("Direction"),
      choices = {
        { name = "zigzag", label = N_ ("Back and Forth") },
        { name = "right", label = N_ ("To the Right") },
        { name = "left", label = N_ ("To the Left") },
      },
    },
    snap,
  },
  run = fill_with (function (n_lanes, arguments, index)
    local start = to_lane (arguments.lane, n_lanes)

    if arguments.direction ~= "zigzag" then
      return { (start + (arguments.direction == "right" and index or -index)) % n_lanes }
    end

    local period = math.max (2 * (n_lanes - 1), 1)
    local step = (start + index) % period

    return { math.min (step, period - step) }
  end),
}

tactus.command {
  name = "jacks",
  -- Translators: a pattern that repeats a note in one lane.
  label = N_ ("Jacks…"),
  -- Translators: more words to find Jacks by, with semicolons between them.
  keywords = N_ ("jackhammer;minijack;chordjack"),
  parameters = {
    {
      name = "length", type = "integer", default = 4, min = 2, max = 9999,
      -- Translators: how many notes in a row are in the same lane.
      label = N_ ("Notes in a Jack"),
    },
    {
      name = "size", type = "integer", default = 1, min = 1, max = 32,
      label = N_ ("Notes in a Chord"),
    },
    variation,
    snap,
  },
  run = fill_with (function (n_lanes, arguments, index, previous)
    if index % arguments.length > 0 then
      return previous
    end

    -- Where too few lanes are free, the next jack may share lanes with this one.
    local avoided = n_lanes - #previous >= arguments.size and previous or {}

    return pick_lanes (n_lanes, arguments.size, avoided, {})
  end),
}

-- Maps each selected note to the beat at which the next note in any of its lanes starts.
local function find_next_beats (editor, selection)
  local notes = editor:notes ()
  local next_in_lane, next_beats = {}, {}
  local index = #notes

  for position = #selection, 1, -1 do
    local note = selection[position]

    while index > 0 and notes[index].beat > note.beat do
      for lane = notes[index].lane, notes[index].lane + notes[index].width - 1 do
        next_in_lane[lane] = notes[index].beat
      end
      index = index - 1
    end
    for lane = note.lane, note.lane + note.width - 1 do
      next_beats[note] = math.min (next_beats[note] or math.huge, next_in_lane[lane] or math.huge)
    end
  end
  return next_beats
end

tactus.command {
  name = "inverse",
  -- Translators: makes each note a hold that lasts until just before the next note in its lane.
  label = N_ ("Inverse…"),
  -- Translators: more words to find Inverse by, with semicolons between them.
  keywords = N_ ("full LN;invert;long notes;noodles"),
  parameters = {
    {
      name = "gap", type = "number", default = 0.25, min = 0.01, max = 16, step = 0.125,
      -- Translators: the time between the end of a hold and the next note.
      label = N_ ("Gap in Beats"),
    },
  },
  run = function (editor, arguments)
    local selection = editor:selection ()

    if #selection == 0 then
      editor:refuse (N_ ("Select the notes to turn into holds"))
    end

    local next_beats = find_next_beats (editor, selection)
    -- A hold ends by here, also where its lane has no later note nearby.
    local last_beat = editor.range and editor.range.end_beat or selection[#selection].beat

    for _, note in ipairs (selection) do
      local limit = math.max (last_beat, note.end_beat or last_beat)
      local end_beat = math.min (next_beats[note] - arguments.gap, limit)

      if (note.type == "tap" or note.type == "hold") and end_beat > note.beat + TOLERANCE then
        editor:remove (note)
        note.type, note.end_beat = "hold", end_beat
        editor:add (note)
      end
    end
  end,
}
