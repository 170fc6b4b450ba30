package generate

import (
	"embed"
	"regexp"
	"strconv"
	"strings"

	"evbench/internal/lazy"
)

// The files in forms/ list what a program can hold. A line "[name]" opens a feature,
// "[name N]" one that is N times as likely, and "[declarations]" the names that are
// declared when used. An entry is "name flag...: text", and goes on over lines that
// are indented. The flags are:
//
//	xN        N times as likely
//	N+        needs Node N or later
//	node      only in Node; chrome, only in Chrome
//	async     only where await is allowed; generator, yield; top, at the top level
//	module    only in an ES module; script, only outside one
//	racy      finishes outside the loop, so each one multiplies the orderings
//	last      ends its block
//
// In the text, <<a|b>> is one of its parts, $delay a delay, $label a new string,
// and $n a number that makes names unique. $body, $async and $generator are blocks of
// statements, and $again is a block that runs several times.
//
// An entry must end whatever its blocks do, throwing included, so it cleans up ahead
// of them. Whatever could set itself off again spends fuel.
//
//go:embed forms
var formFiles embed.FS

// A context is a set of facts about a place in a program.
type context uint8

const (
	atTop context = 1 << iota
	inAsync
	inGenerator
	inModule
	inScript
)

func (c context) within(place context) bool { return c&^place == 0 }

// A form is one kind of statement, or a declaration.
type form struct {
	name, text string
	weight     int
	context    context
	racy, last bool
	// uses finds the name of a declaration.
	uses *regexp.Regexp
}

type feature struct {
	weight int
	forms  []*form
}

// A grammar is the forms of one runtime.
type grammar struct {
	heading      string
	features     []feature
	declarations []*form
	modules      bool
}

var placeholder = lazy.Regexp(`\$(?:body|async|generator|again|delay|label|n)\b`)

var choice = lazy.Regexp(`<<(.*?)>>`)

// readGrammar keeps the forms that a family has. Chrome counts as newer than any Node.
func readGrammar(family string, major int) *grammar {
	g := &grammar{heading: "// evbench: runtimes " + family + "\n", modules: major >= 14}
	var section *[]*form
	current := &form{}
	for _, name := range []string{"common", family} {
		text, _ := formFiles.ReadFile("forms/" + name + ".txt") // it is embedded
		for line := range strings.Lines(string(text)) {
			line = strings.TrimRight(line, "\r\n")
			switch {
			case line == "" || line[0] == '#':
			case line == "[declarations]":
				section = &g.declarations
			case line[0] == '[':
				_, times, _ := strings.Cut(strings.Trim(line, "[]"), " ")
				weight, _ := strconv.Atoi(times)
				g.features = append(g.features, feature{weight: max(weight, 1)})
				section = &g.features[len(g.features)-1].forms
			case line[0] == ' ':
				current.text += "\n" + strings.TrimPrefix(line, "  ")
			default:
				var applies bool
				current, applies = readForm(line, family, major)
				if applies {
					*section = append(*section, current)
				}
			}
		}
	}
	for _, d := range g.declarations {
		d.uses = regexp.MustCompile(`(?m)(?:^|[^\w'.])` + d.name + `\b`)
	}
	return g
}

func readForm(line, family string, major int) (f *form, applies bool) {
	head, text, _ := strings.Cut(line, ": ")
	words := strings.Fields(head)
	f, applies = &form{name: words[0], text: text, weight: 1}, true
	contexts := map[string]context{"top": atTop, "async": inAsync, "generator": inGenerator, "module": inModule, "script": inScript}
	for _, flag := range words[1:] {
		number, _ := strconv.Atoi(strings.Trim(flag, "x+"))
		switch {
		case flag == "racy":
			f.racy = true
		case flag == "last":
			f.last = true
		case flag == "node" || flag == "chrome":
			applies = applies && flag == family
		case contexts[flag] != 0:
			f.context |= contexts[flag]
		case number > 0 && flag[0] == 'x':
			f.weight = number
		case number > 0:
			applies = applies && major >= number
		default:
			panic("unknown flag in an embedded form: " + line)
		}
	}
	return f, applies
}
