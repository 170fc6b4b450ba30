package clock

import (
	"time"

	"evbench/models/internal/costs"
)

// Code takes anything from no time to the most that its cost allows. The difference is slack: time by which the
// next reading may be late without any stall. It never forces a reading to be late, so it only adds schedules.

// slackStep is the least slack that a reading is given. Less is carried over to the next reading, which keeps the
// solver's work small. Node's clock forgives that much anyway, and it is within the margin that a claim must have.
const slackStep = time.Millisecond

// Charge accounts for code that has just run.
func (c *Clock) Charge(cost costs.Cost) {
	c.slack += cost.Most
	c.slowest += cost.Most
	c.typical += cost.Usual
}

// SlowestNow is the present in a run without stall whose code all takes as long as it may.
func (c *Clock) SlowestNow() time.Duration { return c.slowest }

// SlackDue is what the next reading will be given.
func (c *Clock) SlackDue() time.Duration { return c.slack.Truncate(slackStep) }

// giveSlack hands a new reading the slack that has built up.
func (c *Clock) giveSlack(reading *point) {
	reading.slack = c.SlackDue()
	c.slack -= reading.slack
	c.latitude += reading.slack
	c.hasSlack = c.hasSlack || reading.slack > 0
	if wake := c.points[reading.deadline.point].slowest + reading.deadline.offset; wake > c.slowest {
		c.slowest, c.slack = wake, 0 // the loop blocked, however slow the code was
	}
	reading.slowest = c.slowest.Truncate(c.scale.Grain)
}

// useSlack proposes to turn stall into time that earlier code could have taken. The least
// solution leaves slack unused, unless it is on the very reading that has to be late.
func (c *Clock) useSlack(times []time.Duration) (delays []delay) {
	c.Effort += 2 * len(c.points)
	// latest is how late each point can be with no more stall than it has.
	latest := make([]time.Duration, len(times))
	for i := range c.points {
		if p := &c.points[i]; p.free {
			latest[i] = max(times[i], at(p.latest, latest))
		} else if i > 0 {
			latest[i] = max(times[i], c.onTime(p, latest))
		}
	}
	// wanted is how late each must be for those that follow from it to be on time.
	wanted := make([]time.Duration, len(times))
	for i := len(c.points) - 1; i > 0; i-- {
		p, target := &c.points[i], max(times[i], min(wanted[i], latest[i]))
		if target > times[i] {
			delays = append(delays, delay{int32(i), target})
		}
		cause := Instant{p.previous, p.spent + p.slack}
		switch {
		case p.free:
			cause = p.latest
		case target <= c.onTime(p, times):
			continue
		case p.wake(latest) > at(cause, latest):
			cause = p.deadline
		}
		wanted[cause.point] = max(wanted[cause.point], target-cause.offset)
	}
	return delays
}
