package browser

import (
	_ "embed" // for names.txt
	"strings"
	"unicode"

	"evbench/programs"
)

// names is what testdata/names.js prints in real Chrome.
//
//go:embed names.txt
var names string

// namesOf returns an interface's members, or a <tag>'s interface.
func namesOf(key string) string {
	_, rest, _ := strings.Cut(names, "\n"+key+" ")
	line, _, _ := strings.Cut(rest, "\n")
	return line
}

// reachableGlobals returns those of Chrome's globals that a program could touch.
// There are over a thousand, and defining them all would slow every prediction.
func reachableGlobals(code programs.Graph) string {
	all, _, _ := strings.Cut(strings.TrimPrefix(names, "Window "), "\n")
	source := code.Text()
	if code.Opaque {
		return all
	}
	words := map[string]bool{}
	for source != "" {
		end := strings.IndexFunc(source, func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		if end < 0 {
			end = len(source)
		}
		word := source[:end]
		switch word {
		case "window", "globalThis", "self", "top", "parent", "frames", "this", "eval", "Function":
			if !strings.HasPrefix(source[end:], ".") {
				return all
			}
		}
		words[word], source = true, source[min(end+1, len(source)):]
	}
	var named []string
	for name := range strings.FieldsSeq(all) {
		if words[name] {
			named = append(named, name)
		}
	}
	return strings.Join(named, " ")
}
