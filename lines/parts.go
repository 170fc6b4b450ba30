package lines

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Kind says why a part of a line can differ from the model's.
type Kind string

// The kinds.
const (
	// Duration, Timestamp and Rate come from the clock. They are the measurements.
	Duration  Kind = "duration"
	Timestamp Kind = "timestamp"
	Rate      Kind = "rate"
	// Text is what only the real runtime can word, such as a name in an error, or a process id.
	Text Kind = "text"
	// Count is decided by readings of the clock that no probe records.
	Count Kind = "count"
	// Turns is a count of the turns of a busy-wait, which depends on the machine.
	Turns Kind = "turns"
	// Value is a fixed number or date, written in the user's locale.
	Value Kind = "value"
)

// Decides reports whether two real runs that differ in such a part have different orderings.
func (k Kind) Decides() bool { return k == Count || k == Turns || k == Value }

// A Part is the bytes From to To of a line, which a real run may print otherwise than the model.
type Part struct {
	From, To int
	Kind     Kind
	// Local says that it is written in the user's locale, so its separators and their order are unknown.
	Local bool
	// UnitMS is the length of a duration's unit, unless its text names another.
	UnitMS float64
}

// In gives the part's text.
func (p Part) In(line string) string { return line[p.From:p.To] }

// Merge adds to ascending parts those others that overlap none of them. The others must ascend too.
func Merge(parts, others []Part) []Part {
	if len(others) == 0 {
		return parts
	}
	merged := make([]Part, 0, len(parts)+len(others))
	for _, other := range others {
		for len(parts) > 0 && parts[0].To <= other.From {
			merged, parts = append(merged, parts[0]), parts[1:]
		}
		if len(parts) == 0 || other.To <= parts[0].From {
			merged = append(merged, other)
		}
	}
	return append(merged, parts...)
}

// Parts makes ranges into ascending parts of one kind.
func Parts(ranges []Range, kind Kind) []Part {
	var parts []Part
	for _, r := range ranges {
		parts = append(parts, Part{From: r[0], To: r[1], Kind: kind})
	}
	slices.SortFunc(parts, func(a, b Part) int { return a.From - b.From })
	return parts
}

// Mask replaces the parts by a placeholder, except those whose value the model can tell.
func Mask(line string, parts []Part) string {
	var ranges []Range
	for _, part := range parts {
		if part.Kind != Count && part.Kind != Value {
			ranges = append(ranges, Range{part.From, part.To})
		}
	}
	return Blank(line, ranges)
}

// Match reports whether real is the model's line but for the parts, and returns them as they lie in real.
// A token stands for one token, and other text for any text.
func Match(model string, parts []Part, real string) (found []Part, ok bool) {
	if len(parts) == 0 {
		return nil, model == real
	}
	m := matcher{model: model, real: real, parts: parts, found: slices.Clone(parts)}
	return m.found, m.from(0, 0, 0)
}

type matcher struct {
	model, real  string
	parts, found []Part
	// failed holds each part and place in real from which the rest does not match, so that none is tried twice.
	failed map[[2]int]bool
}

// from matches the model from done, which is before part i, against real from at.
func (m *matcher) from(i, done, at int) bool {
	if i == len(m.parts) {
		return m.model[done:] == m.real[at:]
	}
	part := m.parts[i]
	if !strings.HasPrefix(m.real[at:], m.model[done:part.From]) || m.failed[[2]int{i, at}] {
		return false
	}
	start, text := at+part.From-done, part.In(m.model)
	endsAt := func(end int) bool {
		m.found[i].From, m.found[i].To = start, end
		return m.from(i+1, part.To, end)
	}
	if !part.Local && tokenLength(text) == len(text) {
		length := tokenLength(m.real[start:])
		return length >= 0 && endsAt(start+length)
	}
	last := len(m.real)
	if part.Local {
		last = min(last, start+2*len(text)+longestLocalExtra)
	}
	for end := start; end <= last; end++ {
		whole := end == len(m.real) || utf8.RuneStart(m.real[end])
		if whole && (!part.Local || part.couldRead(text, m.real[start:end])) && endsAt(end) {
			return true
		}
	}
	if m.failed == nil {
		m.failed = map[[2]int]bool{}
	}
	m.failed[[2]int{i, at}] = true
	return false
}

