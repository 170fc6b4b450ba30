package harness

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"evbench/harness/internal/compare"
	"evbench/programs"
	"evbench/results"
	"evbench/runtimes"
)

// DefaultThreshold is the least change that counts, in percent.
const DefaultThreshold = 10

// ChangeOptions say how figures are held against others.
type ChangeOptions struct {
	ThresholdPercent float64
	// Enforced makes every slowdown fail the run, and the lack of anything to compare leave it unjudged.
	Enforced bool
}

// CompareWithBaseline gives each wait in file its change since baseline, which is called name.
// Unless that is enforced, a slowdown fails only where both are of the same release on the same machine.
func CompareWithBaseline(file *results.File, baseline results.File, name string, options ChangeOptions) {
	c := comparer{file: file, options: options, name: name}
	c.compare(subjectsOf(&baseline), subjectsOf(file))
}

// CompareRuntimes holds the second of a run's two runtimes against the first, which is of the given kind.
func CompareRuntimes(file *results.File, kind runtimes.Kind, options ChangeOptions) {
	var first, second []subject
	for _, s := range subjectsOf(file) {
		// The same binary may be named twice.
		if s.runtime.Name == string(kind) && (len(first) == 0 || s.runtime == first[0].runtime) &&
			!slices.ContainsFunc(first, func(other subject) bool { return other.name == s.name }) {
			first = append(first, s)
		} else {
			second = append(second, s)
		}
	}
	c := comparer{file: file, options: options}
	c.compare(first, second)
}

// A subject is a program's result or a benchmark, in one runtime. It has one of the two.
type subject struct {
	name      string
	runtime   results.Runtime
	run       results.Run
	result    *results.Result
	benchmark *results.Benchmark
}

