package compare

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"evbench/lines"
	"evbench/results"
)

// printings holds what an ordering's trials printed, for the medians of its measurements.
type printings struct {
	trials [][]string
	bytes  int
}

// add keeps the first trial of any mode, and further ones only if they ran undisturbed.
func (p *printings) add(real []string, mode Mode) {
	const trialsKept, bytesKept = 1000, 8 << 20
	if len(p.trials) > 0 && (mode != Default || len(p.trials) == trialsKept || p.bytes > bytesKept) {
		return
	}
	p.trials = append(p.trials, real)
	for _, line := range real {
		p.bytes += len(line)
	}
}

// describe gives an output as its first trial printed it, with the figures of all of them.
func (p *printings) describe(output lines.Output, fromModel bool) (shown []string, spans []results.Span) {
	shown = output.Lines
	if len(p.trials) > 0 && (len(output.Variable) > 0 || output.Inexact) {
		shown = slices.Clone(shown)
		for i, line := range p.trials[0][:min(len(shown), len(p.trials[0]))] {
			if _, same := output.Match(i, line); same {
				shown[i] = line
			}
		}
	}
	for _, i := range slices.Sorted(maps.Keys(output.Variable)) {
		parts, same := output.Match(i, shown[i])
		if !same {
			parts = output.Variable[i]
		}
		values := p.values(output, i)
		for k, part := range parts {
			span := results.Span{Line: i, From: part.From, To: part.To, Kind: part.Kind, Local: part.Local}
			_, unit, _ := part.Number(shown[i])
			if part.Kind == lines.Duration {
				span.UnitMS = unit
				if value, modelUnit, ok := output.Variable[i][k].Number(output.Lines[i]); ok && fromModel {
					span.Predicted = new(value * modelUnit / unit)
				}
			}
			if len(values[k]) > 0 {
				span.Median, span.Min = new(median(values[k])/unit), new(slices.Min(values[k])/unit)
			}
			spans = append(spans, span)
		}
	}
	return shown, spans
}

// values gives the real numbers in each part of a line, with durations in milliseconds.
func (p *printings) values(output lines.Output, index int) [][]float64 {
	values := make([][]float64, len(output.Variable[index]))
	for _, real := range p.trials {
		if index >= len(real) {
			continue
		}
		parts, same := output.Match(index, real[index])
		for k := 0; same && k < len(parts); k++ {
			if value, unit, ok := parts[k].Number(real[index]); ok {
				values[k] = append(values[k], value*unit)
			}
		}
	}
	return values
}

// Two durations are near when they differ by no more than a cold start costs, plus
// a share of the longer that lets a writer round and a machine be a little slower.
const nearMS, nearShare = 10, 0.15

// A figure is one duration, in milliseconds. Load only ever adds time, so the
// true one lies between the least and the median that the trials printed.
type figure struct {
	low, high float64
	// model is the model's, if it has one.
	model *float64
	// noise is how late load may have made even the least.
	noise float64
}

func stated(ms float64) figure { return figure{low: ms, high: ms, model: &ms} }

func near(shorter, longer float64) bool {
	return longer-shorter <= nearMS+nearShare*max(math.Abs(shorter), math.Abs(longer))
}

// against says whether two figures are of the same duration. Where only
// load could have parted them, the model's figures have the last word.
func (f figure) against(other figure) results.Standing {
	if f.high > other.high {
		f, other = other, f
	}
	switch {
	case near(f.high, other.low):
		return results.Holds
	case !near(f.high, other.low-other.noise):
		return results.Broken
	case f.model == nil || other.model == nil:
		return results.Unproven
	case near(min(*f.model, *other.model), max(*f.model, *other.model)):
		return results.Holds
	}
	return results.Broken
}

func (f figure) String() string { return fmt.Sprintf("%.4g ms", f.high) }

// A transcript is one stream of an ordering, ready to be held against another runtime's or an article's.
type transcript struct {
	lines.Output
	// figures holds the durations by their line and first byte.
	figures map[[2]int]figure
}

// transcriptOf reads an ordering's stdout. Where the model has no schedule, a measurement is whatever looks like one.
func transcriptOf(o results.Ordering, noiseMS float64) transcript {
	t := transcript{o.Output(), map[[2]int]figure{}}
	modelled := o.Predicted || o.Explained
	for i, line := range t.Lines {
		if !modelled {
			t.Variable[i] = lines.Merge(t.Variable[i], lines.Times(line))
		}
		for _, part := range t.Variable[i] {
			if value, unit, ok := part.Number(line); ok && part.Kind == lines.Duration {
				t.figures[[2]int{i, part.From}] = figure{low: value * unit, high: value * unit, noise: noiseFactor * noiseMS}
			}
		}
	}
	for _, span := range o.Variable {
		f, isDuration := t.figures[[2]int{span.Line, span.From}]
		if span.Median != nil && span.Min != nil {
			f.low, f.high = *span.Min*span.UnitMS, *span.Median*span.UnitMS
		}
		if span.Predicted != nil {
			f.model = new(*span.Predicted * span.UnitMS)
		}
		if isDuration {
			t.figures[[2]int{span.Line, span.From}] = f
		}
	}
	return t
}

// A likeness is how two transcripts with the same text compare in their durations.
type likeness struct {
	standing results.Standing
	// ours and theirs are the first pair of figures with that standing.
	ours, theirs figure
}

// compare reports whether another transcript has this one's text, and how near its durations are.
// A count or a value that only a trial can give is compared where exact is set.
func (t transcript) compare(other transcript, exact bool) (result likeness, same bool) {
	result.standing = results.Holds
	if len(t.Lines) != len(other.Lines) {
		return result, false
	}
	for i, line := range other.Lines {
		parts, same := t.Match(i, line)
		if !same {
			return result, false
		}
		for k, part := range parts {
			own := t.Variable[i][k]
			if (own.Kind == lines.Count || exact && own.Kind == lines.Turns) && own.In(t.Lines[i]) != part.In(line) {
				return result, false
			}
			ours, isDuration := t.figures[[2]int{i, own.From}]
			theirs, known := other.figures[[2]int{i, part.From}]
			value, unit, isNumber := part.Number(line)
			if !isDuration || !isNumber {
				continue
			}
			if !known {
				theirs = stated(value * unit)
			}
			if standing := ours.against(theirs); standing.Status().Severity() > result.standing.Status().Severity() {
				result = likeness{standing, ours, theirs}
			}
		}
	}
	return result, !isPermutation(t.Lines, other.Lines)
}
