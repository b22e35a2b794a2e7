package scripting

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"peril/engine/content"
	"peril/engine/words"
	"peril/scripting/internal/pack"
	"peril/scripting/internal/vm"
)

// compile reports the syntax and the lint of each file. It returns them all as
// modules, with nothing in those that do not compile.
func (c *checker) compile(files []pack.File) (modules []module) {
	var chunks []*vm.Chunk
	globals := []string{"peril", "require"}
	for _, f := range files {
		chunk, err := vm.Compile(f.Path, f.Text)
		if err != nil {
			c.report(content.Place{}, explain(err, origin{}))
			c.lose(f)
			globals = append(globals, captures(globalPattern, f.Text)...)
			chunk, _ = vm.Compile(f.Path, "")
		}
		c.checkCalls(f)
		chunks = append(chunks, chunk)
		modules = append(modules, module{moduleName(f), chunk})
	}
	for _, e := range vm.Lint(chunks, globals) {
		c.report(content.Place{}, &Fault{lua: e})
	}
	return modules
}

// checkCalls reports calls of what the peril table lacks, which play would find
// only once it reached them.
func (c *checker) checkCalls(f pack.File) {
	var known []string
	for _, section := range sections() {
		known = append(known, section.names()...)
	}
	code := prosePattern.ReplaceAllStringFunc(f.Text, func(prose string) string { return strings.Repeat("\n", strings.Count(prose, "\n")) + " " })
	for i, text := range strings.Split(code, "\n") {
		for _, name := range captures(memberPattern, text) {
			if !slices.Contains(known, name) {
				at := content.Place{Pack: c.pack.Name, File: f.Path, Line: i + 1}
				c.report(at, fmt.Errorf("there is no peril.%s%s", name, words.DidYouMean(name, known)))
			}
		}
	}
}

// These read what they can of text that has no better form.
var (
	globalPattern      = regexp.MustCompile(`(?m)^(?:function\s+)?(\w+)\s*[=(]`)
	declarationPattern = regexp.MustCompile(`peril\.\w+[\s(]*["']([^"'\n]+)["'][\s,)(]*\{`)
	missingPattern     = regexp.MustCompile(`\bno (?:[\w ]+ )?"([^"]+)"`)
	keyPattern         = regexp.MustCompile(`^there is no key "([^"]+)"`)
	memberPattern      = regexp.MustCompile(`(?:^|[^\w.]|\.\.)peril\.(\w+)`)
	prosePattern       = regexp.MustCompile(`(?s:(?:--)?\[=*\[.*?\]=*\])|--.*|"(?:\\(?s:.)|[^"\\\n])*"|'(?:\\(?s:.)|[^'\\\n])*'`) // comments and strings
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
	c.unsound, c.lost = true, append(c.lost, captures(declarationPattern, f.Text)...)
}

// loadingFault hears of a failure at the top level of a file or in a declaration.
func (c *checker) loadingFault(err error) {
	if c.isCut(err) {
		return
	}
	c.report(content.Place{}, err)
	fault, ok := errors.AsType[*Fault](err)
	if ok && fault.in.noun != "" {
		c.lost = append(c.lost, fault.in.name)
		return
	}
	for _, f := range c.rules.library.Scripts(c.pack.Name) {
		if !ok || f.Path == fault.lua.File || slices.ContainsFunc(fault.lua.Stack, func(call vm.Frame) bool { return call.File == f.Path }) {
			c.lose(f)
		}
	}
}
