-- Mono 16-bit WAV files, and the filters that shape noise into sounds.
local wav = {RATE = 22050}
local RATE = wav.RATE

-- A filter of one pole, scaled so that white noise leaves it about as loud as it came.
function wav.lowPass(hertz)
  local share, level = 1 - math.exp(-2 * math.pi * hertz / RATE), 0
  local gain = math.sqrt((2 - share) / share)
  return function(sample)
    level = level + share * (sample - level)
    return level * gain
  end
end

-- A state-variable filter (Chamberlin), whose frequency may change from sample to sample.
function wav.bandPass(damping)
  local low, band = 0, 0
  return function(sample, hertz)
    local share = 2 * math.pi * hertz / RATE
    low = low + share * band
    band = band + share * (sample - low - damping * band)
    return band
  end
end

-- `sampleAt(t)` is called in order of time. The end of a loop is faded into its start.
function wav.recorded(seconds, loops, sampleAt)
  local count, overlap, samples, peak = seconds * RATE, loops and RATE // 10 or 0, {}, 0
  for i = 1, count + overlap do samples[i] = sampleAt((i - 1) / RATE) end
  for i = 1, overlap do samples[i] = samples[count + i] + (samples[i] - samples[count + i]) * i / overlap end
  for i = 1, count do peak = math.max(peak, samples[i], -samples[i]) end
  local blocks, format = {}, "<" .. ("i2"):rep(RATE // 50)
  for i = 1, count do samples[i] = samples[i] / peak * 29000 // 1 end
  for first = 1, count, RATE // 50 do
    table.insert(blocks, format:pack(table.unpack(samples, first, first + RATE // 50 - 1)))
  end
  return string.pack("<c4I4c8I4I2I2I4I4I2I2c4I4", "RIFF", 36 + 2 * count, "WAVEfmt ", 16, 1, 1, RATE, 2 * RATE, 2, 16,
                     "data", 2 * count) .. table.concat(blocks)
end

return wav
