package reports

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"evbench/reports/display"
	"evbench/results"
	"evbench/timeline"
)

const (
	resultColumns   = "program,model,runtime,version,run,"
	orderingColumns = "verdict,complete,ordering,exit,predicted,explained,stall_ms," +
		"trials,observed,share_low,share_high,stress_trials,stressed,steered,confirmed,lines,reason,claims,crash,stderr_lines,guaranteed,margin_ms,assumes"
	delayColumns = "line,asked_ms,predicted_ms,samples,other_samples,early," +
		"min_ms,median_ms,median_low_ms,median_high_ms,p95_ms,max_ms,residual_low_ms,residual_high_ms,verdict,file,loop_ms,code_ahead_ms,left_ms,kind,printed," + changeColumns + ",firings"
)

// A record holds cells by column. Those it lacks stay empty.
type record map[string]string

func writeOrderingsCSV(out *bufio.Writer, file results.File) error {
	return writeCSV(out, file, orderingColumns, orderingRecords)
}

func writeDelaysCSV(out *bufio.Writer, file results.File) error {
	return writeCSV(out, file, delayColumns, delayRecords)
}

func writeCSV(out *bufio.Writer, file results.File, columns string, records func(results.Result) ([]record, error)) error {
	rows := [][]string{strings.Split(resultColumns+columns, ",")}
	names := strings.Split(columns, ",")
	for _, result := range file.Results {
		list, err := records(result)
		if err != nil {
			return err
		}
		identity := identityCells(file, result)
		for _, cells := range list {
			row := slices.Clone(identity)
			for _, name := range names {
				row = append(row, cells[name])
			}
			rows = append(rows, row)
		}
	}
	return writeRows(out, rows)
}

func writeRows(out *bufio.Writer, rows [][]string) error {
	// Excel reads a file in the system's old code page unless it starts with a byte order mark.
	// ASCII is the same in all of them, and is easier for scripts without the mark.
	if slices.ContainsFunc(rows, func(row []string) bool { return slices.ContainsFunc(row, beyondASCII) }) {
		_, _ = out.WriteRune('\uFEFF')
	}
	return csv.NewWriter(out).WriteAll(rows)
}

func beyondASCII(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf })
}

func identityCells(file results.File, result results.Result) []string {
	cells := []string{textCell(result.Program), textCell(result.Model), "", "", ""}
	if result.Runtime != nil {
		cells[2], cells[3] = textCell(result.Runtime.Name), textCell(result.Runtime.Version)
	}
	if number := file.RunNumber(result); number > 0 {
		cells[4] = strconv.Itoa(number)
	}
	return cells
}

// orderingRecords gives a result with no ordering one record, so that it is not lost.
func orderingRecords(result results.Result) ([]record, error) {
	records := make([]record, max(len(result.Orderings), 1))
	verdict, reason := string(result.Verdict), result.Reason
	if result.Error != "" {
		verdict, reason = "error", result.Error
	}
	claims := string(worstStanding(result.Claims))
	for i := range records {
		records[i] = record{"verdict": verdict, "complete": strconv.FormatBool(result.Complete), "reason": textCell(reason), "claims": claims}
		records[i]["guaranteed"], records[i]["margin_ms"] = firmness(result.Claims)
	}
	for _, claim := range result.Claims {
		if (side{Result: result}).isCrash(claim) {
			records[claim.Ordering-1]["crash"] = textCell(claim.Detail)
		}
	}
	for i, ordering := range result.Orderings {
		// As a JSON array, the lines are exact, fit one row and cannot start a formula.
		lines, err := marshal(append([]string{}, ordering.Rewrite(display.Figure)...))
		if err != nil {
			return nil, err
		}
		cells := records[i]
		cells["lines"] = string(lines)
		if len(ordering.StderrLines) > 0 {
			stderr, err := marshal(results.Ordering{Lines: ordering.StderrLines, Variable: ordering.StderrVariable}.Rewrite(display.Figure))
			if err != nil {
				return nil, err
			}
			cells["stderr_lines"] = string(stderr)
		}
		cells["ordering"], cells["exit"] = strconv.Itoa(i+1), strconv.Itoa(ordering.Exit)
		cells["predicted"], cells["explained"] = strconv.FormatBool(ordering.Predicted), strconv.FormatBool(ordering.Explained)
		if ordering.Predicted || ordering.Explained {
			cells["stall_ms"] = numberCell(ordering.StallMS)
		}
		cells["assumes"] = textCell(ordering.Assumes.String())
		if seen := ordering.Sightings; seen != nil {
			cells["trials"], cells["observed"] = strconv.Itoa(result.Trials), strconv.Itoa(seen.Observed)
			cells["share_low"], cells["share_high"] = numberCell(seen.Share.Low), numberCell(seen.Share.High)
			cells["stress_trials"], cells["stressed"] = strconv.Itoa(result.StressTrials), strconv.Itoa(seen.Stressed)
			cells["steered"], cells["confirmed"] = strconv.Itoa(seen.Steered), strconv.FormatBool(seen.Confirmed)
		}
	}
	return records, nil
}

