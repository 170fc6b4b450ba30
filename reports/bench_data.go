package reports

import (
	"bufio"
	"strconv"
	"strings"

	"evbench/reports/display"
	"evbench/results"
)

// benchColumns start the CSV file of benchmarks.
const benchColumns = "benchmark,runtime,version,run,load,"

func writeBenchCSV(out *bufio.Writer, file results.File) error {
	names := strings.Split(benchColumns+"samples,batch,predicted_ms,median_ms,median_low_ms,median_high_ms,p99_ms,per_second,drift_ms,"+changeColumns, ",")
	rows := [][]string{names}
	for _, b := range file.Benchmarks {
		cells := record{
			"benchmark": textCell(b.Name), "runtime": textCell(b.Runtime.Name), "version": textCell(b.Runtime.Version),
			"run": strconv.Itoa(max(b.Run, 1)), "load": textCell(string(b.Load)), "samples": strconv.Itoa(b.Samples),
		}
		if b.Samples > 0 {
			cells["batch"], cells["p99_ms"], cells["per_second"] = strconv.Itoa(b.Batch), exactCell(b.P99MS), exactCell(b.PerSecond)
			cells["median_ms"], cells["median_low_ms"], cells["median_high_ms"] = exactCell(b.MedianMS), exactCell(b.Median.Low), exactCell(b.Median.High)
		}
		if b.PredictedMS != nil {
			cells["predicted_ms"] = exactCell(*b.PredictedMS)
		}
		if b.DriftMS != nil {
			cells["drift_ms"] = exactCell(*b.DriftMS)
		}
		addChangeCells(cells, b.Change)
		row := make([]string, len(names))
		for i, name := range names {
			row[i] = cells[name]
		}
		rows = append(rows, row)
	}
	return writeRows(out, rows)
}

// writeBenchJUnit gives a suite for each runtime and a case for each benchmark, which fails on a slowdown.
func writeBenchJUnit(out *bufio.Writer, file results.File) error {
	report := junitReport{junitCounts: junitCounts{Name: "evbench"}}
	t := benchTableOf(file, majorLabel)
	for _, column := range t.columns {
		for _, name := range t.names {
			b, measured := column.figures[name]
			if !measured {
				continue
			}
			test := junitCase{Name: display.Visible(name), Claims: benchCell(b).String()}
			if b.Change.Status() == results.Failed {
				test.Failure = &junitProblem{Message: slowdownRemark(name, b.Change).line().String(), Type: string(results.Slower)}
			}
			report.add(column.label, test)
		}
	}
	report.addOmissions(file)
	return report.write(out)
}
