package hunt

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"evbench/drivers/delay"
)

const (
	// How long the loop must be idle before a hold ends. A peer in another process needs a little time to answer.
	briefQuietMS, patientQuietMS = 2, 8
	// slackMS is how long past its reach a hold waits for a loop that never goes quiet.
	slackMS = 150
	// A random run delays about this share of a test's operations, and seldom more than mostRandomHolds of them.
	randomShare, mostRandomHolds = 0.25, 6
	// longReachEvery-th runs wait for long sleeps too.
	longReachEvery = 5
	// dropPerTry is how many priorities a candidate drops each time that it is tried.
	dropPerTry = 3.5
	// A try also lowers the others of its site a little, or one loop's many operations would take all the runs.
	dropPerSiteTry = 0.7
)

// A planner chooses the delays of each run. Directed runs try one delay in each test, the likeliest untried one first:
// most races need only one. Every other run is random, for those that need several or that no rule foresees.
type planner struct {
	baseline *baseline
	coverage *coverage
	skip     []Kind
	random   *rand.Rand
	made     int
	// usual are the scenes of the baseline, and latest those of the last passing run, whose delays may have opened new paths.
	usual, latest []*scene
	tries         map[choice]int
	// overruns counts how often each operation was held in a run that overran.
	overruns map[delay.Name]int
}

// A choice is a candidate as any run knows it.
type choice struct {
	operation, until delay.Name
	phase            delay.Phase
	longReach        bool
}

func newPlanner(b *baseline, c *coverage, seed uint64, skip []Kind) *planner {
	scenes := scenesOf(b.Trace, skip)
	return &planner{
		baseline: b, coverage: c, skip: skip, random: rand.New(rand.NewPCG(seed, 0)), usual: scenes, latest: scenes,
		tries: map[choice]int{}, overruns: map[delay.Name]int{},
	}
}

func (p *planner) learn(run *delay.Run) {
	if !run.Failed() {
		p.latest = scenesOf(run.Trace, p.skip)
	}
}

// ease shortens the holds that ran out a deadline, and drops them if they do so again.
func (p *planner) ease(run *delay.Run) {
	var blamed []*delay.Delay
	for _, deadline := range p.baseline.expired(run) {
		blamed = append(blamed, delaysWithin(run, deadline)...)
	}
	for _, d := range run.Delays {
		if d.Operation.Spoiled {
			p.overruns[d.Hold.Operation] += 2
		}
	}
	for _, d := range blamed {
		p.overruns[d.Hold.Operation]++
	}
}

func (p *planner) next() delay.Plan {
	p.made++
	scenes := p.usual
	if p.made%4 == 0 || p.made%6 == 3 {
		scenes = p.latest
	}
	var holds []delay.Hold
	for i, s := range scenes {
		if p.made%2 == 1 {
			// An earlier hold outlasts a later one, which would otherwise undo it.
			holds = append(holds, p.directed(s, 1+float64(len(scenes)-i))...)
		} else {
			holds = append(holds, p.scattered(s)...)
		}
	}
	holds = slices.DeleteFunc(holds, func(h delay.Hold) bool { return p.overruns[h.Operation] > 1 })
	return p.baseline.plan(holds, p.made%3 != 1)
}

func (p *planner) reachesFar() bool { return p.made%longReachEvery == 0 }

func (p *planner) choiceOf(c candidate) choice {
	made := choice{operation: p.coverage.name(c.operation), phase: c.phase, longReach: p.reachesFar()}
	if c.until != nil {
		made.until = p.coverage.name(c.until)
	}
	return made
}

func (p *planner) directed(s *scene, rank float64) []delay.Hold {
	var holds []delay.Hold
	for _, candidates := range [][]candidate{s.holds, s.stalls} {
		if len(candidates) == 0 {
			continue
		}
		siteTries := map[delay.Site]int{}
		for _, c := range candidates {
			siteTries[c.operation.Site] += p.tries[p.choiceOf(c)]
		}
		scores := make([]float64, len(candidates))
		for i, c := range candidates {
			// Among equals an early operation is better, as more can overtake it.
			early := float64(i) / float64(len(candidates))
			scores[i] = float64(c.priority) + dropPerTry*float64(p.tries[p.choiceOf(c)]) +
				dropPerSiteTry*float64(siteTries[c.operation.Site]) + 0.6*early + min(0.1*float64(p.made), 1)*p.random.Float64()
		}
		best := candidates[slices.Index(scores, slices.Min(scores))]
		p.tries[p.choiceOf(best)]++
		holds = append(holds, p.hold(best, rank, patientQuietMS))
	}
	return holds
}

func (p *planner) scattered(s *scene) []delay.Hold {
	var holds []delay.Hold
	share := min(randomShare, mostRandomHolds/float64(len(s.holds)))
	if len(s.holds) <= mostRandomHolds {
		share = 0.5
	}
	taken := map[choice]bool{}
	for _, c := range slices.Concat(s.holds, s.stalls) {
		chance := share
		if c.operation.IsTimer() {
			chance = min(0.5, 1/float64(len(s.stalls)))
		}
		moment := choice{operation: p.coverage.name(c.operation), phase: c.phase}
		if p.random.Float64() >= chance || taken[moment] {
			continue
		}
		taken[moment] = true
		// Some end after a few other callbacks, and not last of all.
		if c.until == nil && !c.operation.IsTimer() && p.made > 2 && p.random.IntN(4) == 0 {
			c.until = p.soonAfter(c.operation, s)
		}
		holds = append(holds, p.hold(c, 2*p.random.Float64(), briefQuietMS))
	}
	return holds
}

// soonAfter picks one of the next few operations of another chain, or nil.
func (p *planner) soonAfter(operation *delay.Operation, s *scene) *delay.Operation {
	const few = 8
	var later []*delay.Operation
	for _, c := range slices.Concat(s.holds, s.stalls) {
		if other := c.operation; other.Ran > operation.Ran && other.Chain != operation.Chain && !slices.Contains(later, other) {
			later = append(later, other)
		}
	}
	if len(later) == 0 {
		return nil
	}
	slices.SortFunc(later, func(a, b *delay.Operation) int { return cmp.Compare(a.Ran, b.Ran) })
	return later[p.random.IntN(min(len(later), few))]
}

func (p *planner) hold(c candidate, rank, quietMS float64) delay.Hold {
	chosen := p.choiceOf(c)
	hold := delay.Hold{Operation: chosen.operation, Phase: c.phase, Until: chosen.until, QuietMS: quietMS, ReachMS: shortTimerMS, Rank: rank}
	if p.reachesFar() {
		hold.ReachMS = delay.LongestSleepMS
	}
	switch {
	case p.overruns[hold.Operation] > 0:
		hold.ReachMS = 0
	case stallsThread(hold) && !c.operation.IsTimer():
		// Another thread cannot tell when this one's peers are done, so it stalls for a set time.
		hold.QuietMS = hold.ReachMS * (0.5 + p.random.Float64()/2)
	case c.gapMS > 0:
		hold.QuietMS = min(2*c.gapMS+patientQuietMS, delay.LongestSleepMS)
	}
	hold.LimitMS = max(hold.ReachMS, hold.QuietMS) + slackMS
	if quietMS == patientQuietMS && hold.ReachMS > 0 {
		hold.LimitMS = delay.LongestSleepMS + slackMS
	}
	return hold
}

// stallsThread reports whether a hold stops a whole thread, and not one operation.
func stallsThread(hold delay.Hold) bool {
	what := hold.Operation.What
	return hold.Operation.IsTimer() || hold.Phase == delay.Start && (what == "child.exit" || what == "worker.postMessage")
}
