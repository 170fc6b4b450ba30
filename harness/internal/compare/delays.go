package compare

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"evbench/results"
	"evbench/timeline"
)

// randomDelays is how many different delays at one line mark them as random or computed from the clock, if most trials lack each.
const randomDelays = 5

// samples is what the trials showed of one site, in milliseconds.
type samples struct {
	// usual come from trials that took the least-stall schedule.
	usual, other delayParts
	// residuals has one median for each trial, since the firings of one are not independent.
	residuals []float64
	// least has the smallest certain lateness of each trial.
	least []float64
	early int
	// trials has the median delay of each trial.
	trials []float64
}

// delayParts holds whole delays, and the parts of those that could be held against a schedule.
type delayParts struct {
	whole []float64
	split []splitDelay
}

type splitDelay struct{ whole, loop, ahead float64 }

func (d *delayParts) absorb(other delayParts) {
	d.whole, d.split = append(d.whole, other.whole...), append(d.split, other.split...)
}

// typical gives the parts of the delays nearest the median. Over all of them, the medians of the
// parts need not add up: one beat of an interval may wait for code, and the next catch up.
func (d *delayParts) typical() *results.Parts {
	sorted := slices.SortedFunc(slices.Values(d.split), func(a, b splitDelay) int { return cmp.Compare(a.whole, b.whole) })
	outer := len(sorted) * 2 / 5
	var loop, ahead []float64
	for _, delay := range sorted[outer : len(sorted)-outer] {
		loop, ahead = append(loop, delay.loop), append(ahead, delay.ahead)
	}
	return &results.Parts{LoopMS: median(loop), CodeAheadMS: median(ahead)}
}

func (s *samples) absorb(other *samples) {
	s.usual.absorb(other.usual)
	s.other.absorb(other.other)
	s.trials = append(s.trials, other.trials...)
	s.residuals, s.least, s.early = append(s.residuals, other.residuals...), append(s.least, other.least...), s.early+other.early
}

// predictedDelays is the median delay of each site in a schedule.
func predictedDelays(marks []timeline.Mark) map[site]float64 {
	bySite := map[site][]float64{}
	for _, f := range stretchesOf(marks).firings(marks) {
		bySite[f.site] = append(bySite[f.site], timeline.Milliseconds(f.delay.Round(10*time.Microsecond)))
	}
	medians := map[site]float64{}
	for at, values := range bySite {
		medians[at] = median(values)
	}
	return medians
}

// measure adds one trial's timers.
func (c *Comparison) measure(record timeline.Record, expectations []timeline.Expectation) {
	ran := func(mark timeline.Mark) bool {
		return mark.Op == timeline.Enter && slices.Contains(record.Watched, mark.Kind)
	}
	if c.usualSchedule == nil {
		c.usualSchedule, c.stretches = new(sequence(c.witness, ran)), stretchesOf(c.witness)
	}
	isUsual := sequence(record.Marks, ran) == *c.usualSchedule
	c.measureWaits(record, isUsual)
	late, lateBySite := latenesses(record.Marks, expectations), map[site][]lateness{}
	delaysBySite := map[site][]float64{}
	for _, f := range c.stretches.firings(record.Marks) {
		delaysBySite[f.site] = append(delaysBySite[f.site], timeline.Milliseconds(f.delay))
		if c.sites[f.site] == nil {
			c.sites[f.site] = &samples{}
		}
		s := c.sites[f.site]
		group := &s.other
		if isUsual {
			group = &s.usual
		}
		group.whole = append(group.whole, timeline.Milliseconds(f.delay))
		if f.early {
			s.early++
		}
		if parts, judged := late[f.mark]; judged {
			group.split = append(group.split, splitDelay{
				whole: timeline.Milliseconds(f.delay), ahead: timeline.Milliseconds(parts.ahead),
				loop: timeline.Milliseconds(f.delay - f.asked - parts.ahead - parts.left),
			})
			lateBySite[f.site] = append(lateBySite[f.site], parts)
		}
	}
	for at, all := range delaysBySite {
		c.sites[at].trials = append(c.sites[at].trials, median(all))
	}
	for at, all := range lateBySite {
		c.sites[at].addTrial(all)
	}
}

func (s *samples) addTrial(firings []lateness) {
	var left, certain []float64
	for _, late := range firings {
		left, certain = append(left, timeline.Milliseconds(late.left)), append(certain, timeline.Milliseconds(late.certain()))
	}
	s.residuals, s.least = append(s.residuals, median(left)), append(s.least, slices.Min(certain))
}

// DelayChecks is the number of tests that Result makes.
func (c *Comparison) DelayChecks() int { return len(c.groupedSites()) }

// groupedSites joins the sites of a line whose delay changes from trial to trial, under the middle one.
func (c *Comparison) groupedSites() map[site]*samples {
	byLine, grouped := map[timeline.Place][]site{}, map[site]*samples{}
	for _, at := range slices.SortedFunc(maps.Keys(c.sites), site.compare) {
		byLine[at.place] = append(byLine[at.place], at)
	}
	for _, sites := range byLine {
		rare := slices.DeleteFunc(slices.Clone(sites), func(at site) bool { return 2*(len(c.sites[at].usual.whole)+len(c.sites[at].other.whole)) > c.trials })
		for _, at := range sites {
			group := at
			if len(rare) > randomDelays {
				group = site{place: at.place, asked: sites[len(sites)/2].asked}
			}
			if grouped[group] == nil {
				grouped[group] = &samples{}
			}
			grouped[group].absorb(c.sites[at])
		}
	}
	return grouped
}

func (c *Comparison) delays(test Test) []results.Delay {
	predicted, measured := predictedDelays(c.witness), c.groupedSites()
	sites := slices.Collect(maps.Keys(measured))
	measuredLines := map[timeline.Place]bool{}
	for at := range measured {
		measuredLines[at.place] = true
	}
	for at := range predicted {
		if !measuredLines[at.place] {
			sites = append(sites, at)
		}
	}
	slices.SortFunc(sites, site.compare)
	delays := make([]results.Delay, len(sites))
	for i, at := range sites {
		delays[i] = results.Delay{Place: at.place, AskedMS: round(timeline.Milliseconds(at.asked)), Firings: at.stretch}
		if value, known := predicted[at]; known {
			delays[i].PredictedMS = &value
		}
		if s := measured[at]; s != nil {
			delays[i].Measured = s.summarise(test, c.prediction.Missing != nil)
		}
	}
	return slices.Concat(delays, c.waits.delays(), c.printedWaits().delays())
}

func (s *samples) summarise(test Test, unmodelled bool) *results.Measured {
	group, others := s.usual, len(s.other.whole)
	if len(group.whole) == 0 {
		group, others = s.other, 0
	}
	m := spreadOf(group.whole, s.trials)
	m.OtherSamples, m.Early, m.Verdict = others, s.early, results.Inconclusive
	if unmodelled {
		m.Verdict = results.Unmodelled
	}
	if len(s.residuals) > 0 {
		residual, enough := medianInterval(s.residuals, test.Alpha)
		m.Residual = &residual
		if enough {
			m.Verdict = test.judge(residual, s.least)
		}
		if len(group.split) == 0 {
			group = s.other
		}
		m.Parts = group.typical()
		m.Parts.LeftMS = median(s.residuals)
	}
	if s.early > 0 {
		m.Verdict = results.Disagrees
	}
	return m
}
