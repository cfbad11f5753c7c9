-- Chance that is the same on every run.
local noise = {}

-- Gives a function that returns numbers from 0 to 1 (Knuth's MMIX generator).
function noise.dice(seed)
  return function()
    seed = seed * 6364136223846793005 + 1442695040888963407
    return (seed >> 11) / 2 ^ 53
  end
end

-- Gives a smooth function of u and v, from 0 to 1, that repeats when either rises by 1.
function noise.field(seed, columns, rows)
  local roll, lattice = noise.dice(seed), {}
  for i = 0, columns * rows - 1 do lattice[i] = roll() end
  return function(u, v)
    local x, y = u * columns, v * rows
    local column, row = x // 1, y // 1
    x, y = x - column, y - row
    x, y = x * x * (3 - 2 * x), y * y * (3 - 2 * y)
    local left, right = column % columns, (column + 1) % columns
    local top, bottom = row % rows * columns, (row + 1) % rows * columns
    return (lattice[top + left] * (1 - x) + lattice[top + right] * x) * (1 - y)
        + (lattice[bottom + left] * (1 - x) + lattice[bottom + right] * x) * y
  end
end

-- Rises from 0 to 1 as x goes from `low` to `high`.
function noise.ramp(x, low, high)
  x = (x - low) / (high - low)
  return x < 0 and 0 or x > 1 and 1 or x
end

return noise
