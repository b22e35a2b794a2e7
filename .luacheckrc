std = "lua51"
read_globals = { "peril" }
max_line_length = 120
self = false
