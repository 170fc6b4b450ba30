package models

import (
	"slices"
	"strings"
	"time"

	"evbench/internal/lines"
	"evbench/models/internal/execution"
)

// distortions move the program's clocks while the schedule stays fixed. Between
// them they change every field of a date, and small and rounded durations alike.
var distortions = []execution.Distortion{
	{Shift: 403*24*time.Hour + 13*time.Hour + 7*time.Minute + 3111*time.Millisecond},
	{Shift: 37*24*time.Hour + 11*time.Hour + 11*time.Minute + 17333*time.Millisecond},
	{Drift: 7 * time.Microsecond},
	{Drift: 1130 * time.Microsecond},
	{Drift: 1130 * time.Microsecond, SparesWaits: true},
}

// A template is the lines of one shape that one chain of calls prints.
type template struct {
	site  uint64
	shape string
}

// variation lists, for each template examined, which of its tokens come from the clock.
type variation map[template][]int

func templateOf(line execution.Line) template { return template{line.Site, lines.Shape(line.Text)} }

// of gives the parts of a line that are not part of its ordering, and whether its template has been examined.
func (v variation) of(line execution.Line) (ranges []lines.Range, known bool) {
	if len(v) == 0 {
		return line.Loose, false
	}
	moving, known := v[templateOf(line)]
	if len(moving) == 0 {
		return line.Loose, known
	}
	ranges, tokens := slices.Clone(line.Loose), lines.Tokens(line.Text)
	for _, index := range moving {
		token := tokens[index]
		if !slices.ContainsFunc(line.Loose, func(loose lines.Range) bool { return token[0] < loose[1] && loose[0] < token[1] }) {
			ranges = append(ranges, token)
		}
	}
	slices.SortFunc(ranges, func(a, b lines.Range) int { return a[0] - b[0] })
	return ranges, true
}

// allows reports whether a real line is the model's with other clock readings,
// giving a line that has not been examined the benefit of the doubt.
func (v variation) allows(line execution.Line, real string) bool {
	ranges, known := v.of(line)
	if !known {
		return len(line.Loose) > 0 || lines.Shape(line.Text) == lines.Shape(real)
	}
	_, same := lines.Match(line.Text, ranges, real)
	return same
}

// learnVariation finds the tokens that move with the clock, unless every line is of a known template.
func (p *Predictor) learnVariation(s schedule) {
	templates, fresh := make([]template, len(s.Lines)), false
	for i, line := range s.Lines {
		templates[i] = templateOf(line)
		if _, known := p.variation[templates[i]]; !known {
			p.variation[templates[i]] = nil
			fresh = fresh || strings.ContainsRune(templates[i].shape, 0)
		}
	}
	if !fresh {
		return
	}
	for _, distortion := range distortions {
		plan := s.plan
		plan.Distortion = distortion
		for i, moved := range execution.Run(p.loop, plan).Lines {
			if i == len(s.Lines) || moved.Site != s.Lines[i].Site {
				break
			}
			if moved.Text != s.Lines[i].Text && templateOf(moved) == templates[i] {
				p.variation.add(templates[i], s.Lines[i].Text, moved.Text, distortion.Shift != 0)
			}
		}
	}
}

// add notes the tokens in which two lines differ. Words count only for the time
// of day: one that changes with a duration is the program's own decision.
func (v variation) add(t template, line, moved string, words bool) {
	before, after := lines.Tokens(line), lines.Tokens(moved)
	for i, r := range before {
		token := line[r[0]:r[1]]
		isWord := token[0] >= 'A'
		if token != moved[after[i][0]:after[i][1]] && (words || !isWord) && !slices.Contains(v[t], i) {
			v[t] = append(v[t], i)
			slices.Sort(v[t])
		}
	}
}
