package results

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// Key is equal for two orderings, of any results, when they have the same exit
// code and the same lines outside their variable parts.
func (o Ordering) Key() string {
	var key strings.Builder
	key.WriteString(strconv.Itoa(o.Exit))
	for _, line := range o.Masked() {
		key.WriteByte(' ')
		key.WriteString(strconv.Itoa(len(line)))
		key.WriteByte(':')
		key.WriteString(line)
	}
	return key.String()
}

// Masked returns the lines with a newline, which no line holds, for each variable part.
func (o Ordering) Masked() []string {
	return o.Rewrite(func(string, Span) string { return "\n" })
}

// Rewrite returns the lines with each variable part replaced. The caller must
// not change them: with no variable part, they are the ordering's own.
func (o Ordering) Rewrite(replace func(text string, span Span) string) []string {
	if len(o.Variable) == 0 {
		return o.Lines
	}
	lines := slices.Clone(o.Lines)
	for spans := o.sortedSpans(); len(spans) > 0; {
		index := spans[0].Line
		line, done := o.Lines[index], 0
		var rewritten strings.Builder
		for ; len(spans) > 0 && spans[0].Line == index; spans = spans[1:] {
			span := spans[0]
			rewritten.WriteString(line[done:span.From])
			rewritten.WriteString(replace(line[span.From:span.To], span))
			done = span.To
		}
		lines[index] = rewritten.String() + line[done:]
	}
	return lines
}

func (o Ordering) sortedSpans() []Span {
	return slices.SortedFunc(slices.Values(o.Variable), func(a, b Span) int {
		return cmp.Or(a.Line-b.Line, a.From-b.From, a.To-b.To)
	})
}

// Seen reports whether a real trial of any mode printed the ordering.
func (o Ordering) Seen() bool {
	return o.Sightings != nil && (o.Confirmed || o.Observed > 0 || o.Stressed > 0)
}

// Unexplained reports whether the ordering contradicts the model.
func (o Ordering) Unexplained() bool {
	return !o.Predicted && !o.Explained && !o.Unjudged
}
