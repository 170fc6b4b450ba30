package display

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"evbench/lines"
	"evbench/results"
)

// The marks around a part of a line that is no part of the ordering.
const (
	VariableOpen  = "‹"
	VariableClose = "›"
)

const (
	longestLine = 100
	// A long output keeps this many lines at each end and after each parting.
	linesAtEnds, linesAtParting = 3, 3
)

// Outputs gives each ordering's lines with arrows between them. An output of
// over limit lines keeps its ends and the places where it parts from the others.
func Outputs(orderings []results.Ordering, limit int) []Text {
	masked := make([][]string, len(orderings))
	for i, ordering := range orderings {
		masked[i] = ordering.Masked()
	}
	outputs := make([]Text, len(orderings))
	for i, ordering := range orderings {
		outputs[i] = output(ordering, partings(masked, i), limit)
	}
	return outputs
}

// partings maps each line at which one output first differs from another to
// the first byte that differs.
func partings(outputs [][]string, own int) map[int]int {
	places := map[int]int{}
	lines := outputs[own]
	for i, other := range outputs {
		if i == own {
			continue
		}
		if at := SharedPrefix(lines, other); at < len(lines) && at < len(other) {
			places[at] = max(places[at], SharedPrefix([]byte(lines[at]), []byte(other[at])))
		} else if at < len(lines) {
			places[at] = max(places[at], 0)
		}
	}
	return places
}

// SharedPrefix counts the items with which both lists start.
func SharedPrefix[T comparable](a, b []T) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

// Marked returns an ordering's lines, and any of stderr that count, with the variable parts marked.
func Marked(ordering results.Ordering) []string {
	return ordering.WithStderr().Rewrite(func(text string, span results.Span) string {
		if span.Kind.Decides() && (span.Kind != lines.Turns || span.Median != nil) {
			return text
		}
		return VariableOpen + Figure(text, span) + VariableClose
	})
}

// Figure gives the text of a variable part, with the median of a measurement's real values in place of one of them.
func Figure(text string, span results.Span) string {
	if span.Median == nil || span.Local || span.Kind != "" && span.Kind != lines.Duration && span.Kind != lines.Rate {
		return text
	}
	return withValue(text, *span.Median)
}

// withValue swaps the number that starts text for another, as precise, and keeps its unit.
func withValue(text string, value float64) string {
	unit := strings.TrimLeft(text, "-.0123456789")
	if unit == text || strings.ContainsAny(unit, "0123456789") {
		return text
	}
	_, decimals, _ := strings.Cut(strings.TrimSuffix(text, unit), ".")
	return strconv.FormatFloat(value, 'f', min(len(decimals), 3), 64) + unit
}

func output(ordering results.Ordering, partings map[int]int, limit int) Text {
	lines := Marked(ordering)
	var text Text
	add := func(piece Piece) {
		if len(text) > 0 {
			text = append(text, Faint.Say("→"))
		}
		text = append(text, piece)
	}
	// The last parting is the line that sets this output apart from all the others.
	next, decisive := 0, -1
	for at := range partings {
		decisive = max(decisive, at)
	}
	for _, at := range shownLines(len(lines), partings, limit) {
		if at > next {
			add(Faint.Say("(" + Count(at-next, "more line") + ")"))
		}
		next = at + 1
		switch column := partings[at]; {
		case lines[at] == "":
			add(Faint.Say("(empty line)"))
		case at == decisive:
			add(Strong.Quote(excerpt(lines[at], column)))
		default:
			add(Plain.Quote(excerpt(lines[at], column)))
		}
	}
	if len(lines) == 0 {
		add(Faint.Say("(no output)"))
	}
	if ordering.Endless {
		add(Faint.Say("(and so on, without end)"))
	}
	if ordering.Exit != 0 {
		add(Doubt.Say(fmt.Sprintf("(exit code %d)", ordering.Exit)))
	}
	return text
}

// shownLines lists the indexes to show, in order, and always the last.
func shownLines(count int, partings map[int]int, limit int) []int {
	var shown []int
	add := func(from, to int) {
		for at := max(from, 0); at < min(to, count); at++ {
			shown = append(shown, at)
		}
	}
	if count <= limit {
		add(0, count)
		return shown
	}
	add(0, linesAtEnds)
	add(count-linesAtEnds, count)
	for at := range partings {
		add(at-1, at+linesAtParting)
	}
	slices.Sort(shown)
	return slices.Compact(shown)
}

// excerpt clips a line so that the byte at column stays in view.
func excerpt(line string, column int) string {
	from := min(column, len(line)) - longestLine/2
	if from <= 0 || utf8.RuneCountInString(line) <= longestLine {
		return Clip(line, longestLine)
	}
	for from > 0 && !utf8.RuneStart(line[from]) {
		from--
	}
	return "…" + Clip(line[from:], longestLine)
}

// StderrGist is the line that names an error, or else the first line.
func StderrGist(stderr string) string {
	lines := strings.Split(strings.TrimSpace(stderr), "\n")
	at := slices.IndexFunc(lines, func(line string) bool {
		name, _, _ := strings.Cut(strings.TrimPrefix(line, "Uncaught "), " ")
		return strings.HasSuffix(strings.TrimSuffix(name, ":"), "Error")
	})
	gist := Clip(strings.TrimSpace(lines[max(at, 0)]), 160)
	if len(lines) > 1 {
		gist += " …"
	}
	return gist
}
