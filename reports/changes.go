package reports

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"evbench/reports/display"
	"evbench/results"
)

// changeColumns are those of a change in a CSV file.
const changeColumns = "baseline_ms,change_ratio,change_low,change_high,change,against"

func addChangeCells(cells record, change *results.Change) {
	if change != nil {
		cells["baseline_ms"], cells["change_ratio"] = exactCell(change.BaselineMS), exactCell(change.Ratio)
		cells["change_low"], cells["change_high"] = exactCell(change.Low), exactCell(change.High)
		cells["change"], cells["against"] = string(change.Verdict), textCell(change.Against)
	}
}

// exactCell is for figures that can be far below a microsecond.
func exactCell(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }

// changeText is empty for no change.
func changeText(change *results.Change) display.Text {
	if change == nil {
		return nil
	}
	verdict := map[results.Trend]display.Tone{results.Slower: display.Accent, results.Faster: display.Good, results.Unsure: display.Doubt}[change.Verdict].Say(string(change.Verdict))
	if change.Status() == results.Failed {
		verdict = display.Bad.Say("SLOWER")
	}
	return display.Text{verdict, display.Plain.Say("×" + digits(change.Ratio)), display.Faint.Say("(" + digits(change.Low) + "–" + digits(change.High) + ")")}
}

func slowdownRemark(what string, change *results.Change) remark {
	sentence := fmt.Sprintf("%s takes %s, against %s with %s: %s times as long (%s to %s)",
		what, waitText(change.Ratio*change.BaselineMS), waitText(change.BaselineMS), change.Against, digits(change.Ratio), digits(change.Low), digits(change.High))
	if change.Low <= 1 {
		sentence += ". Noise blurs these medians, but the quickest trials of each side show the slowdown"
	}
	return remarkOf(display.Bad, "Slower", sentence)
}

func (s side) slowdowns() (remarks []remark) {
	for _, delay := range s.Delays {
		if delay.Change.Status() == results.Failed {
			remarks = append(remarks, slowdownRemark(delay.Describe(), delay.Change))
		}
	}
	return remarks
}

// comparisonRemarks tallies a file's changes, and gives the caveats.
func comparisonRemarks(file results.File) []remark {
	if file.Comparison == nil {
		return nil
	}
	counts, total := map[results.Trend]int{}, 0
	var others, tally []string
	count := func(change *results.Change) {
		if change == nil {
			return
		}
		counts[change.Verdict]++
		total++
		if !slices.Contains(others, change.Against) {
			others = append(others, change.Against)
		}
	}
	for _, benchmark := range file.Benchmarks {
		count(benchmark.Change)
	}
	for _, result := range file.Results {
		for _, delay := range result.Delays {
			count(delay.Change)
		}
	}
	for _, trend := range []results.Trend{results.Slower, results.Faster, results.Same, results.Unsure} {
		if counts[trend] > 0 {
			tally = append(tally, display.Integer(counts[trend])+" "+string(trend))
		}
	}
	remarks := []remark{remarkOf(display.Plain, "Compared", fmt.Sprintf("%s against %s, with a threshold of %g%%: %s.",
		display.Count(total, "wait"), display.List(others), file.Comparison.ThresholdPercent, display.List(tally)))}
	for _, note := range file.Comparison.Notes {
		remarks = append(remarks, remarkOf(display.Doubt, "Baseline", note))
	}
	return remarks
}

// digits gives three significant digits, and never an exponent.
func digits(value float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', 3, 64), 64) // it reads its own output
	return exactCell(rounded)
}

// waitText gives milliseconds in the unit that suits them.
func waitText(ms float64) string {
	switch size := math.Abs(ms); {
	case size == 0:
		return "0"
	case size < 0.9995e-3:
		return digits(ms*1e6) + " ns"
	case size < 0.9995:
		return digits(ms*1e3) + " µs"
	}
	return digits(ms) + " ms"
}
