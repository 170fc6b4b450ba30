package compare

import (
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
	usual, other []float64
	// residuals has one median for each trial, since the firings of one are not independent.
	residuals []float64
	early     int
}

func (s *samples) absorb(other *samples) {
	s.usual, s.other = append(s.usual, other.usual...), append(s.other, other.other...)
	s.residuals, s.early = append(s.residuals, other.residuals...), s.early+other.early
}

// predictedDelays is the median delay of each site in a schedule.
func predictedDelays(marks []timeline.Mark) map[site]float64 {
	delays := map[site][]float64{}
	for _, f := range firings(marks) {
		delays[f.site] = append(delays[f.site], timeline.Milliseconds(f.delay.Round(10*time.Microsecond)))
	}
	medians := map[site]float64{}
	for at, values := range delays {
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
		c.usualSchedule = new(sequence(c.witness, ran))
	}
	isUsual := sequence(record.Marks, ran) == *c.usualSchedule
	late, lateBySite := residuals(record.Marks, expectations), map[site][]float64{}
	for _, f := range firings(record.Marks) {
		if c.sites[f.site] == nil {
			c.sites[f.site] = &samples{}
		}
		s, delay := c.sites[f.site], timeline.Milliseconds(f.delay)
		if isUsual {
			s.usual = append(s.usual, delay)
		} else {
			s.other = append(s.other, delay)
		}
		if f.early {
			s.early++
		}
		if residual, judged := late[f.mark]; judged {
			lateBySite[f.site] = append(lateBySite[f.site], timeline.Milliseconds(residual))
		}
	}
	for at, values := range lateBySite {
		c.sites[at].residuals = append(c.sites[at].residuals, median(values))
	}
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
		rare := slices.DeleteFunc(slices.Clone(sites), func(at site) bool { return 2*(len(c.sites[at].usual)+len(c.sites[at].other)) > c.trials })
		for _, at := range sites {
			group := at
			if len(rare) > randomDelays {
				group = sites[len(sites)/2]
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
		delays[i] = results.Delay{Place: at.place, AskedMS: round(timeline.Milliseconds(at.asked))}
		if value, known := predicted[at]; known {
			delays[i].PredictedMS = &value
		}
		if s := measured[at]; s != nil {
			delays[i].Measured = s.summarise(test, c.prediction.Missing != nil)
		}
	}
	return delays
}

func (s *samples) summarise(test Test, unmodelled bool) *results.Measured {
	shown, others := s.usual, len(s.other)
	if len(shown) == 0 {
		shown, others = s.other, 0
	}
	m := &results.Measured{
		Samples: len(shown), OtherSamples: others, Early: s.early, Histogram: histogram(shown),
		MinMS: round(slices.Min(shown)), MedianMS: median(shown), P95MS: percentile(shown, 95), MaxMS: round(slices.Max(shown)),
		Verdict: results.Inconclusive,
	}
	m.Median, _ = medianInterval(shown, shareAlpha)
	if unmodelled {
		m.Verdict = results.Unmodelled
	}
	if len(s.residuals) > 0 {
		residual, enough := medianInterval(s.residuals, test.Alpha)
		if m.Residual = &residual; enough {
			m.Verdict = test.judge(residual)
		}
	}
	if s.early > 0 {
		m.Verdict = results.Disagrees
	}
	return m
}

// A Test is the strictness of one delay check.
type Test struct {
	// Alpha is this check's part of the run's.
	Alpha float64
	// Noise is how late the control timer ran.
	Noise time.Duration
}

// noiseFactor allows for a timer that waits on several wake-ups, each as late as the control's.
const noiseFactor = 8

func (t Test) judge(residual results.Interval) results.Verdict {
	const earliest = -1
	switch {
	case residual.Low >= earliest && residual.High <= timeline.Milliseconds(Slack):
		return results.Agrees
	case residual.High < earliest, residual.Low > timeline.Milliseconds(Slack+noiseFactor*t.Noise):
		return results.Disagrees
	}
	return results.Inconclusive
}
