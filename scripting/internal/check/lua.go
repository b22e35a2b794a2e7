package check

import (
	"regexp"
	"slices"

	"peril/engine/content"
	"peril/scripting/internal/pack"
	"peril/scripting/internal/vm"
)

// compile reports the syntax and the lint of each file. It returns a chunk for
// each, which is empty if the file does not compile.
func (c *checker) compile(files []pack.File) (chunks []*vm.Chunk) {
	globals := []string{"peril", "require"}
	for _, f := range files {
		chunk, err := vm.Compile(f.Path, f.Text)
		if err == nil {
			c.uses = append(c.uses, moduleUses(c.pack.Name, f)...)
		} else {
			c.addLuaError(f.Path, err)
			c.lose(f)
			globals = append(globals, captures(globalPattern, f.Text)...)
			chunk, _ = vm.Compile(f.Path, "")
		}
		chunks = append(chunks, chunk)
	}
	for _, e := range vm.Lint(chunks, globals) {
		c.addLuaError(e.File, e)
	}
	c.checkPerilTable()
	return chunks
}

func (c *checker) addLuaError(file string, err error) {
	at, message := content.Place{Pack: c.pack.Name, File: file}, err.Error()
	if e, ok := err.(*vm.Error); ok {
		at.Line, message = e.Line, e.Msg
	}
	c.seen[subject{at: at}] = true // running the line would only say the same
	c.add(subject{at, message}, message)
}

// These read what they can of Lua that does not compile, or has not run.
var (
	globalPattern      = regexp.MustCompile(`(?m)^(?:function\s+)?(\w+)\s*[=(]`)
	declarationPattern = regexp.MustCompile(`peril\.\w+[\s(]*["']([^"'\n]+)["'][\s,)(]*\{`)
	stringPattern      = regexp.MustCompile(`["']([^"'\n]+)["']`)
)

func captures(pattern *regexp.Regexp, text string) (all []string) {
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		all = append(all, match[1])
	}
	return all
}

// lose notes a file that did not run to its end.
func (c *checker) lose(f pack.File) {
	c.incomplete, c.lost = true, append(c.lost, captures(declarationPattern, f.Text)...)
}

// loadingFault hears of a failure at the top level of a file or in a declaration.
func (c *checker) loadingFault(err error) {
	if c.isInterrupted(err) {
		return
	}
	c.report(subject{}, err)
	fault, ok := c.binding.Fault(err)
	if ok && fault.Declaration != "" {
		c.lost = append(c.lost, fault.Declaration)
		return
	}
	for _, f := range c.library.Scripts(c.pack.Name) {
		if !ok || f.Path == fault.File || slices.ContainsFunc(fault.Stack, func(call vm.Frame) bool { return call.File == f.Path }) {
			c.lose(f)
		}
	}
}
