package results

import (
	"slices"
	"unicode/utf8"
)

// Storable returns the file as JSON must hold it: with its schema, with empty
// lists in place of nil ones, and with output in valid UTF-8. It leaves f as it is.
func (f File) Storable() File {
	f.Schema = Schema
	f.Results = copyOf(f.Results)
	for i := range f.Results {
		result := &f.Results[i]
		result.Orderings = copyOf(result.Orderings)
		for j, ordering := range result.Orderings {
			result.Orderings[j] = ordering.storable()
		}
		result.Delays = copyOf(result.Delays)
	}
	return f
}

func copyOf[T any](list []T) []T {
	return append(make([]T, 0, len(list)), list...)
}

// storable replaces each invalid byte with U+FFFD, as encoding/json would, but
// also moves the spans, which count bytes.
func (o Ordering) storable() Ordering {
	if len(o.StderrLines) > 0 {
		stderr := Ordering{Lines: o.StderrLines, Variable: o.StderrVariable}.storable()
		o.StderrLines, o.StderrVariable = stderr.Lines, stderr.Variable
	}
	if o.Lines == nil {
		o.Lines = []string{}
	}
	if !slices.ContainsFunc(o.Lines, func(line string) bool { return !utf8.ValidString(line) }) {
		return o
	}
	lines := make([]string, len(o.Lines))
	o.Variable = o.sortedSpans()
	spans := o.Variable
	for index, line := range o.Lines {
		var valid []byte
		done := 0
		copyTo := func(end int) int {
			valid = append(valid, string([]rune(line[done:end]))...)
			done = end
			return len(valid)
		}
		for ; len(spans) > 0 && spans[0].Line == index; spans = spans[1:] {
			spans[0].From = copyTo(spans[0].From)
			spans[0].To = copyTo(spans[0].To)
		}
		copyTo(len(line))
		lines[index] = string(valid)
	}
	o.Lines = lines
	return o
}
