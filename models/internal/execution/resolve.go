package execution

import (
	"time"

	"evbench/models/internal/clock"
	"evbench/results"
	"evbench/timeline"
)

// resolve gives every traced instant its time in the path's cheapest solution.
func (t *tracer) resolve() (*results.Trace, []timeline.Mark) {
	c := t.clock
	ms := func(i clock.Instant) float64 { return timeline.Milliseconds(c.Time(i).Round(10 * time.Microsecond)) }
	if t.open {
		last := &t.steps[len(t.steps)-1]
		last.end, last.readings = c.Now(), c.Readings()
	}
	trace := &results.Trace{Truncated: !t.tracing()}
	abridged := t.abridged()
	t.dropSilent()
	// Waits of no length and events that nobody heard are dropped, so the steps get new numbers.
	numbers, readings := []int{0}, 0
	for _, traced := range t.steps {
		step := traced.Step
		step.StartMS, step.EndMS = ms(traced.start), max(ms(traced.start), ms(traced.end))
		if idle := step.Kind == results.Wait || traced.routine; !idle || step.EndMS > step.StartMS || len(step.Prints) > 0 {
			step.ScheduledBy = numbers[step.ScheduledBy]
			step.StallMS = timeline.Milliseconds(c.Lost(readings, traced.readings).Round(10 * time.Microsecond))
			readings = traced.readings
			if timer := traced.timer; timer != nil {
				step.Timer = &results.TimerTimes{AskedMS: timeline.Milliseconds(timer.Asked), ArmedMS: ms(timer.armed), DueMS: ms(*timer.Due)}
			}
			dues := traced.dues
			for _, queue := range step.Queues {
				for i := range queue.Waiting {
					if dues[0] != nil {
						queue.Waiting[i].DueMS = new(ms(*dues[0]))
					}
					dues = dues[1:]
				}
			}
			trace.Steps = append(trace.Steps, step)
		}
		numbers = append(numbers, len(trace.Steps))
	}
	if abridged {
		trace.AbridgedAfter = numbers[maxSteps]
	}
	marks := make([]timeline.Mark, len(t.marks))
	for i, traced := range t.marks {
		marks[i] = traced.Mark
		marks[i].At = c.Time(traced.at)
	}
	return trace, marks
}
