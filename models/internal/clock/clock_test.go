package clock

import (
	"math/rand/v2"
	"testing"
	"time"
)

const ms = time.Millisecond

func newClock(budget time.Duration) *Clock {
	c := &Clock{}
	c.Reset(Scale{Grain: ms, Forgiven: ms}, budget)
	return c
}

func wantStall(t *testing.T, c *Clock, want time.Duration) {
	t.Helper()
	if !c.Feasible() || c.Stall() != want {
		t.Errorf("feasible %v with stall %v, want %v", c.Feasible(), c.Stall(), want)
	}
}

func TestOneBoundaryIsFree(t *testing.T) {
	c := newClock(0)
	armed := c.Read()
	c.Require(armed.Add(ms), c.Read())
	wantStall(t, c, 0)
	if _, ok := c.Possible(func() { c.Require(armed.Add(2*ms), c.Read()) }); ok {
		t.Error("a second boundary came free")
	}
	wantStall(t, c, 0)
}

func TestLongTimerBeatsShortOnlyByStalling(t *testing.T) {
	c := newClock(Unlimited)
	long, short := c.Read().Add(100*ms), c.Read().Add(ms)
	c.Require(long, short)
	wantStall(t, c, 98*ms)
	c.RequireBefore(short, long)
	if c.Feasible() {
		t.Error("a contradiction is feasible")
	}
}

func TestOneEarlyStallServesTwoLaterNeeds(t *testing.T) {
	c := newClock(Unlimited)
	first := c.Read()
	second := c.Read()
	for _, delay := range []time.Duration{20 * ms, 40 * ms} {
		c.Require(first.Add(delay+6*ms), c.Wait(second.Add(delay)))
	}
	wantStall(t, c, 5*ms)
}

func TestFreeInstantsMoveForNothing(t *testing.T) {
	c := newClock(Unlimited)
	start := c.Read()
	c.Require(start.Add(20*ms), c.Wait(c.Between(start, start.Add(16*ms))))
	wantStall(t, c, 3*ms)
}

func TestConcurrentLatenessCountsOnce(t *testing.T) {
	c := newClock(Unlimited)
	start := c.Read()
	now := c.Wait(start.Add(8*ms), start)
	c.Overdue(start, now)
	wantStall(t, c, 7*ms)
}

func TestBusyWaitShortensOnlyWhenNeeded(t *testing.T) {
	c := newClock(0)
	start := c.Read()
	c.Spend(10*ms, ms)
	end := c.Read()
	if c.Time(end) != 10*ms {
		t.Errorf("the wait ends at %v", c.Time(end))
	}
	c.RequireBefore(end, start.Add(10*ms))
	wantStall(t, c, 0)
	if c.RequireBefore(end, start.Add(9*ms)); c.Feasible() {
		t.Error("the wait shrank past its slop")
	}
}

func TestPinsForbidWhatStallWouldAllow(t *testing.T) {
	c := newClock(Unlimited)
	c.Pin(0, 2*ms)
	start := c.Read()
	c.Pin(7*ms, 8*ms)
	now := c.Read()
	if _, ok := c.Possible(func() { c.Require(start.Add(9*ms), now) }); ok {
		t.Error("a reading passed its pin")
	}
	c.Require(start.Add(4*ms), now)
	c.Unpin()
	wantStall(t, c, 3*ms)
}

// Constraints read off a concrete run must be feasible and hold in the solution.
// The search for the least stall is local, so it may very rarely need more than that run did.
func TestSolverAgainstConcreteRuns(t *testing.T) {
	const runs = 20_000
	random, costlier := rand.New(rand.NewPCG(1, 2)), 0
	for run := range runs {
		c := newClock(Unlimited)
		readings, concrete := []Instant{c.Read()}, []time.Duration{0}
		var stalled time.Duration
		var required [][2]Instant
		for range 1 + random.IntN(12) {
			from := random.IntN(len(concrete))
			delay, stall := time.Duration(random.IntN(7))*ms, time.Duration(random.IntN(3))*ms
			readings = append(readings, c.Wait(readings[from].Add(delay)))
			concrete = append(concrete, max(concrete[len(concrete)-1], concrete[from]+delay)+stall)
			stalled += stall
			a, b := random.IntN(len(concrete)), random.IntN(len(concrete))
			required = append(required, [2]Instant{readings[a].Add(concrete[b] - concrete[a]), readings[b]})
			c.Require(required[len(required)-1][0], readings[b])
		}
		if !c.Feasible() {
			t.Fatalf("run %d is infeasible", run)
		}
		for _, pair := range required {
			if c.Time(pair[0]) > c.Time(pair[1]) {
				t.Fatalf("run %d: the solution breaks %v", run, pair)
			}
		}
		if c.Stall() > stalled {
			costlier++
		}
	}
	if costlier > runs/200 {
		t.Errorf("%d of %d solutions stall more than the run that they came from", costlier, runs)
	}
	t.Logf("%d of %d solutions are costlier", costlier, runs)
}
