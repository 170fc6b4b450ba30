package hunt

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"sort"
	"strings"

	"evbench/drivers/delay"
	"evbench/results"
)

const (
	// mostExplained bounds the holds whose overtaker is found by experiment, which takes a few runs for each.
	mostExplained = 2
	// stepsAround is how many callbacks are shown on each side of those that matter.
	stepsAround = 5
)

// A race is a delay and the operation whose coming first matters, if one does.
type race struct {
	*delay.Delay
	overtaker *delay.Operation
}

// ranDuring lists the operations, of any thread, whose callbacks ran while one was held.
func ranDuring(d *delay.Delay, ran []*delay.Operation) []*delay.Operation {
	after := func(at float64) int { return sort.Search(len(ran), func(i int) bool { return ran[i].Ran > at }) }
	return slices.DeleteFunc(slices.Clone(ran[after(d.From):after(d.To)]), func(o *delay.Operation) bool { return o == d.Operation })
}

// guessRaces takes the overtaker that a hold waited for, or else the first that conflicts with it, or else the last.
func guessRaces(f *failure) []race {
	ran, conflicts := finished(f.run.Trace), conflictsIn(f.run.Trace)
	var races []race
	for _, hold := range f.plan.Holds {
		at := slices.IndexFunc(f.run.Delays, func(d *delay.Delay) bool { return d.Hold == hold })
		r := race{Delay: f.run.Delays[at]}
		during := ranDuring(r.Delay, ran)
		if own := inThread(during, r.Operation.Thread); len(own) > 0 {
			during = own
		}
		firstConflict := slices.IndexFunc(during, func(o *delay.Operation) bool {
			return slices.Contains(conflicts, conflict{o, r.Operation, true})
		})
		awaited := slices.IndexFunc(f.run.Operations, func(o *delay.Operation) bool { return o.Thread == r.Operation.Thread && o.Is(hold.Until) })
		switch {
		case r.Operation.IsTimer() && hold.Phase == delay.Start:
		case awaited >= 0 && (r.Operation.IsTimer() || slices.Contains(during, f.run.Operations[awaited])):
			r.overtaker = f.run.Operations[awaited]
		case firstConflict >= 0:
			r.overtaker = during[firstConflict]
		case len(during) > 0:
			r.overtaker = during[len(during)-1]
		}
		races = append(races, r)
	}
	return races
}

func conflicting(trace delay.Trace, first, second *delay.Operation) bool {
	return slices.Contains(conflictsIn(trace), conflict{first, second, true})
}

func inThread(operations []*delay.Operation, thread *delay.Thread) []*delay.Operation {
	return slices.DeleteFunc(slices.Clone(operations), func(o *delay.Operation) bool { return o.Thread != thread })
}

// patient makes a hold wait for its overtaker although a busy machine makes the loop seem quiet.
func patient(hold delay.Hold) delay.Hold {
	const quietMS = 40
	if !stallsThread(hold) {
		hold.QuietMS, hold.LimitMS = max(hold.QuietMS, quietMS), max(hold.LimitMS, delay.LongestSleepMS+slackMS)
	}
	return hold
}

// findOvertakers ends each hold earlier and earlier, by bisection. The overtaker is the first callback that the hold must
// outlast for the command to fail.
func (h *hunter) findOvertakers(ctx context.Context, found *finding) (err error) {
	found.races = guessRaces(found.failure)
	if len(found.races) > mostExplained {
		return nil
	}
	for i, r := range found.races {
		during := inThread(ranDuring(r.Delay, finished(found.run.Trace)), r.Operation.Thread)
		if stallsThread(r.Hold) || len(during) < 2 {
			continue
		}
		enough := func(at int) bool {
			holds := slices.Clone(found.plan.Holds)
			holds[i].Until = h.coverage.name(during[at])
			holds[i] = patient(holds[i])
			var again *failure
			if err == nil {
				again, err = h.retry(ctx, "finding the other side of the race", found.failure, holds)
			}
			return again != nil && !slippedPast(again, holds[i])
		}
		low, high := 0, len(during)-1
		// A guess that rests on a conflict is often right, and two runs then show it.
		if guess := slices.Index(during, r.overtaker); 0 <= guess && guess < high && enough(guess) {
			high = guess
			if guess > 0 && !enough(guess-1) {
				low = guess
			}
		}
		first := low + sort.Search(high-low, func(at int) bool { return enough(low + at) })
		if err != nil {
			return err
		}
		found.races[i].overtaker = during[first]
		// The next test's first operation only shows that the delayed one's test had ended without it.
		if next := during[first]; next.StartsTest && next.Begun > r.From && next.Outer != r.Operation.Outer && !conflicting(found.run.Trace, next, r.Operation) {
			found.races[i].overtaker = nil
		}
	}
	return nil
}

// slippedPast reports whether another callback came between the one that a hold waited for and its own. A failure then
// does not show that the first was enough.
func slippedPast(f *failure, hold delay.Hold) bool {
	at := slices.IndexFunc(f.run.Delays, func(d *delay.Delay) bool { return d.Hold == hold })
	if at < 0 || hold.Phase != delay.Done {
		return false
	}
	d := f.run.Delays[at]
	if d.Operation.Ran == 0 {
		return false
	}
	// The awaited callback is recorded just before the release.
	after := delay.Delay{Operation: d.Operation, From: d.To, To: d.Operation.Ran}
	return len(inThread(ranDuring(&after, finished(f.run.Trace)), d.Operation.Thread)) > 0
}

