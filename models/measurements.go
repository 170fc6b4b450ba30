package models

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"time"

	"evbench/lines"
	"evbench/models/internal/execution"
	"evbench/models/internal/readings"
	"evbench/timeline"
)

// A movement is how one token of a template changed with the clock.
type movement struct {
	line  execution.Line
	token lines.Part
	// shifted says that it changed with the time of day.
	shifted bool
	// direct says that it changed in a run that had made the same calls until then.
	direct bool
	// whole says that it was always a whole number, and grew that it once grew as time passed.
	whole, grew bool
	// largest is its largest value, and step its largest change.
	largest, step float64
}

type tokenID struct {
	template
	index int
}

// moveClocks finds the tokens that come from the clock, and what each is.
func (e *experiment) moveClocks() {
	movements := map[tokenID]*movement{}
	for _, distortion := range distortions {
		for i, moved := range e.pairs(e.run(distortion)) {
			line := e.lines[i]
			if moved.Text == line.Text || e.fresh[e.templates[i]] == nil || templateOf(moved) != e.templates[i] {
				continue
			}
			after := tokensOf(moved)
			for index, token := range tokensOf(line) {
				id := tokenID{e.templates[i], index}
				m := cmp.Or(movements[id], &movement{line: line, token: token, whole: true})
				if m.note(line, moved, token, after[index], distortion.Shift != 0) {
					movements[id] = m
				}
			}
		}
	}
	for id, m := range movements {
		if part, varies := e.classify(id, m); varies {
			e.fresh[id.template].tokens[id.index] = part
		}
	}
}

// pairs yields the index of each of the schedule's lines with its counterpart in another run.
// Once the two runs part, a line has one only if neither run has another of its template left.
func (e *experiment) pairs(moved []execution.Line) iter.Seq2[int, execution.Line] {
	return func(yield func(int, execution.Line) bool) {
		shared := 0
		for ; shared < min(len(moved), len(e.lines)) && moved[shared].Site == e.lines[shared].Site; shared++ {
			if !yield(shared, moved[shared]) {
				return
			}
		}
		ours, theirs := map[template]int{}, map[template][]execution.Line{}
		for _, t := range e.templates[shared:] {
			ours[t]++
		}
		for _, line := range moved[shared:] {
			t := templateOf(line)
			theirs[t] = append(theirs[t], line)
		}
		for i := shared; i < len(e.lines); i++ {
			if t := e.templates[i]; ours[t] == 1 && len(theirs[t]) == 1 && !yield(i, theirs[t][0]) {
				return
			}
		}
	}
}

// note reports whether a token has moved. Words count only for the time of
// day: one that changes with a duration is the program's own decision.
func (m *movement) note(line, moved execution.Line, before, after lines.Part, shifted bool) bool {
	a, b := before.In(line.Text), after.In(moved.Text)
	x, _, wasFinite := before.Number(line.Text)
	y, _, isFinite := after.Number(moved.Text)
	switch {
	case a == b:
		return false
	case shifted:
		// A difference of two larger readings is rounded otherwise, which can change its last digit or tip a comparison.
		if wasFinite && isFinite && math.Abs(x-y) <= 1 {
			return false
		}
		m.shifted = true
		return true
	case !wasFinite && !isFinite && !before.Local && !isNumber(a):
		return false
	}
	m.direct = m.direct || line.Progress.Tasks == moved.Progress.Tasks && line.Progress.Readings == moved.Progress.Readings
	m.whole = m.whole && wasFinite && isFinite && x == math.Trunc(x) && y == math.Trunc(y)
	m.grew = m.grew || wasFinite && isFinite && y > x
	m.largest, m.step = max(m.largest, x, y), max(m.step, math.Abs(x-y))
	return true
}

func isNumber(token string) bool { return len(lines.Numbers(token)) > 0 }

// classify says what a token that moves is. A count that a trial's record lets the model work out does not vary.
func (e *experiment) classify(id tokenID, m *movement) (part lines.Part, varies bool) {
	labelled := lines.Times(m.line.Text)
	at := slices.IndexFunc(labelled, func(p lines.Part) bool { return p.From < m.token.To && m.token.From < p.To })
	switch progress := m.line.Progress; {
	case m.shifted:
		return lines.Part{Kind: lines.Timestamp}, true
	case at >= 0 && labelled[at].Kind == lines.Rate:
		return lines.Part{Kind: lines.Rate}, true
	case m.whole && e.isCount(id, m, at >= 0):
		if progress.Spun {
			return lines.Part{Kind: lines.Turns}, true
		}
		return lines.Part{Kind: lines.Count}, progress.Unrecorded
	case !m.grew && at < 0:
		return lines.Part{Kind: lines.Rate}, true
	}
	return lines.Part{Kind: lines.Duration, UnitMS: m.unit()}, true
}

// isCount tells a count from a duration. A count changes only with the program's decisions, so it
// is the same in two runs that are late enough for every deadline to have passed. A duration is not.
// Where those runs do not settle it, labelled says whether the text calls the number a time.
func (e *experiment) isCount(id tokenID, m *movement, labelled bool) bool {
	if labelled && m.direct {
		return false
	}
	if e.overdue == nil {
		for _, late := range []time.Duration{11 * time.Second, 29 * time.Second} {
			e.overdue = append(e.overdue, tokensByShape(e.run(readings.Distortion{Drift: late})))
		}
	}
	first, second := e.overdue[0][id.shape], e.overdue[1][id.shape]
	if !slices.EqualFunc(first, second, func(a, b []string) bool { return a[id.index] == b[id.index] }) {
		return false
	}
	if len(first) == 0 {
		return !m.direct && !labelled
	}
	// A rate or the time left also comes to rest, at 0. But each decision that is counted takes a reading.
	return !m.direct && !labelled || m.line.Progress.Spun || m.largest <= float64(m.line.Progress.Readings)
}

func tokensByShape(printed []execution.Line) map[string][][]string {
	byShape := map[string][][]string{}
	for _, line := range printed {
		var texts []string
		for _, token := range tokensOf(line) {
			texts = append(texts, token.In(line.Text))
		}
		shape := templateOf(line).shape
		byShape[shape] = append(byShape[shape], texts)
	}
	return byShape
}

// unit infers the unit of a duration, in milliseconds, from how far the drift moved it.
func (m *movement) unit() float64 {
	most := 4 * timeline.Milliseconds(drift) * float64(m.line.Progress.Readings)
	switch {
	case m.step > 1000*most:
		return 1e-6
	case m.step > most && m.step > 500:
		return 1e-3
	case 0.0005 < m.step && m.step < 0.5:
		return 1000
	}
	return 1
}
