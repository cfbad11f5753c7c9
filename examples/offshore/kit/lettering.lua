-- Stencilled capitals. A glyph is strokes through points of a grid 4 wide and 6 high.
local V = require "kit.vector"

local GLYPHS = {
  A = "002640 1232", B = "00063645443303 3342413000", C = "4536160501103041", D = "00063645413000",
  E = "46060040 0333", F = "460600 0333", G = "45361605011030414323", H = "0006 4046 0343", I = "2026 1030 1636",
  K = "0006 460340", L = "060040", M = "0006234640", N = "00064046", O = "100105163645413010",
  P = "00063645443303", R = "00063645443303 2340", S = "453616050413334241301001", T = "0646 2620",
  U = "060110304146", V = "062046", W = "0610243046", Y = "062346 2320", ["1"] = "152620 1030",
  ["2"] = "05163645440040", ["3"] = "05163645443323 334241301001", ["4"] = "30360242", ["-"] = "1333", [" "] = "",
}

-- Lays text on the ground, centred on the origin, to be read looking along y.
return function(model, text, height)
  local unit = height / 6
  for i = 1, #text do
    local left = (i - 1) * 6 - (#text * 6 - 2) / 2
    for stroke in GLYPHS[text:sub(i, i)]:gmatch("%d+") do
      local function point(k) return V((left + stroke:sub(k, k)) * unit, (stroke:sub(k + 1, k + 1) - 3) * unit, 0) end
      for k = 1, #stroke - 3, 2 do
        local along = (point(k + 2) - point(k)):unit() * (unit * 0.45)
        local from, to, aside = point(k) - along, point(k + 2) + along, V(along[2], -along[1], 0)
        model:face{from - aside, from + aside, to + aside, to - aside}
      end
    end
  end
end
