package reports

import (
	"fmt"
	"slices"

	"evbench/reports/display"
	"evbench/reports/explain"
	"evbench/results"
)

type orderingRow struct {
	Output display.Text `json:"output"`
	// Differs says that some side lacks it, and Uneven that the sides have it with clearly different frequencies.
	Differs bool          `json:"differs,omitempty"`
	Uneven  bool          `json:"uneven,omitempty"`
	Bars    []orderingBar `json:"bars"`
}

// An orderingBar is what one side says of a row. Number is 0 if it lacks that ordering.
type orderingBar struct {
	Side   int          `json:"side"`
	Number int          `json:"number,omitempty"`
	Model  display.Text `json:"model"`
	Trials display.Text `json:"trials,omitempty"`
	// Share and Interval are set when there were default trials.
	Share    float64           `json:"share"`
	Interval *results.Interval `json:"interval,omitempty"`
	Script   string            `json:"script,omitempty"`
	// Faults says how the ordering makes its program fail.
	Faults []display.Text `json:"faults,omitempty"`
	// An ordering has either a Walk or the reason why it has none.
	Walk   *walk        `json:"walk,omitempty"`
	NoWalk display.Text `json:"noWalk,omitempty"`
}

// A walk is a trace to step through.
type walk struct {
	Scenes []explain.Scene `json:"scenes"`
	// Unfolded also has the steps that Scenes folds, if there are any.
	Unfolded []explain.Scene `json:"unfolded,omitempty"`
	Omission string          `json:"omission,omitempty"`
	Picture  string          `json:"picture"`
	Rival    *rival          `json:"rival,omitempty"`
}

// A rival is the ordering that a walk is set against.
type rival struct {
	Number  int    `json:"number"`
	Cause   string `json:"cause"`
	Picture string `json:"picture"`
}

func (p *program) pageRows(limits detail) []orderingRow {
	rows, outputs := p.shownRows(limits)
	shown := make([]orderingRow, len(rows))
	for i, row := range rows {
		shown[i] = orderingRow{Output: outputs[i], Differs: row.differs, Uneven: p.uneven(row)}
		for s, side := range p.sides {
			if len(side.Orderings) > 0 {
				bar := side.bar(row.numbers[s])
				bar.Side, bar.Trials = s, append(bar.Trials, p.figures(row, s)...)
				shown[i].Bars = append(shown[i].Bars, bar)
			}
		}
	}
	return shown
}

func (s side) bar(number int) orderingBar {
	if number == 0 {
		return orderingBar{Model: display.Text{display.Faint.Say(s.absence())}}
	}
	ordering := s.Orderings[number-1]
	bar := orderingBar{Number: number, Model: s.modelSays(ordering), Trials: s.trialsSay(ordering), Script: display.Visible(scriptOf(ordering)), Faults: s.faults(number)}
	if ordering.Sightings != nil && s.Trials > 0 {
		bar.Share, bar.Interval = float64(ordering.Observed)/float64(s.Trials), &ordering.Share
	}
	if ordering.Trace != nil && len(ordering.Trace.Steps) > 0 {
		bar.Walk = s.walk(number)
	} else {
		bar.NoWalk = s.whyNoWalk(number)
	}
	return bar
}

func (s side) faults(number int) (faults []display.Text) {
	for _, claim := range s.Claims {
		switch {
		case claim.Standing != results.Broken || claim.Ordering != number && !slices.Contains(claim.BrokenBy, number):
		case s.isCrash(claim):
			faults = append(faults, display.Text{display.Bad.Say("Crashes")})
		default:
			faults = append(faults, display.Text{display.Bad.Say("Breaks the claim"), display.Plain.Quote(display.Clip(claim.Text, 80))})
		}
	}
	if s.Disagrees() && s.contradicts(s.Orderings[number-1]) {
		faults = append(faults, display.Text{display.Bad.Say("Contradicts the model")})
	}
	return faults
}

func (s side) walk(number int) *walk {
	trace := s.Orderings[number-1].Trace
	parting, found := explain.Cause(s.Result, number)
	w := &walk{
		Scenes: explain.Walk(s.Result, number, parting, explain.Folded), Omission: explain.Omission(trace),
		Picture: explain.Picture(s.Result, number, explain.Parting{}, explain.Folded),
	}
	if explain.Unfolds(trace) {
		w.Unfolded = explain.Walk(s.Result, number, parting, explain.Unfolded)
	}
	if found {
		w.Rival = &rival{parting.Rival(number), display.Visible(parting.Sentence), explain.Picture(s.Result, number, parting, explain.Folded)}
	}
	return w
}

func (s side) whyNoWalk(number int) display.Text {
	switch ordering := s.Orderings[number-1]; {
	case ordering.Predicted:
		command := fmt.Sprintf("--model %s --ordering %d", s.Model, number)
		return display.Text{display.Faint.Say("Its steps were not recorded. For them, give evbench explain"), display.Faint.Quote(command)}
	case ordering.Explained:
		return display.Text{display.Faint.Say("Its steps were not recorded. evbench explain lists it with a --stall above " + display.MS(ordering.StallMS) + ".")}
	default:
		return display.Text{display.Faint.Say("There are no steps, as the model found no schedule that prints this.")}
	}
}
