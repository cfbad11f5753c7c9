-- PNG files, whose zlib stream is stored without compression (RFC 1950, 1951 and 2083).
local png = {}

local crcOfByte = {}
for byte = 0, 255 do
  local crc = byte
  for _ = 1, 8 do crc = (crc >> 1) ~ (crc & 1) * 0xedb88320 end
  crcOfByte[byte] = crc
end

local function chunk(kind, data)
  local body, crc = kind .. data, 0xffffffff
  for first = 1, #body, 1024 do
    local bytes = {body:byte(first, first + 1023)}
    for i = 1, #bytes do crc = crcOfByte[(crc ~ bytes[i]) & 255] ~ (crc >> 8) end
  end
  return string.pack(">I4", #data) .. body .. string.pack(">I4", crc ~ 0xffffffff)
end

local function byteOf(share) return share <= 0 and 0 or share >= 1 and 255 or (share * 255 + 0.5) // 1 | 0 end

-- `colourAt(u, v)` gives red, green and blue from 0 to 1. u and v run from the top left.
function png.painted(width, height, colourAt)
  local blocks, sum, sumOfSums = {}, 1, 0
  for y = 0, height - 1 do
    local row = {0}
    for x = 0, width - 1 do
      local r, g, b = colourAt((x + 0.5) / width, (y + 0.5) / height)
      row[3 * x + 2], row[3 * x + 3], row[3 * x + 4] = byteOf(r), byteOf(g), byteOf(b)
    end
    for i = 1, #row do
      sum = sum + row[i]
      sumOfSums = sumOfSums + sum
    end
    sum, sumOfSums = sum % 65521, sumOfSums % 65521
    blocks[y + 1] = string.pack("<BI2I2", y == height - 1 and 1 or 0, #row, #row ~ 0xffff)
        .. string.char(table.unpack(row))
  end
  return "\x89PNG\r\n\x1a\n" .. chunk("IHDR", string.pack(">I4I4BBBBB", width, height, 8, 2, 0, 0, 0))
      .. chunk("IDAT", "\x78\x01" .. table.concat(blocks) .. string.pack(">I2I2", sumOfSums, sum))
      .. chunk("IEND", "")
end

-- A normal map of `heightAt(u, v)`, which is in widths of the picture.
function png.embossed(size, heightAt)
  local step = 0.5 / size
  return png.painted(size, size, function(u, v)
    local x = (heightAt(u - step, v) - heightAt(u + step, v)) * size
    local y = (heightAt(u, v + step) - heightAt(u, v - step)) * size
    local half = 0.5 / math.sqrt(x * x + y * y + 1)
    return 0.5 + x * half, 0.5 + y * half, 0.5 + half
  end)
end

return png
