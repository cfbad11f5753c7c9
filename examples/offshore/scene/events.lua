-- The scene carries this script, which needs no trust. Keyframes move things, and it reacts.

-- The beacons flash for as long as the alarm sounds.
local beacons = scene.items('name:"alarm light"')
at(scene.item("Alarm").sound.start_s, function()
  print("Fire on the weather deck. Muster at the lifeboats.")
  local lit = false
  every(0.5, function()
    lit = not lit
    for _, beacon in ipairs(beacons) do beacon.lamp.intensity = lit and 500 or 0 end
  end)

  -- Whoever reaches the lifeboat's door goes inside.
  local crew, aboard = scene.items("name:Crew"), 0
  local watch
  watch = on_enter(scene.item("Lifeboat's door"), crew, function(person)
    person.visible = false
    aboard = aboard + 1
    if aboard < #crew then return end
    print(("All %d are aboard."):format(aboard))
    watch.cancel()
  end)
end)
