-- What the models and the story must agree on, in metres east, north and up from sea level at the
-- middle of the platform.
local V = require "kit.vector"

return {
  CELLAR = 20, MAIN = 27.5, WEATHER = 35,  -- The decks.
  LEGS_X = {-24, -8, 8, 24}, LEGS_Y = 12,
  WELLS = V(7, 4, 0),
  HELIDECK = V(-37, -2, 49),
  FLARE_TIP = V(70, 24, 76),
  FIRE = V(21, -12, 37),
  WALKWAY_Y = -19.6,
  LIFEBOATS = {V(-16, -23.6, 26), V(-29, -23.6, 26)},  -- Their waterlines, as they hang.
  DAVIT_HEAD = 32.2,
  CRANE = V(-1, -15, 44),     -- The top of its pedestal.
  BOOM_FOOT = V(0, 1.6, 1),   -- From there.
  BOOM_LENGTH = 38,
  SLING = 5.6,                -- From the load's floor to the hook.
  LAYDOWN = V(-14, -7, 35),
  PICK_UP = V(0, -46, 0),     -- Where the load lies on the vessel.
  VESSEL_DECK = 2.6,
}
