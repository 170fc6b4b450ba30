package clock

import "time"

// Beside the constraints runs one concrete clock with the costs of a cold
// process. It only ranks answers of equal stall, and never rules one out.
const (
	typicalPhase = 300 * time.Microsecond
	typicalStep  = 10 * time.Microsecond
)

// Dawdle passes time in a typical run only.
func (c *Clock) Dawdle(d time.Duration) { c.typical += d }

// Typical places an instant in a typical run.
func (c *Clock) Typical(i Instant) time.Duration { return c.points[i.point].typical + i.offset }

// TypicalNow is the present in a typical run, not rounded to the grain.
func (c *Clock) TypicalNow() time.Duration { return c.typical }