// firmness says whether every claim is guaranteed, and gives the least of their margins. Both are empty unless all hold.
func firmness(claims []results.Claim) (guaranteed, margin string) {
	if worstStanding(claims) != results.Holds {
		return "", ""
	}
	all := true
	var margins []float64
	for _, claim := range claims {
		all = all && claim.Guaranteed
		if claim.MarginMS != nil {
			margins = append(margins, *claim.MarginMS)
		}
	}
	if len(margins) > 0 {
		margin = numberCell(slices.Min(margins))
	}
	return strconv.FormatBool(all), margin
}

// worstStanding is empty when nothing was claimed.
func worstStanding(claims []results.Claim) results.Standing {
	if len(claims) == 0 {
		return ""
	}
	return slices.MaxFunc(claims, func(a, b results.Claim) int {
		return a.Standing.Status().Severity() - b.Standing.Status().Severity()
	}).Standing
}

func delayRecords(result results.Result) ([]record, error) {
	records := make([]record, len(result.Delays))
	for i, delay := range result.Delays {
		cells := record{"file": textCell(delay.File), "line": strconv.Itoa(delay.Line), "asked_ms": numberCell(delay.AskedMS)}
		records[i] = cells
		cells["kind"], cells["printed"] = textCell(string(cmp.Or(delay.Kind, timeline.Timer))), textCell(delay.Printed)
		cells["firings"] = delay.Firings.String()
		addChangeCells(cells, delay.Change)
		if delay.PredictedMS != nil {
			cells["predicted_ms"] = numberCell(*delay.PredictedMS)
		}
		if delay.Measured == nil {
			continue
		}
		cells["samples"], cells["other_samples"] = strconv.Itoa(delay.Samples), strconv.Itoa(delay.OtherSamples)
		cells["early"], cells["verdict"] = strconv.Itoa(delay.Early), string(delay.Verdict)
		cells["min_ms"], cells["median_ms"] = numberCell(delay.MinMS), numberCell(delay.MedianMS)
		cells["median_low_ms"], cells["median_high_ms"] = numberCell(delay.Median.Low), numberCell(delay.Median.High)
		cells["p95_ms"], cells["max_ms"] = numberCell(delay.P95MS), numberCell(delay.MaxMS)
		if parts := delay.Parts; parts != nil {
			cells["loop_ms"], cells["code_ahead_ms"], cells["left_ms"] = numberCell(parts.LoopMS), numberCell(parts.CodeAheadMS), numberCell(parts.LeftMS)
		}
		if delay.Residual != nil {
			cells["residual_low_ms"], cells["residual_high_ms"] = numberCell(delay.Residual.Low), numberCell(delay.Residual.High)
		}
	}
	return records, nil
}

// textCell starts with an apostrophe what a spreadsheet would take for a formula.
func textCell(text string) string {
	text = display.Visible(text)
	if first, _ := utf8.DecodeRuneInString(strings.TrimSpace(text)); strings.ContainsRune("=+-@＝＋－＠", first) {
		return "'" + text
	}
	return text
}

func numberCell(value float64) string {
	return strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(value, 'f', 6, 64), "0"), ".")
}
