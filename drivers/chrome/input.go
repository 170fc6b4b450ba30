package chrome

import (
	"slices"
	"time"

	"evbench/programs"
	"evbench/timeline"
)

// planInput returns the program with its clicks as late as the schedule has them.
// No mark says which response was slow, so those are delayed at random.
func (c *course) planInput(program *programs.Program) *programs.Program {
	if c.varies == nothing || len(program.Clicks)+len(program.URLs) == 0 {
		return program
	}
	delayed := *program
	delayed.Clicks, delayed.URLs = slices.Clone(program.Clicks), slices.Clone(program.URLs)
	for i := range delayed.URLs {
		if c.varies >= framesAndResponses && c.random.IntN(2) == 0 {
			delayed.URLs[i].Takes += time.Duration(4+c.random.IntN(7)) * time.Millisecond
		}
	}
	for i, mark := range c.marks {
		switch {
		case mark.Op != timeline.Enter:
		case mark.Kind == timeline.Click && mark.Index < len(delayed.Clicks):
			delayed.Clicks[mark.Index].At = max(delayed.Clicks[mark.Index].At, mark.At)
		case mark.Kind == timeline.Timer && c.yieldToInput && c.lateness(i) > epsilon:
			// Input takes longer than in a schedule, so a timer that must lose to it is set late.
			arm := c.armed[mark.Callback]
			late := hold{At: c.at(arm) + c.lateness(i) + 3 + c.spread*c.random.Float64(), Exact: true}
			c.steps[arm].Before = append(c.steps[arm].Before, late)
		}
	}
	return &delayed
}