// publish puts a finding in the report.
func (h *hunter) publish(found *finding) {
	if found.races == nil {
		found.races = guessRaces(found.failure)
	}
	h.describe(found.failure)
	report := &h.report
	report.Outcome = results.Race
	if found.replayed.Of > 0 {
		report.Replayed = &found.replayed
	}
	for _, r := range found.races {
		report.Delays = append(report.Delays, r.result())
	}
	report.Explanation = explanation(report.Test, report.Kind, report.Delays)
	report.Failing = steps(found.run.Trace, found.races, h.coverage)
	if h.baseline != nil {
		report.Passing = steps(h.baseline.Trace, found.races, h.coverage)
	}
	h.replay = h.newReplay(found)
}

func operationOf(o *delay.Operation) results.Operation {
	shown := results.Operation{What: o.What, Place: o.Place, TimerMS: o.MS}
	if o.Own != shown.Place {
		shown.From = o.Own
	} else if o.Outer.File != o.Own.File {
		shown.From = o.Outer
	}
	return shown
}

func (r race) result() results.HuntDelay {
	shown := results.HuntDelay{Operation: operationOf(r.Operation), Held: string(r.Hold.Phase), MS: math.Round(10*(r.To-r.From)) / 10}
	if stallsThread(r.Hold) {
		shown.Held = "stall"
	}
	if r.overtaker != nil {
		shown.OvertakenBy = new(operationOf(r.overtaker))
	}
	return shown
}

func explanation(test string, kind results.FailureKind, delays []results.HuntDelay) string {
	subject := "The command"
	if test != "" {
		subject = `The test "` + test + `"`
	}
	if len(delays) > mostExplained {
		return fmt.Sprintf("%s %s under %d delays together.", subject, kind, len(delays))
	}
	var clauses []string
	for _, d := range delays {
		clauses = append(clauses, clause(d))
	}
	return fmt.Sprintf("%s %s when %s.", subject, kind, strings.Join(clauses, ", and "))
}

func clause(d results.HuntDelay) string {
	switch {
	case d.TimerMS > 0 && d.OvertakenBy != nil:
		return fmt.Sprintf("the process stalls, so that %s fires in the same turn of the loop as %s, before what the first one began is done", d.OvertakenBy, d.Operation)
	case d.TimerMS > 0:
		return fmt.Sprintf("the process stalls, so that %s is due at once and fires ahead of waiting immediates and I/O", d.Operation)
	}
	slow := fmt.Sprintf("%s is slow", d.Operation)
	if d.Held == "stall" && d.What == "child.exit" {
		started := d.Operation
		started.What = "the child spawned"
		slow = fmt.Sprintf("%s is slow to start", started)
	}
	if d.OvertakenBy == nil {
		return slow + ", and code that does not wait for it goes on"
	}
	if d.OvertakenBy.What == "setInterval" {
		return fmt.Sprintf("%s, so that the next tick of %s comes first", slow, d.OvertakenBy)
	}
	return fmt.Sprintf("%s, so that %s comes first", slow, d.OvertakenBy)
}

// steps lists the callbacks of a run around the sides of some races, which may be those of another run.
func steps(trace delay.Trace, races []race, names *coverage) []results.HuntStep {
	roles := map[delay.Name]string{}
	for _, r := range races {
		if r.overtaker != nil {
			roles[names.name(r.overtaker)] = results.RoleOvertakes
		}
	}
	for _, r := range races {
		roles[names.name(r.Operation)] = results.RoleDelayed
	}
	// A side whose callback never ran is shown where it was cancelled, or at the end.
	at := func(o *delay.Operation) float64 { return cmp.Or(o.Ran, o.Cleared, o.Thread.Last) }
	threads := map[*delay.Thread]bool{}
	operations := slices.DeleteFunc(slices.Clone(trace.Operations), func(o *delay.Operation) bool {
		isSide := roles[names.name(o)] != ""
		threads[o.Thread] = threads[o.Thread] || isSide
		return o.ByRunner || o.Ran == 0 && !isSide
	})
	operations = slices.DeleteFunc(operations, func(o *delay.Operation) bool { return !threads[o.Thread] })
	slices.SortStableFunc(operations, func(a, b *delay.Operation) int { return cmp.Compare(at(a), at(b)) })

	var shown []results.HuntStep
	var start float64
	skipped := 0
	for i, o := range operations {
		near := operations[max(0, i-stepsAround):min(len(operations), i+stepsAround+1)]
		if !slices.ContainsFunc(near, func(other *delay.Operation) bool { return roles[names.name(other)] != "" }) {
			skipped++
			continue
		}
		start = cmp.Or(start, o.Begun)
		step := results.HuntStep{
			AtMS: math.Round(10*(at(o)-start)) / 10, Operation: operationOf(o), Role: roles[names.name(o)], Skipped: skipped, NeverRan: o.Ran == 0,
		}
		if len(o.Paths) > 0 {
			step.Path = filepath.ToSlash(o.Paths[len(o.Paths)-1])
		}
		shown, skipped = append(shown, step), 0
	}
	return shown
}
