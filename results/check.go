package results

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"unicode/utf8"
)

// A flaw is content that contradicts itself, with the JSON path that leads to it.
type flaw struct {
	path    []string
	message string
}

// require returns a flaw in field unless ok.
func require(ok bool, field, message string) *flaw {
	if ok {
		return nil
	}
	return &flaw{[]string{field}, message}
}

// each returns the first flaw in the list under field.
func each[T any](field string, list []T, check func(index int, item T) *flaw) *flaw {
	for index, item := range list {
		if found := check(index, item); found != nil {
			found.path = append([]string{field, strconv.Itoa(index)}, found.path...)
			return found
		}
	}
	return nil
}

func (f File) check() *flaw {
	benchmarks := each("benchmarks", f.Benchmarks, func(_ int, benchmark Benchmark) *flaw { return benchmark.check(len(f.Runs)) })
	if found := cmp.Or(f.Hunt.check(), benchmarks); found != nil {
		return found
	}
	return each("results", f.Results, func(_ int, result Result) *flaw {
		return cmp.Or(
			require(0 <= result.Run && result.Run <= len(f.Runs), "run", "there is no such run"),
			result.check(),
		)
	})
}

func (r Result) check() *flaw {
	return cmp.Or(
		require(r.Program != "", "program", "a result names no program"),
		r.Verdict.check(),
		require(r.Verdict != "" || r.Runtime == nil || r.Error != "", "verdict", "a run has no verdict"),
		require(r.Trials >= 0 && r.StressTrials >= 0, "trials", "a count of trials is negative"),
		each("orderings", r.Orderings, func(_ int, ordering Ordering) *flaw { return ordering.check(r.Trials) }),
		each("races", r.Races, func(_ int, race CallbackRace) *flaw {
			return require(r.hasStep(race.First, race.FirstStep) && r.hasStep(race.Second, race.SecondStep), "first", "a race names a step that no trace has")
		}),
		each("delays", r.Delays, func(_ int, delay Delay) *flaw { return delay.check() }),
		each("claims", r.Claims, func(_ int, claim Claim) *flaw { return claim.check(len(r.Orderings)) }),
	)
}

func (r Result) hasStep(ordering, step int) bool {
	if ordering < 1 || ordering > len(r.Orderings) || r.Orderings[ordering-1].Trace == nil {
		return false
	}
	trace := r.Orderings[ordering-1].Trace
	return 0 < step && step <= cmp.Or(trace.AbridgedAfter, len(trace.Steps))
}

func (v Verdict) check() *flaw {
	known := slices.Contains([]Verdict{"", Agrees, Disagrees, Inconclusive, Unmodelled, Differs}, v)
	return require(known, "verdict", fmt.Sprintf("unknown verdict %q", v))
}

func (o Ordering) check(trials int) *flaw {
	if found := cmp.Or(o.checkSpans(), Ordering{Lines: o.StderrLines, Variable: o.StderrVariable}.checkSpans()); found != nil {
		return found
	}
	if o.Sightings != nil && (o.Observed < 0 || o.Observed > trials) {
		return require(false, "observed", fmt.Sprintf("an ordering was observed %d times in %d trials", o.Observed, trials))
	}
	if o.Trace == nil {
		return nil
	}
	found := each("steps", o.Trace.Steps, func(index int, step Step) *flaw {
		return require(0 <= step.ScheduledBy && step.ScheduledBy <= index+1, "scheduled_by", "a step is scheduled by a later one")
	})
	found = cmp.Or(found, require(0 <= o.Trace.AbridgedAfter && o.Trace.AbridgedAfter <= len(o.Trace.Steps), "abridged_after", "the trace has no such step"))
	if found != nil {
		found.path = append([]string{"trace"}, found.path...)
	}
	return found
}

func (o Ordering) checkSpans() *flaw {
	found := each("variable", o.Variable, func(_ int, span Span) *flaw {
		if span.Line < 0 || span.Line >= len(o.Lines) {
			return require(false, "line", "a variable part is on a line that the ordering lacks")
		}
		line := o.Lines[span.Line]
		fits := span.From <= span.To && isBoundary(line, span.From) && isBoundary(line, span.To)
		return require(fits, "to", "a variable part does not fit its line")
	})
	if found != nil {
		return found
	}
	spans := o.sortedSpans()
	for i := 1; i < len(spans); i++ {
		if spans[i].Line == spans[i-1].Line && spans[i].From < spans[i-1].To {
			return require(false, "variable", "two variable parts overlap")
		}
	}
	return nil
}

func isBoundary(line string, at int) bool {
	return at == len(line) || 0 <= at && at < len(line) && utf8.RuneStart(line[at])
}

func (d Delay) check() *flaw {
	if d.Measured == nil {
		return nil
	}
	negative := slices.ContainsFunc(d.Histogram.Counts, func(count int) bool { return count < 0 })
	return cmp.Or(
		d.Verdict.check(),
		d.Change.check(),
		require(d.Samples >= 0 && d.OtherSamples >= 0, "samples", "a count of samples is negative"),
		require(!negative && d.Histogram.WidthMS >= 0, "histogram", "a histogram has a negative count or width"),
	)
}

func (c Claim) check(orderings int) *flaw {
	known := slices.Contains([]Standing{Holds, Broken, Unproven}, c.Standing)
	return cmp.Or(
		require(known, "standing", fmt.Sprintf("unknown standing %q", c.Standing)),
		require(0 <= c.Ordering && c.Ordering <= orderings, "ordering", "a claim's counter-example is not among the orderings"),
		require(0 <= c.Nearest && c.Nearest <= orderings, "nearest", "a claim's nearest ordering is not among the orderings"),
	)
}
