package main

import (
	"context"
	_ "embed"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"evbench/drivers"
	"evbench/programs"
	"evbench/results"
	"evbench/runtimes"
)

//go:embed playwright.js
var playwright string

const chromeTrials = 400

// A contest is one program in Chrome, under Playwright and under evbench.
type contest struct {
	// The rates are in trials a second.
	baselineRate, rate float64
	// printed has a line for each of Playwright's trials.
	printed string
	result  results.Result
}

func (b bench) contest(path string) contest {
	chrome, trials := must(drivers.Find(context.Background(), runtimes.Chrome, "")).Path, strconv.Itoa(chromeTrials)
	result, seconds := b.run(path, "--runtime", "chrome="+chrome, "--trials", trials)
	baseline := measure("node", b.write("playwright.js", playwright), chrome, path, trials, strconv.Itoa(len(result.Orderings[0].Lines)))
	return contest{chromeTrials / baseline.seconds, chromeTrials / seconds, baseline.stdout, result}
}

// shift is how many points apart the two put the frequency of the first ordering.
func (c contest) shift() float64 {
	first := c.result.Orderings[0]
	return 100 * math.Abs(float64(strings.Count(c.printed, strings.Join(first.Lines, "|")+"\n")-first.Observed)) / chromeTrials
}

func (b bench) chromeTrials() {
	// The baseline's page has no frames to wait for, no server behind it and no mouse.
	unsuited := regexp.MustCompile(`request(AnimationFrame|IdleCallback)|evbench: (url|click)|DOMContentLoaded`)
	var baselines, own, ratios, shifts []float64
	for _, input := range programs.Examples() {
		if p := input.Program; slices.Contains(p.Families(), runtimes.Chrome) && !p.Page && !p.Module && !unsuited.MatchString(p.Source) {
			c := b.contest(b.write("example.js", p.Source))
			baselines, own, ratios = append(baselines, c.baselineRate), append(own, c.rate), append(ratios, c.rate/c.baselineRate)
			if len(c.result.Orderings[0].Variable) == 0 {
				shifts = append(shifts, c.shift())
			}
		}
	}
	row(fmt.Sprintf("Chrome trials, median of %d examples with no frames", len(ratios)), fmt.Sprintf("Playwright: %.1f/s", median(baselines)),
		fmt.Sprintf("%.1f/s", median(own)), fmt.Sprintf("%.1f times (%.1f to %.1f)", median(ratios), slices.Min(ratios), slices.Max(ratios)),
		fmt.Sprintf("frequencies at most %.0f points apart", slices.Max(shifts)))

	for _, ms := range []int{0, 5, 30} {
		c := b.contest(b.write("timers.js", `setTimeout(() => console.log('zero'), 0); `+timerProgram(ms)))
		rates(fmt.Sprintf("Chrome trials, no frames, a %d ms timer", ms), "Playwright", c.baselineRate, c.rate, delays(c.printed, c.result))
	}
}
