// Package reports shows results: in a terminal, as Markdown, CSV, JSON, JUnit XML and HTML.
package reports

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"

	"evbench/reports/display"
	"evbench/results"
)

// A Format is a way to write results to a stream.
type Format string

// The formats.
const (
	Table    Format = "table"
	Markdown Format = "markdown"
	CSV      Format = "csv"
	JSON     Format = "json"
	JUnit    Format = "junit"
)

// A Style is what the terminal can show. Only Table heeds it.
type Style = display.Style

// Formats lists the names that ParseFormat accepts.
func Formats() []string {
	return []string{string(Table), string(Markdown), string(CSV), string(JSON), string(JUnit)}
}

// ParseFormat returns the format of that name.
func ParseFormat(name string) (Format, error) {
	if !slices.Contains(Formats(), name) {
		return "", unknownFormat(name)
	}
	return Format(name), nil
}

func unknownFormat(name string) error {
	if name == "html" {
		return errors.New("the HTML report is a file: 'evbench run --out DIR' writes DIR/report.html")
	}
	return fmt.Errorf("unknown format %q: the formats are %s", name, display.List(Formats()))
}

// Write shows a file in one format. CSV is the table of orderings, of a hunt's delays, or of benchmarks.
func Write(w io.Writer, format Format, file results.File, style Style) error {
	switch format {
	case Table:
		return buffered(w, file, func(out *bufio.Writer, file results.File) error {
			if file.Hunt != nil {
				return writeHuntTerminal(out, file, style)
			}
			if file.Benchmarks != nil {
				return writeBenchTerminal(out, file, style)
			}
			return writeTerminal(out, file, style)
		})
	case Markdown:
		return buffered(w, file, byCommand(writeMarkdown, writeHuntMarkdown, writeBenchMarkdown))
	case CSV:
		return buffered(w, file, byCommand(writeOrderingsCSV, writeHuntDelaysCSV, writeBenchCSV))
	case JSON:
		return buffered(w, file, writeJSON)
	case JUnit:
		return buffered(w, file, byCommand(writeJUnit, writeHuntJUnit, writeBenchJUnit))
	default:
		return unknownFormat(string(format))
	}
}

// A view writes one report. It may ignore failed writes, which the buffer remembers.
type view func(out *bufio.Writer, file results.File) error

// byCommand shows a hunt and benchmarks, which have no programs, by views of their own.
func byCommand(programs, hunt, bench view) view {
	return func(out *bufio.Writer, file results.File) error {
		if file.Hunt != nil {
			return hunt(out, file)
		}
		if file.Benchmarks != nil {
			return bench(out, file)
		}
		return programs(out, file)
	}
}

func buffered(w io.Writer, file results.File, write view) error {
	out := bufio.NewWriterSize(w, 64<<10)
	if err := write(out, file); err != nil {
		return err
	}
	return out.Flush()
}
