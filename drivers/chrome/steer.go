package chrome

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"evbench/drivers"
	"evbench/internal/timeline"
)

// maxSteered bounds the marks that are followed, so that the plan fits in a header.
const maxSteered = 800

// Steer makes one fresh trial that spins where the schedule loses time, and
// starts where the frame clock will then tick as the schedule has it.
func (d *Driver) Steer(ctx context.Context, job drivers.Job, schedule []timeline.Mark, attempt int) (drivers.Trial, drivers.Script, error) {
	s, err := d.begin(ctx, job)
	if err != nil {
		return drivers.Trial{}, drivers.Script{}, err
	}
	course := newCourse(schedule[:min(len(schedule), maxSteered)], attempt)
	course.retime(s.clicks)
	s.overlap.alone = true
	l, err := s.trial(ctx, s.plan(course.pace()))
	if err != nil {
		return drivers.Trial{}, drivers.Script{}, err
	}
	script, err := standalone(l)
	return l.trial, script, err
}

// A course turns a schedule into a pace, in the manner of one attempt.
type course struct {
	marks   []timeline.Mark
	steps   []step
	attempt int
	random  *rand.Rand
	// margin is how far each stall overshoots, since a schedule's times only just suffice.
	margin float64
	// restless spins where the schedule only waits, which keeps idle callbacks and messages from running.
	restless bool
}

func newCourse(marks []timeline.Mark, attempt int) *course {
	margins := [...]float64{0.3, 0.6, 0.1, 1.2, 0.3}
	c := &course{
		marks: marks, attempt: attempt, random: rand.New(rand.NewPCG(uint64(attempt), 0)),
		margin: margins[attempt%len(margins)], restless: attempt%2 == 0,
	}
	seen := map[string]int{}
	for _, mark := range marks {
		name := fmt.Sprintf("%d.%d.%d", mark.Op, max(0, slices.Index(kinds[:], mark.Kind)), mark.Index)
		seen[name]++
		c.steps = append(c.steps, step{Mark: fmt.Sprintf("%s.%d", name, seen[name])})
	}
	return c
}

func (c *course) at(i int) float64 { return milliseconds(c.marks[i].At) }

func (c *course) pace() *pace {
	c.planStalls()
	p := &pace{}
	c.planFrames(p)
	p.Steps = slices.DeleteFunc(c.steps, func(s step) bool { return s.Armed == nil && s.Before == nil && s.After == nil })
	return p
}

// planStalls puts a hold wherever time jumps.
func (c *course) planStalls() {
	due := map[int]time.Duration{}
	for i, mark := range c.marks {
		if mark.Op == timeline.Arm && mark.Kind == timeline.Timer {
			c.steps[i].Armed, due[mark.Index] = new(c.at(i)), mark.At+mark.Asked
		}
		if i == 0 || mark.At == c.marks[i-1].At {
			continue
		}
		until := hold{At: c.at(i) + c.margin}
		switch previous := &c.steps[i-1]; {
		case mark.Op != timeline.Enter:
			c.steps[i].Before = append(c.steps[i].Before, until)
		case mark.Kind == timeline.Frame:
		case mark.Kind == timeline.Timer && mark.At > due[mark.Index]:
			previous.After = append(previous.After, until)
		case c.restless && mark.Kind == timeline.Timer:
			previous.After = append(previous.After, hold{At: c.at(i), Timer: &mark.Index})
		case c.restless:
			previous.After = append(previous.After, until)
		}
	}
}

// retime sends each click when the schedule has it arrive.
func (c *course) retime(clicks []click) {
	for _, mark := range c.marks {
		i := slices.IndexFunc(clicks, func(k click) bool { return mark.Callback == timeline.Callback{Kind: timeline.Click, Index: k.Index} })
		if i >= 0 && c.attempt%2 == 1 {
			clicks[i].at = max(clicks[i].at, mark.At)
		}
	}
}
