package reports

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"testing"

	"evbench/results"
	"evbench/timeline"
)

func manyPrograms(count int) results.File {
	var file results.File
	for i := range count {
		result := raceResult()
		result.Program = fmt.Sprintf("program-%d.js", i)
		file.Results = append(file.Results, result, inChrome(result))
	}
	return file
}

func manyLines(count int) results.File {
	result := raceResult()
	for i := range result.Orderings {
		ordering := &result.Orderings[i]
		ordering.Lines = slices.Concat(numbered(count), ordering.Lines)
		script := &ordering.Trace.Steps[0]
		for at, line := range ordering.Lines[:count] {
			ordering.Variable = append(ordering.Variable, results.Span{Line: at, From: len("line "), To: len(line) - 1})
			script.Prints = append(script.Prints, prints(line, results.Frame{Place: timeline.Place{Line: 3}})...)
		}
	}
	return fileOf(result, inChrome(result))
}

func BenchmarkReports(b *testing.B) {
	table := entry{"table", func(out *bufio.Writer, file results.File) error { return writeTerminal(out, file, Style{Color: true}) }}
	sizes := []struct {
		unit   string
		make   func(int) results.File
		counts []int
	}{{"programs", manyPrograms, []int{1, 100, 1000}}, {"lines", manyLines, []int{10_000, 100_000}}}
	for _, report := range append(reportFiles(), table) {
		for _, size := range sizes {
			for _, count := range size.counts {
				b.Run(fmt.Sprintf("%s/%s=%d", report.name, size.unit, count), func(b *testing.B) {
					file := size.make(count)
					b.ReportAllocs()
					for b.Loop() {
						if err := buffered(io.Discard, file, report.write); err != nil {
							b.Fatal(err)
						}
					}
				})
			}
		}
	}
}
