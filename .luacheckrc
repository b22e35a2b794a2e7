std = "lua51"
local writable = { read_only = false, other_fields = true }
read_globals = { peril = { other_fields = true, fields = { scene = writable, last = writable, rules = writable } } }
max_line_length = 120
self = false
