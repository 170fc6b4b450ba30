package execution

import (
	"fmt"
	"math"
	"time"

	"evbench/models/internal/readings"
	"evbench/timeline"
)

// hostReadClock takes a timeline.Clock, and whether a probe records this way of reading it.
func (x *Execution) hostReadClock(source int, recorded bool) float64 {
	return x.readings.Read(timeline.Clock(source), x.VM.Site(), recorded)
}

// Turn counts a turn of the loop that did not block although something waits for its time.
func (x *Execution) Turn() {
	x.readings.Turn()
	x.Last = x.readings.LoopSpun
}

// Spend passes time that may really be up to slop shorter.
func (x *Execution) Spend(d, slop time.Duration) { x.readings.Spend(d, slop) }

// hostSkipCounting stands for a counting loop that was skipped. V8 takes about half a nanosecond a turn.
func (x *Execution) hostSkipCounting(turns float64) {
	if nominal := time.Duration(math.Min(turns/2, float64(readings.TimeJump))); nominal > time.Millisecond {
		x.Note(fmt.Sprintf("The empty counting loop on %s is taken to last 0.5 ns a turn; its real length depends on the machine.", x.Place()))
		x.Unmeasured()
		x.Spend(nominal, nominal*2/3)
	}
}