func subjectsOf(file *results.File) (all []subject) {
	for i, result := range file.Results {
		if result.Runtime != nil {
			name := path.Clean(strings.ReplaceAll(result.Program, `\`, "/"))
			all = append(all, subject{name: name, runtime: *result.Runtime, run: file.RunOf(result.Run), result: &file.Results[i]})
		}
	}
	for i, b := range file.Benchmarks {
		all = append(all, subject{name: b.Name, runtime: b.Runtime, run: file.RunOf(b.Run), benchmark: &file.Benchmarks[i]})
	}
	return all
}

// pairSubjects prefers the same name and release. Failing those, a program may have moved or been renamed, and
// a runtime upgraded. Runtimes of different kinds are paired only if each side has one alone.
func pairSubjects(baseline, subjects []subject) map[int]int {
	names := []func(subject) string{
		func(s subject) string { return s.name },
		func(s subject) string { return cmp.Or(cmp.Or(s.result, &results.Result{}).Source, s.name) },
		func(s subject) string { return path.Base(s.name) },
	}
	releases := []func(subject) string{
		func(s subject) string { return s.runtime.Name + " " + s.runtime.Version },
		func(s subject) string { return s.runtime.Name },
	}
	alone := func(key func(subject) string) bool {
		varies := func(all []subject) bool {
			return slices.ContainsFunc(all, func(s subject) bool { return key(s) != key(all[0]) })
		}
		return !varies(baseline) && !varies(subjects)
	}
	anything := func(subject) string { return "" }
	if alone(names[0]) && !slices.ContainsFunc(subjects, func(s subject) bool { return s.benchmark != nil }) {
		names = append(names, anything)
	}
	if alone(releases[1]) {
		releases = append(releases, anything)
	}
	var keys []func(subject) string
	for _, name := range names {
		for _, runtime := range releases {
			keys = append(keys, func(s subject) string { return fmt.Sprint(s.result == nil, runtime(s), "\n", name(s)) })
		}
	}
	return compare.Pair(baseline, subjects, keys...)
}

// A comparer fills in the changes of one file.
type comparer struct {
	file    *results.File
	options ChangeOptions
	// name is the baseline's, or empty within one run.
	name string

	notes, unmatched []string
	compared, tooFew int
}

func (c *comparer) compare(baseline, subjects []subject) {
	pairs := pairSubjects(baseline, subjects)
	for i, s := range subjects {
		at, paired := pairs[i]
		switch {
		case s.benchmark != nil && paired && s.benchmark.Samples > 0 && baseline[at].benchmark.Samples > 0:
			s.benchmark.Change = c.change(baseline[at], s, benchmarkSeries(baseline[at]), benchmarkSeries(s))
		case s.benchmark != nil:
			s.benchmark.Change, c.unmatched = nil, append(c.unmatched, s.name+" in "+s.runtime.Name)
		case paired:
			c.compareDelays(baseline[at], s)
		default:
			c.compareDelays(subject{result: &results.Result{}}, s)
		}
	}
	c.conclude()
}

func (c *comparer) compareDelays(baseline, s subject) {
	pairs := compare.PairDelays(*baseline.result, *s.result)
	for i, delay := range s.result.Delays {
		at, paired := pairs[i]
		switch {
		case delay.Measured == nil:
		case paired && baseline.result.Delays[at].Measured != nil:
			s.result.Delays[i].Change = c.change(baseline, s, delaySeries(baseline, at), delaySeries(s, i))
		default:
			s.result.Delays[i].Change = nil
			c.unmatched = append(c.unmatched, fmt.Sprintf("%s of %s in %s", delay.Describe(), s.name, s.runtime.Name))
		}
	}
}

func (c *comparer) change(baseline, s subject, theirs, ours compare.Series) *results.Change {
	change := compare.Rule{Threshold: c.options.ThresholdPercent / 100, SameRun: c.name == ""}.Change(theirs, ours)
	change.Against = baseline.runtime.Name + " " + baseline.runtime.Version
	change.Enforced = c.options.Enforced
	c.compared++
	if min(theirs.Trials, ours.Trials) < compare.FewestToCompare {
		c.tooFew++
	}
	if c.name == "" {
		return &change
	}
	change.Against += " in " + c.name
	before, now := baseline.run, s.run
	if before.OS != now.OS || before.Arch != now.Arch || before.CPUs != now.CPUs || before.Machine != now.Machine && before.Machine != "" && now.Machine != "" {
		c.note("%s is from another machine (%s/%s, %d CPUs), so a change may be the machine's.", c.name, before.OS, before.Arch, before.CPUs)
	} else if baseline.runtime == s.runtime && baseline.name == s.name && before.Load == now.Load {
		change.Enforced = true
	}
	if before.Load != now.Load {
		c.note("%s was measured with --load %s, and this with --load %s.", c.name, cmp.Or(before.Load, results.NoLoad), cmp.Or(now.Load, results.NoLoad))
	}
	return &change
}

func (c *comparer) note(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(c.notes, text) {
		c.notes = append(c.notes, text)
	}
}

// conclude says what could not be compared.
func (c *comparer) conclude() {
	const mostNamed = 3
	other := cmp.Or(c.name, "the first runtime")
	if more := len(c.unmatched) - mostNamed; more > 0 {
		c.unmatched = append(c.unmatched[:mostNamed], fmt.Sprintf("%d more", more))
	}
	if len(c.unmatched) > 0 && c.name != "" {
		c.note("Not compared, for want of a match in %s: %s.", other, strings.Join(c.unmatched, ", "))
	}
	if c.compared > 0 {
		c.file.Comparison = &results.Comparison{ThresholdPercent: c.options.ThresholdPercent, Notes: c.notes}
	}
	switch {
	case !c.options.Enforced:
	case c.compared == 0:
		c.file.LeftOut = append(c.file.LeftOut, results.Omission{Text: "no wait has a match in " + other + ", so nothing was compared", Unchecked: true})
	case c.tooFew == c.compared:
		c.file.LeftOut = append(c.file.LeftOut, results.Omission{
			Text: fmt.Sprintf("a comparison with %s needs at least %d trials on each side", other, compare.FewestToCompare), Unchecked: true,
		})
	}
}

func benchmarkSeries(s subject) compare.Series {
	b := s.benchmark
	series := compare.Series{Median: b.MedianMS, MedianRange: b.Median}
	if len(b.TrialsMS) > 0 {
		series = compare.NewSeries(b.TrialsMS)
	}
	series.Blur, series.Noise, series.CPUShare = b.BlurMS, s.run.NoiseMS, s.run.CPUShare
	if b.PredictedMS != nil && b.BlurMS >= programs.TimerBlurMS {
		series.Fixed = *b.PredictedMS
	}
	return series
}

func delaySeries(s subject, index int) compare.Series {
	delay := s.result.Delays[index]
	// The first release kept no value of each trial, but the quartile lies between these two.
	series := compare.Series{
		Trials: s.result.Trials, Least: delay.MinMS, Median: delay.MedianMS, MedianRange: delay.Median, QuartileRange: results.Interval{Low: delay.MinMS, High: delay.MedianMS},
	}
	if len(delay.TrialsMS) > 0 {
		series = compare.NewSeries(delay.TrialsMS)
	}
	series.Fixed, series.Blur, series.Noise, series.CPUShare = delay.AskedMS, programs.TimerBlurMS, s.result.NoiseMS, s.run.CPUShare
	if delay.PredictedMS != nil {
		series.Fixed = max(series.Fixed, *delay.PredictedMS)
	}
	return series
}
