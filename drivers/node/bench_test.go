package node

import (
	"strings"
	"testing"
	"time"

	"github.com/montanaflynn/stats"

	"evbench/drivers"
	"evbench/timeline"
)

const race = "setTimeout(() => console.log('timer'), 0); setImmediate(() => console.log('immediate'));"

// BenchmarkProbe alternates plain and watched runs, to show what the probe costs and how far it shifts a race.
func BenchmarkProbe(b *testing.B) {
	d := newDriver(b)
	for name, source := range map[string]string{"race": race, "race after a print": race + "console.log('main');"} {
		b.Run(name, func(b *testing.B) {
			job := newJob(b, "main.js", source)
			var plainFirst, watchedFirst float64
			var extra stats.Float64Data
			timerFirst := func(output string) float64 {
				if strings.HasSuffix(output, "immediate") {
					return 100
				}
				return 0
			}
			for b.Loop() {
				start := time.Now()
				output, _ := plain(b, d, job.Program.Path)
				middle := time.Now()
				plainFirst += timerFirst(output)
				watchedFirst += timerFirst(printed(run(b, d, job)[0]))
				extra = append(extra, timeline.Milliseconds(time.Since(middle)-middle.Sub(start)))
			}
			cost, _ := extra.Median()
			b.ReportMetric(cost, "extra-ms")
			b.ReportMetric(plainFirst/float64(b.N), "plain-timer-first-%")
			b.ReportMetric(watchedFirst/float64(b.N), "watched-timer-first-%")
		})
	}
}

// BenchmarkTrials compares the rate with plain serial runs, and the median delay with watched serial ones.
func BenchmarkTrials(b *testing.B) {
	d := newDriver(b)
	for _, c := range []struct {
		name, source   string
		serial, trials int
		make           func(testing.TB, *Driver, drivers.Job) []drivers.Trial
	}{
		{"no waiting", race, 50, 100, run},
		{"100ms timer", "setTimeout(() => console.log('done'), 100);", 9, 50, run},
		{"1s timer", "setTimeout(() => console.log('done'), 1000);", 3, 50, run},
		{"stress", race, 50, 2000, stress},
		{"stress with a 100ms timer", "setTimeout(() => console.log('done'), 100);", 9, 1000, stress},
	} {
		b.Run(c.name, func(b *testing.B) {
			job := newJob(b, "main.js", c.source)
			start := time.Now()
			for range c.serial {
				plain(b, d, job.Program.Path)
			}
			serialRate := float64(c.serial) / time.Since(start).Seconds()
			job.Trials, job.Parallel = c.serial, 1
			serialDelay := medianDelay(run(b, d, job))
			job.Trials, job.Parallel = c.trials, 0
			var trials []drivers.Trial
			for b.Loop() {
				trials = append(trials, c.make(b, d, job)...)
			}
			b.ReportMetric(float64(len(trials))/b.Elapsed().Seconds()/serialRate, "times-serial")
			b.ReportMetric(medianDelay(trials)-serialDelay, "delay-shift-ms")
		})
	}
}

func medianDelay(trials []drivers.Trial) float64 {
	var delays stats.Float64Data
	for _, trial := range trials {
		var at [timeline.Print]time.Duration
		for _, mark := range trial.Marks {
			if mark.Kind == timeline.Timer {
				at[mark.Op] = mark.At
			}
		}
		delays = append(delays, timeline.Milliseconds(at[timeline.Enter]-at[timeline.Arm]))
	}
	median, _ := delays.Median()
	return median
}
