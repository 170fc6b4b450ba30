package clock

import (
	"time"

	"evbench/models/internal/costs"
)

// Beside the constraints runs one concrete clock with the usual costs of a cold
// process. It only ranks answers, and never rules one out.

// AdvanceTypical passes time in a typical run only.
func (c *Clock) AdvanceTypical(d time.Duration) { c.typical += d }

// Typical places an instant in a typical run.
func (c *Clock) Typical(i Instant) time.Duration { return c.points[i.point].typical + i.offset }

// TypicalNow is the present in a typical run.
func (c *Clock) TypicalNow() time.Duration { return c.typical }

// UsuallyReached reports whether most runs see a deadline as no later than now. The ticks of the
// loop's clock fall anywhere, so one comes between two instants that are over half a tick apart in most.
func (c *Clock) UsuallyReached(deadline, now Instant) bool {
	return c.Typical(deadline) <= c.Typical(now)+c.scale.Grain/2
}

func (c *Clock) waitTypically(deadline Instant) time.Duration {
	if due := c.Typical(deadline); due > c.typical {
		c.typical = due + costs.WakeUp
	}
	return c.typical
}
