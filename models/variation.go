package models

import (
	"slices"
	"strings"
	"time"

	"evbench/lines"
	"evbench/models/internal/execution"
	"evbench/models/internal/readings"
)

// A template is the lines of one shape that one chain of calls prints.
type template struct {
	site  uint64
	shape string
}

// tokensOf finds what the clock could change in a line. A date or a number in the user's locale is one token.
func tokensOf(line execution.Line) []lines.Part {
	local := slices.DeleteFunc(slices.Clone(line.Loose), func(part lines.Part) bool { return !part.Local })
	return lines.Merge(local, lines.Parts(lines.Tokens(line.Text), ""))
}

func templateOf(line execution.Line) template {
	var ranges []lines.Range
	for _, token := range tokensOf(line) {
		ranges = append(ranges, lines.Range{token.From, token.To})
	}
	return template{line.Site, lines.Blank(line.Text, ranges)}
}

// A finding is what a real run may print otherwise in the lines of one template.
type finding struct {
	// tokens holds, by their index, the kind and the unit of those that vary.
	tokens map[int]lines.Part
	// quotesStack says that the line comes from a stack trace, but for its first head words and its last tail words.
	quotesStack bool
	head, tail  int
}

// variation holds a finding for each template examined.
type variation map[template]*finding

// of gives the parts of a line that a real run may print otherwise, and whether its template has been examined.
func (v variation) of(line execution.Line) (parts []lines.Part, known bool) {
	if len(v) == 0 {
		return line.Loose, false
	}
	found := v[templateOf(line)]
	if found == nil {
		return line.Loose, false
	}
	if found.quotesStack {
		words := strings.Split(line.Text, " ")
		if quoted := len(words) - found.head - found.tail; quoted > 0 {
			from := len(strings.Join(append(words[:found.head:found.head], ""), " "))
			parts = append(parts, lines.Part{From: from, To: from + len(strings.Join(words[found.head:][:quoted], " ")), Kind: lines.Text})
		}
	}
	var local, plain []lines.Part
	for i, token := range tokensOf(line) {
		part, varies := found.tokens[i]
		part.From, part.To, part.Local = token.From, token.To, token.Local
		if varies && token.Local {
			local = append(local, part)
		} else if varies {
			plain = append(plain, part)
		}
	}
	return lines.Merge(lines.Merge(lines.Merge(parts, local), line.Loose), plain), true
}

// output gives the text of lines with their variable parts.
func (v variation) output(printed []execution.Line, inexact bool) lines.Output {
	output := lines.Output{Lines: make([]string, len(printed)), Inexact: inexact}
	for i, line := range printed {
		output.Lines[i] = line.Text
		if parts, _ := v.of(line); len(parts) > 0 {
			if output.Variable == nil {
				output.Variable = map[int][]lines.Part{}
			}
			output.Variable[i] = parts
		}
	}
	return output
}

// allows reports whether a real line is the model's with other clock readings,
// giving a line that has not been examined the benefit of the doubt.
func (v variation) allows(line execution.Line, real string) bool {
	parts, known := v.of(line)
	if !known {
		return len(line.Loose) > 0 || lines.Shape(line.Text) == lines.Shape(real)
	}
	_, same := lines.Match(line.Text, parts, real)
	if !same && line.Inexact {
		_, same = lines.MatchRounded(line.Text, parts, real)
	}
	return same
}

// distortions move the program's clocks while the schedule stays fixed. Between
// them they change every field of a date, and small and rounded durations alike.
var distortions = []readings.Distortion{
	{Shift: 1200*24*time.Hour + 13*time.Hour + 7*time.Minute + 3111*time.Millisecond},
	{Shift: 37*24*time.Hour + 11*time.Hour + 11*time.Minute + 17333*time.Millisecond},
	{Drift: 7 * time.Microsecond},
	{Drift: drift},
	{Drift: drift, SparesWaits: true},
}

const drift = 1130 * time.Microsecond

// learnVariation repeats a schedule with other clocks and stack traces to see
// what that changes, unless every line is of a known template.
func (p *Predictor) learnVariation(s schedule) {
	e := experiment{predictor: p, schedule: s, lines: slices.Concat(s.Lines, s.ErrorLines), fresh: map[template]*finding{}}
	hasTokens := false
	for _, line := range e.lines {
		t := templateOf(line)
		e.templates = append(e.templates, t)
		if p.variation[t] == nil {
			p.variation[t] = &finding{tokens: map[int]lines.Part{}}
			e.fresh[t] = p.variation[t]
			hasTokens = hasTokens || strings.ContainsRune(t.shape, 0)
		}
	}
	if s.ReadClock && hasTokens {
		e.moveClocks()
	}
	if s.ReadStack && len(e.fresh) > 0 {
		e.changeStacks()
	}
}

// An experiment is a schedule with lines of templates that are new.
type experiment struct {
	predictor *Predictor
	schedule  schedule
	// lines holds stdout and then stderr, and templates the template of each.
	lines     []execution.Line
	templates []template
	fresh     map[template]*finding
	// overdue holds the tokens of each shape in the runs where every deadline has passed, once those are made.
	overdue []map[string][][]string
}

func (e *experiment) run(distortion readings.Distortion) []execution.Line {
	plan := e.schedule.plan
	distortion.Pace = plan.Distortion.Pace
	plan.Distortion = distortion
	plan.Horizon = min(plan.Horizon, 2*e.schedule.Tasks+Horizon)
	outcome := execution.Run(e.predictor.loop, plan)
	return slices.Concat(outcome.Lines, outcome.ErrorLines)
}

// changeStacks finds what the program prints of its stack traces, whose frames only a real runtime knows.
func (e *experiment) changeStacks() {
	changed := e.run(readings.Distortion{OtherFrames: true})
	if !slices.EqualFunc(e.lines, changed, func(a, b execution.Line) bool { return a.Site == b.Site }) {
		e.predictor.doubt = "what the program does depends on the frames of a stack trace, which only a real runtime knows"
		return
	}
	for i, line := range e.lines {
		found, other := e.fresh[e.templates[i]], changed[i]
		if found == nil || line.Text == other.Text {
			continue
		}
		if templateOf(other) != e.templates[i] {
			found.addQuote(line.Text, other.Text)
			continue
		}
		after := tokensOf(other)
		for index, token := range tokensOf(line) {
			if token.In(line.Text) != after[index].In(other.Text) {
				found.tokens[index] = lines.Part{Kind: lines.Text}
			}
		}
	}
}

// addQuote widens the quote to where two lines differ. It takes whole words, since two frames can share letters by chance.
func (f *finding) addQuote(line, other string) {
	a, b := strings.Split(line, " "), strings.Split(other, " ")
	most, head, tail := min(len(a), len(b))-1, 0, 0
	for head < most && a[head] == b[head] {
		head++
	}
	for head+tail < most && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	if f.quotesStack {
		head, tail = min(head, f.head), min(tail, f.tail)
	}
	f.quotesStack, f.head, f.tail = true, head, tail
}
