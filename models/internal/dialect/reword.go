package dialect

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tdewolff/parse/v2/js"
)

// Reword turns the engine's wording of errors in one printed line into V8's.
//
// It also returns the byte ranges of the result, in order, that only a real runtime can word: V8 names
// things that the engine does not, and has changed some of its text. A comparison should let them
// match anything. Wording that is in a string of one of the sources is the program's own, and is kept.
func Reword(line string, sources ...string) (string, [][2]int) {
	var found []match
	for i := range wordings {
		key := wordings[i].key
		if strings.Contains(line, key) && !slices.ContainsFunc(sources, func(source string) bool { return programSays(source, key) }) {
			found = append(found, matches(line, i)...)
		}
	}
	if len(found) == 0 {
		return line, nil
	}
	slices.SortStableFunc(found, func(a, b match) int { return a.start - b.start })
	var out rewording
	copied := 0
	for _, m := range found {
		if m.start >= copied {
			out.text.WriteString(line[copied:m.start])
			out.write(m.v8)
			copied = m.end
		}
	}
	out.text.WriteString(line[copied:])
	return out.text.String(), out.open
}

// match is one of the engine's messages in a line, with the text that replaces it.
type match struct {
	start, end int
	v8         string
}

var patterns = sync.OnceValue(func() []*regexp.Regexp {
	compiled := make([]*regexp.Regexp, len(wordings))
	for i, w := range wordings {
		compiled[i] = regexp.MustCompile(w.before + regexp.QuoteMeta(w.key) + w.after)
	}
	return compiled
})

func matches(line string, rule int) []match {
	var found []match
	pattern := patterns()[rule]
	for _, at := range pattern.FindAllStringSubmatchIndex(line, -1) {
		if !continuesSentence(line[:at[0]]) {
			found = append(found, match{at[0], at[1], string(pattern.ExpandString(nil, wordings[rule].v8, line, at))})
		}
	}
	return found
}

// continuesSentence tells V8's "f is not a function" from the engine's "not a function".
func continuesSentence(before string) bool { return strings.HasSuffix(before, " is ") }

// programSays looks for text in the strings of a program. Its comments often quote an error, and do not count.
func programSays(source, text string) bool {
	if !strings.Contains(source, text) {
		return false
	}
	p := newParser(source, awaitStyle{})
	p.program()
	return slices.ContainsFunc(p.taken, func(t token) bool {
		before, _, found := strings.Cut(t.text, text)
		return found && !js.IsIdentifierName(t.kind) && !continuesSentence(before)
	})
}

// rewording collects the result, and the ranges of it that are left open.
type rewording struct {
	text strings.Builder
	open [][2]int
}

func (r *rewording) write(marked string) {
	for marked != "" {
		exact, rest, isOpen := strings.Cut(marked, "«")
		r.text.WriteString(exact)
		var open string
		open, marked, _ = strings.Cut(rest, "»")
		if isOpen {
			r.open = append(r.open, [2]int{r.text.Len(), r.text.Len() + len(open)})
			r.text.WriteString(open)
		}
	}
}