// longestLocalExtra is room for a locale's words, such as 下午, and its marks of direction.
const longestLocalExtra = 40

// couldRead reports whether some locale could write as real what American English writes as text.
func (p Part) couldRead(text, real string) bool {
	if !strings.ContainsFunc(real, func(r rune) bool { return unicode.IsDigit(r) || r == '∞' }) {
		return false
	}
	if strings.ContainsAny(text, "/:") {
		return true // a date, perhaps in another calendar
	}
	if strings.ContainsFunc(real, unicode.IsLetter) {
		return false
	}
	written := digitsOf(real)
	return p.Kind != Value || written == digitsOf(text) || len(written) != utf8.RuneCountInString(written)
}

func digitsOf(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsDigit(r) }), "")
}

// An Output is lines with the parts that may differ.
type Output struct {
	Lines []string
	// Variable holds the parts of each line that has any.
	Variable map[int][]Part
	// Inexact says that the program uses Math.pow or its like, whose last digits each engine may round its own way.
	Inexact bool
}

// Key is equal for two outputs that the model cannot tell apart.
func (o Output) Key() string {
	var key strings.Builder
	for i, line := range o.Lines {
		key.WriteByte('\n')
		key.WriteString(Mask(line, o.Variable[i]))
	}
	return key.String()
}

// Matches reports whether real is these lines.
func (o Output) Matches(real []string) bool { return len(real) == len(o.Lines) && o.Starts(real) }

// Starts reports whether real is these lines as far as both go.
func (o Output) Starts(real []string) bool {
	for i := range min(len(real), len(o.Lines)) {
		if _, same := o.Match(i, real[i]); !same {
			return false
		}
	}
	return true
}

// Match is the package's Match for one of the lines.
func (o Output) Match(index int, real string) ([]Part, bool) {
	found, same := Match(o.Lines[index], o.Variable[index], real)
	if same || !o.Inexact {
		return found, same
	}
	return MatchRounded(o.Lines[index], o.Variable[index], real)
}

// MatchRounded is Match where any number may be off in its last digits.
func MatchRounded(model string, parts []Part, real string) ([]Part, bool) {
	if len(parts) == 0 {
		// A printed array is padded to the width of its numbers.
		squeeze := func(line string) string { return strings.Join(strings.Fields(line), " ") }
		model, real = squeeze(model), squeeze(real)
	}
	all := Merge(parts, Parts(Numbers(model), ""))
	found, same := Match(model, all, real)
	for i := 0; same && i < len(all); i++ {
		same = all[i].Kind != "" || sameButForRounding(all[i].In(model), found[i].In(real))
	}
	return slices.DeleteFunc(found, func(part Part) bool { return part.Kind == "" }), same
}

// sameButForRounding allows for the error that a long calculation builds up from errors in the 16th digit.
func sameButForRounding(a, b string) bool {
	const shortest, relative, absolute = 12, 1e-10, 1e-12
	x, errX := strconv.ParseFloat(strings.TrimRight(a, "ms"), 64)
	y, errY := strconv.ParseFloat(strings.TrimRight(b, "ms"), 64)
	if a == b || errX != nil || errY != nil {
		return a == b
	}
	size := max(math.Abs(x), math.Abs(y))
	wholeAndExact := x == math.Trunc(x) && y == math.Trunc(y) && size < 1e15
	return !wholeAndExact && !math.IsInf(size, 0) && max(len(a), len(b)) > shortest && math.Abs(x-y) <= relative*size+absolute
}
