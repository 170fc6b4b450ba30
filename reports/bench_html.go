package reports

import (
	"bufio"
	"math"

	"evbench/reports/display"
	"evbench/results"
)

// A benchChart puts every wait on one logarithmic axis. Places on it are in percent.
type benchChart struct {
	Ticks    []benchTick
	Runtimes []benchKeyEntry
	Rows     []benchRow
}

type benchTick struct {
	At    float64
	Label string
}

type benchKeyEntry struct {
	Label  string
	Colour int
}

type benchRow struct {
	Name string
	Bars []benchBar
}

type benchBar struct {
	benchKeyEntry
	Low, Median, High, P99 float64
	// Model is 0 where the model predicts no wait.
	Model        float64
	Wait, Detail string
}

// benchColours is how many page/bench.css has.
const benchColours = 6

func (t benchTable) chart() (chart benchChart) {
	const shortestMS = 1e-6
	decade := func(ms float64) float64 { return math.Log10(max(ms, shortestMS)) }
	from, to := 0.0, 1.0
	for i, column := range t.columns {
		chart.Runtimes = append(chart.Runtimes, benchKeyEntry{display.Visible(column.label), i % benchColours})
		for _, b := range column.figures {
			if b.Samples > 0 {
				from, to = min(from, math.Floor(decade(b.Median.Low))), max(to, decade(b.P99MS))
			}
		}
	}
	// The last tenth leaves room for a label.
	at := func(ms float64) float64 { return math.Round(20+880*(decade(ms)-from)/(to-from)) / 10 }
	for power := from; power <= to; power++ {
		chart.Ticks = append(chart.Ticks, benchTick{at(math.Pow(10, power)), waitText(math.Pow(10, power))})
	}
	for _, name := range t.names {
		row := benchRow{Name: display.Visible(name)}
		for i, column := range t.columns {
			b := column.figures[name]
			if b.Samples == 0 {
				continue
			}
			bar := benchBar{chart.Runtimes[i], at(b.Median.Low), at(b.MedianMS), at(b.Median.High), at(max(b.P99MS, b.Median.High)), 0, waitText(b.MedianMS), benchCell(b).String()}
			if b.PredictedMS != nil && *b.PredictedMS > 0 {
				bar.Model = at(*b.PredictedMS)
			}
			row.Bars = append(row.Bars, bar)
		}
		chart.Rows = append(chart.Rows, row)
	}
	return chart
}

func writeBenchHTML(out *bufio.Writer, file results.File) error {
	t := benchTableOf(file, runtimeLabel)
	return writeStaticHTML(out, "bench", nil, struct {
		Badge          display.Piece
		Headline       display.Text
		Remarks, Terms []display.Text
		Chart          benchChart
		Table          display.Table
	}{
		badge(file.Status()), t.headline(file), lines(t.remarks(file)), lines(append(benchKey(), benchEnvironment(file)...)), t.chart(), t.table(),
	})
}
