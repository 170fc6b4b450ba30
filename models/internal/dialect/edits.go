package dialect

import (
	"maps"
	"slices"
	"strings"
)

// edit is what changes at one token. No text in it holds a line break.
type edit struct {
	before, after []string // innermost first
	replacement   *string
}

// edits holds the changes to a source, by the index of the token.
type edits map[int]*edit

func (e edits) at(index int) *edit {
	if e[index] == nil {
		e[index] = &edit{}
	}
	return e[index]
}

// wrap puts text around the tokens from first to last, outside any earlier wrapping.
func (e edits) wrap(first, last int, open, closing string) {
	e.at(first).before = append(e.at(first).before, open)
	e.add(last, closing)
}

// add puts text after a token.
func (e edits) add(index int, text string) {
	e.at(index).after = append(e.at(index).after, text)
}

func (e edits) replace(index int, text string) {
	e.at(index).replacement = &text
}

// insert writes text between two comments, from which a function's toString gets back the original. See builtins.js.
func insert(out *strings.Builder, text, original string) {
	if text != original {
		out.WriteString(" /*evbench:" + original + "*/" + text + "/*:evbench*/")
	}
}

func (e edits) apply(source string, tokens []token) string {
	if len(e) == 0 {
		return source
	}
	var out strings.Builder
	copied := 0
	for _, index := range slices.Sorted(maps.Keys(e)) {
		change, t := e[index], tokens[index]
		out.WriteString(source[copied:t.offset])
		before := slices.Clone(change.before)
		slices.Reverse(before)
		insert(&out, strings.Join(before, ""), "")
		if change.replacement != nil {
			insert(&out, *change.replacement, t.text)
		} else {
			out.WriteString(t.text)
		}
		insert(&out, strings.Join(change.after, ""), "")
		copied = t.offset + len(t.text)
	}
	out.WriteString(source[copied:])
	return out.String()
}
