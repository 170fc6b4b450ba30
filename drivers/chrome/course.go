package chrome

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"evbench/timeline"
)

// epsilon is the most by which a schedule's times differ when they only say which comes first.
const epsilon = 0.01

// A course turns a schedule into a pace, by one tactic.
type course struct {
	marks []timeline.Mark
	// steps has one for each mark, and armed the index of each callback's Arm.
	steps []step
	armed map[timeline.Callback]int

	tactic
	random *rand.Rand
}

func newCourse(marks []timeline.Mark, attempt int) *course {
	c := &course{
		marks: marks, armed: map[timeline.Callback]int{},
		tactic: tactics[attempt%len(tactics)], random: rand.New(rand.NewPCG(uint64(attempt), 0)),
	}
	seen := map[string]int{}
	for i, mark := range marks {
		name := fmt.Sprintf("%d.%d.%d", mark.Op, max(0, slices.Index(kinds[:], mark.Kind)), mark.Index)
		seen[name]++
		c.steps = append(c.steps, step{Mark: fmt.Sprintf("%s.%d", name, seen[name])})
		if mark.Op == timeline.Arm {
			c.armed[mark.Callback] = i
		}
	}
	return c
}

func (c *course) at(i int) float64 { return timeline.Milliseconds(c.marks[i].At) }

func (c *course) pace() *pace {
	for i, mark := range c.marks {
		if mark.Op == timeline.Arm && (mark.Kind == timeline.Timer || mark.Kind == timeline.Task) {
			c.steps[i].Armed = new(c.at(i))
		}
		if i > 0 && c.at(i) > max(c.at(i-1), epsilon) {
			c.planJump(i)
		}
	}
	p := c.planStart()
	p.Steps = slices.DeleteFunc(c.steps, func(s step) bool {
		return s.Armed == nil && len(s.Before)+len(s.Then)+len(s.After) == 0
	})
	return p
}

// planJump loses the time that passes just before a mark.
func (c *course) planJump(i int) {
	mark, until := c.marks[i], hold{At: c.at(i) + c.margin}
	arm := c.armed[mark.Callback]
	lateness := c.lateness(i)
	timer := mark.Kind == timeline.Timer && mark.Op == timeline.Enter
	if timer && lateness < epsilon && c.marks[arm].Asked > 0 {
		until = hold{At: c.at(i) + epsilon, Timer: &mark.Index}
	} else if c.justBefore(i) {
		until = hold{At: c.at(i) - 0.5, Exact: true}
	}
	switch {
	case c.at(i)-c.at(i-1) < 2 && c.varies >= shortStalls && c.random.IntN(3) == 0:
	case mark.Op != timeline.Enter:
		c.steps[i].Before = append(c.steps[i].Before, until)
	case mark.Kind == timeline.Frame:
	case c.spin || timer && lateness >= epsilon:
		c.steps[i-1].After = append(c.steps[i-1].After, until)
	}
}

// lateness is how long after it was due a timer was entered.
func (c *course) lateness(entered int) float64 {
	arm := c.armed[c.marks[entered].Callback]
	return c.at(entered) - c.at(arm) - timeline.Milliseconds(c.marks[arm].Asked)
}

// justBefore reports whether a mark comes only just before some deadline, which the next jump then passes.
func (c *course) justBefore(i int) bool {
	next := slices.IndexFunc(c.marks[i:], func(m timeline.Mark) bool { return m.At > c.marks[i].At })
	return next > 0 && c.at(i+next)-c.at(i) < epsilon && c.early
}
