---@meta
-- The standard globals that Peril's Lua has. .luarc.json turns off the editor's
-- own, so that it flags those that are left out, such as io, os, load and
-- math.randomseed.

_VERSION = "Lua 5.1"

---@generic T
---@param value? T
---@param message? any
---@return T
function assert(value, message, ...) end

---@param message any
---@param level? integer
function error(message, level) end

---@return table?
function getmetatable(value) end

---@generic V
---@param list V[]|{ [integer]: V }
---@return fun(list: V[], i?: integer): integer, V
function ipairs(list) end

---@generic K, V
---@param t table<K, V>
---@param key? K
---@return K?, V?
function next(t, key) end

---@generic K, V
---@param t table<K, V>|V[]
---@return fun(t: table<K, V>, key?: K): K, V
function pairs(t) end

---Calls a function. If that fails, whatever it changed in the game is taken back.
---@param f function
---@return boolean ok
---@return any ...
function pcall(f, ...) end

function print(...) end

---@return boolean
function rawequal(a, b) end

---@return any
function rawget(t, key) end

---@return table
function rawset(t, key, value) end

---Returns what the pack's own name.lua returns, or with "pack:name" another pack's.
---@param name string
---@return unknown
function require(name) end

---@param index integer|"#"
---@return any ...
function select(index, ...) end

---@generic T
---@param t T
---@param metatable? table
---@return T
function setmetatable(t, metatable) end

---@param base? integer
---@return number?
function tonumber(value, base) end

---@return string
function tostring(value) end

---@return "nil"|"number"|"string"|"boolean"|"table"|"function"|"userdata"
function type(value) end

---@generic T
---@param list T[]
---@param first? integer
---@param last? integer
---@return T ...
function unpack(list, first, last) end

---@class mathlib
---@field huge number
---@field pi number
---@field abs fun(x: number): number
---@field ceil fun(x: number): integer
---@field floor fun(x: number): integer
---@field max fun(x: number, ...: number): number
---@field min fun(x: number, ...: number): number
---@field modf fun(x: number): integer, number
---@field frexp fun(x: number): number, integer
---@field random fun(m?: integer, n?: integer): integer # Draws on the game's generator, so undo and seeds cover it.
---@field acos fun(x: number): number
---@field asin fun(x: number): number
---@field atan fun(x: number): number
---@field cos fun(x: number): number
---@field cosh fun(x: number): number
---@field deg fun(x: number): number
---@field exp fun(x: number): number
---@field log fun(x: number): number
---@field log10 fun(x: number): number
---@field rad fun(x: number): number
---@field sin fun(x: number): number
---@field sinh fun(x: number): number
---@field sqrt fun(x: number): number
---@field tan fun(x: number): number
---@field tanh fun(x: number): number
---@field atan2 fun(x: number, y: number): number
---@field fmod fun(x: number, y: number): number
---@field ldexp fun(x: number, y: number): number
---@field pow fun(x: number, y: number): number
math = {}

---@class stringlib
---@field byte fun(s: string, first?: integer, last?: integer): integer, ...
---@field char fun(...: integer): string
---@field find fun(s: string, pattern: string, from?: integer, plain?: boolean): integer?, integer?, ...
---@field format fun(s: string, ...: any): string
---@field gmatch fun(s: string, pattern: string): fun(): string, ...
---@field gsub fun(s: string, pattern: string, with: string|table|function, most?: integer): string, integer
---@field len fun(s: string): integer
---@field lower fun(s: string): string
---@field match fun(s: string, pattern: string, from?: integer): any, ...
---@field rep fun(s: string, times: integer): string
---@field reverse fun(s: string): string
---@field sub fun(s: string, first: integer, last?: integer): string
---@field upper fun(s: string): string
string = {}
