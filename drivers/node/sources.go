package node

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"evbench/programs"
)

// sources is the text of a program and of the local files that it loads. It is
// searched for words, never parsed: a word in a comment only costs some speed.
type sources struct {
	text string
	// modules are the built-in modules and packages that it names.
	modules []string
	// opaque says that it loads code whose text is not here.
	opaque bool
}

// loads matches a require or an import, with its specifier if that is a literal.
var loads = sync.OnceValue(func() *regexp.Regexp {
	const literal = "['\"`]([^'\"`$\\n]+)['\"`]"
	return regexp.MustCompile(`\b(?:require|import)\s*\(\s*(?:` + literal + `\s*\))?|\b(?:from|import)\s*` + literal)
})

func readSources(program *programs.Program) sources {
	type file struct{ path, text string }
	var code sources
	var text strings.Builder
	seen := map[string]bool{program.Path: true}
	for queue := []file{{program.Path, program.Source}}; len(queue) > 0; queue = queue[1:] {
		text.WriteString(queue[0].text + "\n")
		for _, match := range loads().FindAllStringSubmatch(queue[0].text, -1) {
			specifier := match[1] + match[2]
			switch {
			case specifier == "":
				code.opaque = true
			case !strings.HasPrefix(specifier, ".") && !filepath.IsAbs(specifier):
				code.modules = append(code.modules, strings.TrimPrefix(specifier, "node:"))
			default:
				path, content, found := readLocal(filepath.Dir(queue[0].path), specifier)
				code.opaque = code.opaque || !found
				if found && !seen[path] {
					seen[path] = true
					queue = append(queue, file{path, content})
				}
			}
		}
	}
	slices.Sort(code.modules)
	code.text, code.modules = text.String(), slices.Compact(code.modules)
	return code
}

func readLocal(folder, specifier string) (path, content string, found bool) {
	if !filepath.IsAbs(specifier) {
		specifier = filepath.Join(folder, specifier)
	}
	for _, suffix := range []string{"", ".js", ".json", "/index.js"} {
		if info, err := os.Stat(specifier + suffix); err == nil && info.Mode().IsRegular() {
			content, err := os.ReadFile(specifier + suffix)
			return specifier + suffix, string(content), err == nil
		}
	}
	return "", "", false
}

// mentions lists the things that are only worth watching in a program that may use them.
type mentions struct {
	Files       bool `json:"files"`
	Date        bool `json:"date"`
	Random      bool `json:"random"`
	Timers      bool `json:"timers"`
	Sleep       bool `json:"sleep"`
	Refresh     bool `json:"refresh"`
	Performance bool `json:"performance"`
	PerfHooks   bool `json:"perfHooks"`
	Promises    bool `json:"promises"`
	Stack       bool `json:"stack"`
	Crypto      bool `json:"crypto"`
}

func (s sources) mayUse(word string) bool { return s.opaque || strings.Contains(s.text, word) }

func (s sources) mentions() mentions {
	return mentions{
		Files:       s.mayUse("fs"),
		Date:        s.mayUse("Date"),
		Random:      s.mayUse("random"),
		Timers:      s.opaque || slices.Contains(s.modules, "timers"),
		Sleep:       s.mayUse("timers/promises") || s.mayUse("promisify") || slices.Contains(s.modules, "timers"),
		Refresh:     s.mayUse("refresh"),
		Performance: s.mayUse("performance"),
		PerfHooks:   slices.Contains(s.modules, "perf_hooks"),
		Promises:    s.mayUse("promises"),
		Stack:       strings.Contains(s.text, "stack"),
		Crypto:      slices.Contains(s.modules, "crypto"),
	}
}

// consoleMethods lists the methods that the program may use and that Node builds on console.log.
func (s sources) consoleMethods() []string {
	methods := []string{"table", "count", "group", "groupCollapsed", "timeEnd", "timeLog"}
	return slices.DeleteFunc(methods, func(method string) bool { return !s.mayUse(method) })
}
