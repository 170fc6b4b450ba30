package hunt

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"evbench/drivers/delay"
	"evbench/timeline"
)

const (
	// tightShare of a deadline, once used by the test and the delays together, leaves it open who ran it out.
	tightShare = 0.8
	// shortTimerMS bounds the timers that ordinary holds wait for. Longer ones are waited for in every few runs.
	shortTimerMS = 250
)

// A baseline is a run that passed without delays. It tells a sleep, which fired, from a deadline, which did not, and
// how much of each deadline the test needs for itself.
type baseline struct {
	*delay.Run
	timeout time.Duration
	fired   map[delay.Site]bool
	// unfired has the longest delay of each site of the program's whose timers never fired.
	unfired map[delay.Site]float64
	// used is how long each deadline had run when it was cleared.
	used       map[delay.Call]float64
	allowances []delay.Allowance
	// watchdogs are sites whose timers turned out to do nothing but fail the test for being slow.
	watchdogs map[delay.Site]bool
}

func newBaseline(run *delay.Run, timeout time.Duration) *baseline {
	b := &baseline{
		Run: run, timeout: timeout, fired: map[delay.Site]bool{}, unfired: map[delay.Site]float64{},
		used: map[delay.Call]float64{}, watchdogs: map[delay.Site]bool{},
	}
	for _, timer := range run.Operations {
		if timer.IsTimer() && timer.Ran > 0 {
			b.fired[timer.Site] = true
		}
	}
	longest := 0.0
	for _, timer := range run.Operations {
		if timer.What != "setTimeout" || timer.Ran > 0 {
			continue
		}
		if timer.ByRunner {
			longest = max(longest, timer.MS)
		} else if !b.fired[timer.Site] {
			b.unfired[timer.Site] = max(b.unfired[timer.Site], timer.MS)
		}
		if timer.ByRunner || timer.Cleared > 0 {
			b.noteUse(timer, cmp.Or(timer.Cleared, timer.Thread.Last)-timer.Begun)
		}
	}
	// The delays may triple a run. A hang should also have time to meet the runner's deadline, which names the test.
	b.timeout = cmp.Or(timeout, 5*run.Wall+5*time.Second+time.Duration(min(longest, 60_000))*time.Millisecond)
	return b
}

func (b *baseline) noteUse(deadline *delay.Operation, ms float64) {
	b.used[deadline.Call] = ms
	if ms > (1-tightShare)*deadline.MS {
		b.allowances = append(b.allowances, delay.Allowance{Timer: deadline.Call, MS: delay.DeadlineShare * max(0, deadline.MS-ms)})
	}
}

// plan bounds some holds by the deadlines. With crossTimeouts, a hold may outlast a short timeout of the code under test,
// as that has races of its own. A test's own timeouts are never crossed.
func (b *baseline) plan(holds []delay.Hold, crossTimeouts bool) delay.Plan {
	deadlines := maps.Clone(b.watchdogs)
	for site, ms := range b.unfired {
		if !crossTimeouts || ms > shortTimerMS || site.Place.File == site.Outer.File {
			deadlines[site] = true
		}
	}
	return delay.Plan{
		Holds: holds, Deadlines: slices.SortedFunc(maps.Keys(deadlines), compareSites), Allowances: b.allowances,
		BudgetMS: max(1, delay.DeadlineShare*timeline.Milliseconds(b.timeout-b.Wall)),
	}
}

// hasFailed reports whether a silent run has said that a test failed, and has nothing more to say.
func (b *baseline) hasFailed(output string, silence time.Duration) bool {
	news := newLines(end(output), b.Output)
	return failedSummary().MatchString(news) || silence > b.Wall+time.Second && len(b.newFailures(output)) > 0
}

// newFailures leaves out the tests that the passing run called failed too, as one that tests a reporter may.
func (b *baseline) newFailures(output string) []string {
	expected := failingTests(b.Output)
	return slices.DeleteFunc(failingTests(output), func(test string) bool { return slices.Contains(expected, test) })
}

func compareSites(a, b delay.Site) int {
	return cmp.Or(a.Place.Compare(b.Place), a.Own.Compare(b.Own), a.Outer.Compare(b.Outer), cmp.Compare(a.What, b.What))
}

// overran reports whether a failure may be the delays' own doing. The script keeps within each deadline of its thread,
// but cannot see what other threads spend.
func (b *baseline) overran(run *delay.Run) bool {
	if slices.ContainsFunc(run.Operations, func(o *delay.Operation) bool { return o.Spoiled }) {
		return true
	}
	if run.TimedOut && timeline.Milliseconds(b.Wall)+delayedMS(run.Delays) > tightShare*timeline.Milliseconds(b.timeout) {
		return true
	}
	expired := b.expired(run)
	// Mocha and Vitest also fail a test that ends late, although its timer never fired.
	if len(expired) == 0 && runnerTimeout().MatchString(newLines(run.Output, b.Output)) {
		return true
	}
	return slices.ContainsFunc(expired, func(deadline *delay.Operation) bool {
		within := delaysWithin(run, deadline)
		return len(within) > 0 && b.used[deadline.Call]+delayedMS(within) > tightShare*deadline.MS
	})
}

// expired lists the deadlines that ran out: the runner's, and the program's long ones.
func (b *baseline) expired(run *delay.Run) []*delay.Operation {
	var expired []*delay.Operation
	for _, timer := range run.Operations {
		if timer.Ran == 0 || !timer.IsTimer() {
			continue
		}
		_, wasCleared := b.used[timer.Call]
		if timer.ByRunner && (wasCleared || !b.fired[timer.Site]) || wasCleared && b.unfired[timer.Site] > shortTimerMS {
			expired = append(expired, timer)
		}
	}
	return expired
}

// delaysWithin leaves out the threads that run tests of their own.
func delaysWithin(run *delay.Run, deadline *delay.Operation) []*delay.Delay {
	runsOtherTests := map[*delay.Thread]bool{}
	for _, operation := range run.Operations {
		if operation.ByRunner && operation.Thread != deadline.Thread {
			runsOtherTests[operation.Thread] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(run.Delays), func(d *delay.Delay) bool {
		return d.To < deadline.Begun || d.From > deadline.Ran || runsOtherTests[d.Operation.Thread]
	})
}

// delayedMS is the time during which at least one of the delays lasted. They are in the order in which they began.
func delayedMS(delays []*delay.Delay) float64 {
	total, counted := 0.0, 0.0
	for _, d := range delays {
		total += max(0, d.To-max(d.From, counted))
		counted = max(counted, d.To)
	}
	return total
}
