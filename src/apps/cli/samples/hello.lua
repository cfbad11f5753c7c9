-- A comment ends with its line.
local name = "Hütte"
print(name, 1.5 * 3)
