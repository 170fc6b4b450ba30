package compare

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"evbench/lines"
	"evbench/results"
	"evbench/timeline"
)

// The waits of callbacks other than timers, and the durations that a program prints, are measured and not judged:
// the loop's rules put them in order, but give them no time.

// A waitSite is the waits of one kind from one line.
type waitSite struct {
	kind  timeline.Kind
	place timeline.Place
	// printed tells printed durations apart, which have no place.
	printed string
}

// waitSamples are in milliseconds.
type waitSamples struct {
	// trials has the median of each trial.
	all, trials, predicted []float64
	// first orders printed durations as the program does.
	first int
}

type waitsBySite map[waitSite]*waitSamples

func (w waitsBySite) at(site waitSite) *waitSamples {
	if w[site] == nil {
		w[site] = &waitSamples{first: len(w)}
	}
	return w[site]
}

func (w waitsBySite) addTrial(trial map[waitSite][]float64) {
	for site, waits := range trial {
		s := w.at(site)
		s.all, s.trials = append(s.all, waits...), append(s.trials, median(waits))
	}
}

// eachWait calls visit with the Arm of each callback that ran and is no timer.
func eachWait(marks []timeline.Mark, visit func(arm timeline.Mark, wait time.Duration)) {
	arms := map[timeline.Callback]timeline.Mark{}
	for _, mark := range marks {
		arm, armed := arms[mark.Callback]
		switch {
		case mark.Kind == timeline.Timer || mark.Kind == timeline.Sleep:
		case mark.Op == timeline.Arm:
			arms[mark.Callback] = mark
		case mark.Op == timeline.Enter && armed:
			visit(arm, mark.At-arm.At)
		}
	}
}

// measureWaits adds one trial. The first that took the model's least-stall schedule shows which of its callbacks belong to which line.
func (c *Comparison) measureWaits(record timeline.Record, isUsual bool) {
	trial, sites := map[waitSite][]float64{}, map[timeline.Callback]waitSite{}
	eachWait(record.Marks, func(arm timeline.Mark, wait time.Duration) {
		site := waitSite{kind: arm.Kind, place: arm.Place}
		trial[site], sites[arm.Callback] = append(trial[site], timeline.Milliseconds(wait)), site
	})
	for _, message := range record.Messages {
		site := waitSite{kind: results.Message, place: message.Place}
		trial[site] = append(trial[site], timeline.Milliseconds(message.Wait))
	}
	c.waits.addTrial(trial)
	if isUsual && !c.waitsPredicted {
		c.waitsPredicted = true
		eachWait(c.witness, func(arm timeline.Mark, wait time.Duration) {
			if site, ran := sites[arm.Callback]; ran {
				c.waits[site].predicted = append(c.waits[site].predicted, timeline.Milliseconds(wait.Round(10*time.Microsecond)))
			}
		})
	}
}

// mostPrinted bounds the rows of a program that prints a duration on each of many different lines.
const mostPrinted = 100

// printedWaits pools each printed duration over the orderings, and over the lines that say the same around it.
func (c *Comparison) printedWaits() waitsBySite {
	waits := waitsBySite{}
	for _, e := range c.entries {
		if e.observed == 0 {
			continue
		}
		output := e.stdout()
		trials := make([]map[waitSite][]float64, len(e.printed.trials))
		for i := range trials {
			trials[i] = map[waitSite][]float64{}
		}
		for _, index := range slices.Sorted(maps.Keys(output.Variable)) {
			for k, site := range printedSites(output, index) {
				if site.kind == "" || waits[site] == nil && len(waits) == mostPrinted {
					continue
				}
				s := waits.at(site)
				if value, unit, ok := output.Variable[index][k].Number(output.Lines[index]); ok && !e.foreign {
					s.predicted = append(s.predicted, value*unit)
				}
				for i, real := range e.printed.trials {
					if ms, ok := printedValue(output, real, index, k); ok {
						trials[i][site] = append(trials[i][site], ms)
					}
				}
			}
		}
		for _, trial := range trials {
			waits.addTrial(trial)
		}
	}
	return waits
}

// printedSites has a site for each variable part of a line, which is zero unless the part is a duration.
func printedSites(output lines.Output, index int) []waitSite {
	parts, masked := output.Variable[index], output.Lines[index]
	for _, part := range slices.Backward(parts) {
		if !part.Kind.Decides() {
			masked = masked[:part.From] + "…" + masked[part.To:]
		}
	}
	sites, durations := make([]waitSite, len(parts)), 0
	for k, part := range parts {
		if part.Kind != lines.Duration {
			continue
		}
		durations++
		sites[k] = waitSite{kind: results.Printed, printed: masked}
		if durations > 1 {
			sites[k].printed += fmt.Sprintf(" (%d)", durations)
		}
	}
	return sites
}

func printedValue(output lines.Output, real []string, index, k int) (ms float64, ok bool) {
	if index >= len(real) {
		return 0, false
	}
	parts, same := output.Match(index, real[index])
	if !same {
		return 0, false
	}
	value, unit, ok := parts[k].Number(real[index])
	return value * unit, ok
}

func (w waitsBySite) delays() (delays []results.Delay) {
	for _, site := range slices.SortedFunc(maps.Keys(w), func(a, b waitSite) int {
		return cmp.Or(a.place.Compare(b.place), cmp.Compare(a.kind, b.kind), w[a].first-w[b].first)
	}) {
		s := w[site]
		if len(s.all) == 0 {
			continue
		}
		delay := results.Delay{Place: site.place, Kind: site.kind, Printed: site.printed, Measured: spreadOf(s.all, s.trials)}
		if len(s.predicted) > 0 {
			delay.PredictedMS = new(median(s.predicted))
		}
		delays = append(delays, delay)
	}
	return delays
}

// spreadOf describes some samples, given also the median of each trial.
func spreadOf(samples, trials []float64) *results.Measured {
	m := &results.Measured{
		Samples: len(samples), Histogram: histogram(samples), TrialsMS: thinned(trials),
		MinMS: round(slices.Min(samples)), MedianMS: median(samples), P95MS: percentile(samples, 95), MaxMS: round(slices.Max(samples)),
	}
	m.Median, _ = medianInterval(samples, shareAlpha)
	return m
}
