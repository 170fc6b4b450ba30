package results

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"evbench/lines"
)

// A Span is the bytes From to To of line Line, all counted from 0: a number
// that comes from the clock, or text that only the real runtime can give.
type Span struct {
	Line int `json:"line"`
	From int `json:"from"`
	To   int `json:"to"`
	// Kind is empty in the files of the first release.
	Kind lines.Kind `json:"kind,omitempty"`
	// Local says that it is written in the user's locale.
	Local bool `json:"local,omitempty"`
	// Median and Min are those of the real values, where they are numbers.
	Median *float64 `json:"median,omitempty"`
	Min    *float64 `json:"min,omitempty"`
	// Predicted is the model's value of a duration, and UnitMS the length of the unit that all three are in.
	Predicted *float64 `json:"predicted,omitempty"`
	UnitMS    float64  `json:"unit_ms,omitempty"`
}

// Output is the ordering's stdout, in the form in which lines are matched.
func (o Ordering) Output() lines.Output {
	output := lines.Output{Lines: o.Lines, Variable: map[int][]lines.Part{}, Inexact: o.Inexact}
	for _, span := range o.sortedSpans() {
		part := lines.Part{From: span.From, To: span.To, Kind: span.Kind, Local: span.Local, UnitMS: span.UnitMS}
		output.Variable[span.Line] = append(output.Variable[span.Line], part)
	}
	return output
}

// stderrLabel starts each line of stderr among those of stdout.
const stderrLabel = "stderr: "

// WithStderr returns the ordering with its StderrLines, labelled, after its Lines.
func (o Ordering) WithStderr() Ordering {
	if len(o.StderrLines) == 0 {
		return o
	}
	whole := o
	whole.Lines, whole.Variable = slices.Clone(o.Lines), slices.Clone(o.Variable)
	whole.StderrLines, whole.StderrVariable = nil, nil
	for _, line := range o.StderrLines {
		whole.Lines = append(whole.Lines, stderrLabel+line)
	}
	for _, span := range o.StderrVariable {
		span.Line, span.From, span.To = span.Line+len(o.Lines), span.From+len(stderrLabel), span.To+len(stderrLabel)
		whole.Variable = append(whole.Variable, span)
	}
	return whole
}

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

// Masked returns the lines of WithStderr with a newline, which no line holds, for each variable part.
func (o Ordering) Masked() []string {
	return o.WithStderr().Rewrite(func(text string, span Span) string {
		if span.Kind.Decides() {
			return text
		}
		return "\n"
	})
}

// Rewrite returns the lines with each variable part replaced. The caller must
// not change them: with no variable part, they are the ordering's own.
func (o Ordering) Rewrite(replace func(text string, span Span) string) []string {
	if len(o.Variable) == 0 {
		return o.Lines
	}
	all := slices.Clone(o.Lines)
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
		all[index] = rewritten.String() + line[done:]
	}
	return all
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
