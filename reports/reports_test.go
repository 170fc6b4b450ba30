package reports

import (
	"encoding/csv"
	"encoding/xml"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/clipperhouse/displaywidth"

	"evbench/results"
	"evbench/timeline"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func golden(t *testing.T, name, got string) {
	t.Helper()
	path := filepath.Join("testdata", name)
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if got != strings.ReplaceAll(string(want), "\r\n", "\n") {
		t.Errorf("%s differs (go test ./reports -update rewrites it); got:\n%s", path, got)
	}
}

func wantAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

func TestGoldenFiles(t *testing.T) {
	golden(t, "table.txt", render(t, Table, sample(), Style{}))
	golden(t, "table-80.txt", render(t, Table, sample(), Style{Width: 80}))
	dir := saved(t, sample())
	for _, name := range []string{"report.md", "orderings.csv", "delays.csv", "junit.xml"} {
		golden(t, name, readFile(t, dir, name))
	}
}

func TestParseFormat(t *testing.T) {
	for _, name := range Formats() {
		format, err := ParseFormat(name)
		if err != nil || render(t, format, results.File{}, Style{}) == "" {
			t.Errorf("%s: no report of an empty file; error %v", name, err)
		}
	}
	if _, err := ParseFormat("yaml"); err == nil || !strings.Contains(err.Error(), "table, markdown, csv, json and junit") {
		t.Errorf("got %v, want an error that lists the formats", err)
	}
}

type fullDisk struct{}

var errFull = errors.New("no space left")

func (fullDisk) Write([]byte) (int, error) { return 0, errFull }

func TestAFailedWriteIsAnError(t *testing.T) {
	for _, name := range Formats() {
		if err := Write(fullDisk{}, Format(name), sample(), Style{}); !errors.Is(err, errFull) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestJSONHasArraysAndPlainHTML(t *testing.T) {
	text := render(t, JSON, fileOf(results.Result{Program: "<a>&"}, results.Result{Orderings: []results.Ordering{{}}}), Style{})
	wantAll(t, text, `"<a>&"`, `"orderings": []`, `"delays": []`, `"lines": []`)
	wantAll(t, render(t, JSON, results.File{}, Style{}), `"schema": 1`, `"results": []`)
	if strings.Contains(text, "null") {
		t.Errorf("null in:\n%s", text)
	}
}

func TestAPredictionClaimsNoRun(t *testing.T) {
	text := render(t, Table, fileOf(results.Result{
		Program: "a.js", Model: "node@20", Complete: true,
		Orderings: []results.Ordering{{Lines: []string{"a"}, Predicted: true}},
		Delays:    []results.Delay{{Place: timeline.Place{Line: 2}, AskedMS: 100, PredictedMS: new(105.0)}},
	}), Style{})
	wantAll(t, text, "node@20: 1 ordering", "105", "nothing was run")
	for _, word := range []string{"seen", "agrees", "Median"} {
		if strings.Contains(text, word) {
			t.Errorf("%q in:\n%s", word, text)
		}
	}
}

func TestTableFitsTheTerminal(t *testing.T) {
	for _, width := range []int{80, 100, 132} {
		for line := range strings.Lines(render(t, Table, sample(), Style{Width: width})) {
			if displaywidth.String(line) > width {
				t.Errorf("wider than %d: %s", width, line)
			}
		}
	}
}

func TestColourChangesNothingElse(t *testing.T) {
	coloured := render(t, Table, sample(), Style{Color: true})
	wantAll(t, coloured, "\x1b[1;31mDISAGREES\x1b[0m")
	if got, want := colour.ReplaceAllString(coloured, ""), render(t, Table, sample(), Style{}); got != want {
		t.Errorf("without its colours, the table is:\n%s", got)
	}
}

func TestChineseLinesUp(t *testing.T) {
	result := results.Result{Program: "a.js", Orderings: []results.Ordering{
		{Lines: []string{"宏任务", "微任务"}, Predicted: true}, {Lines: []string{"plain"}, Predicted: true},
	}}
	for _, format := range []Format{Table, Markdown} {
		var columns []int
		for line := range strings.Lines(render(t, format, fileOf(result), Style{})) {
			if before, _, ok := strings.Cut(line, " predicted"); ok {
				columns = append(columns, displaywidth.String(before))
			}
		}
		if len(columns) != 2 || columns[0] != columns[1] {
			t.Errorf("%s: the next column starts at %v", format, columns)
		}
	}
}

func numbered(count int) []string {
	lines := make([]string, count)
	for i := range lines {
		lines[i] = fmt.Sprintf("line %d;", i)
	}
	return lines
}

func TestLongOutputsShowWhereTheyDiffer(t *testing.T) {
	a, b := numbered(5000), numbered(5000)
	a[2500], b[2500] = strings.Repeat("x", 900)+"left", strings.Repeat("x", 900)+"right"
	file := fileOf(results.Result{Program: "a.js", Orderings: []results.Ordering{{Lines: a, Predicted: true}, {Lines: b, Predicted: true}}})
	for _, format := range []Format{Table, Markdown} {
		text := render(t, format, file, Style{})
		wantAll(t, text, "line 0;", "line 2499;", "left", "right", "line 4999;", "(2,496 more lines)")
		if len(text) > 4000 {
			t.Errorf("%s: %d bytes", format, len(text))
		}
	}
	wantAll(t, render(t, CSV, file, Style{}), "line 1234;")
}

func TestAHugeSetKeepsWhatFailed(t *testing.T) {
	result := inNode(results.Result{Program: "a.js", Verdict: results.Disagrees, Claims: []results.Claim{{Standing: results.Broken, Ordering: 401}}})
	for i, line := range numbered(500) {
		result.Orderings = append(result.Orderings, results.Ordering{Lines: []string{line}, Predicted: i != 300, Sightings: seen(0, 0, 1)})
	}
	wantAll(t, render(t, Table, fileOf(result), Style{}), "line 0;", "line 300;", "line 400;", "476 more orderings")
	rows, err := csv.NewReader(strings.NewReader(render(t, CSV, fileOf(result), Style{}))).ReadAll()
	if err != nil || len(rows) != 501 {
		t.Errorf("the CSV has %d rows; error %v", len(rows), err)
	}
}

func TestAClaimThatHoldsSaysHowFarOnce(t *testing.T) {
	result := raceResult()
	result.Orderings[1].StallMS, result.Orderings[1].Sightings = 9, seen(0, 0, 0.06)
	result.Claims = []results.Claim{{Text: "a claim", Standing: results.Holds, Detail: "unless stalled for 9 ms", Ordering: 2}}
	wantAll(t, render(t, Table, fileOf(result), Style{}), "a claim – unless stalled for 9 ms; that would give ordering 2\n")
}

func TestAMatrixIsSetSideBySide(t *testing.T) {
	on := func(os, name, source string, lines ...string) results.File {
		file := fileOf(inNode(results.Result{Program: name, Source: source, Verdict: results.Agrees, Orderings: always(lines...)}))
		file.Runs = []results.Run{{OS: os, Arch: "amd64"}}
		return file
	}
	programs := programsOf(results.Merge(
		on("linux", "same.js", "0", "a"), on("linux", "same.js", "another program", "a"),
		on("linux", "t/a.js", "1\n", "a", "b"), on("windows", `t\a.js`, "1\r\n", "b", "a"),
	))
	if len(programs) != 3 || !programs[0].differs || len(programs[0].rows) != 2 {
		t.Fatalf("got %d programs, the first being %+v", len(programs), programs[0])
	}
	if label := programs[0].sides[1].label; label != "node 20.20.2 windows/amd64" {
		t.Errorf("label %q", label)
	}
}

func TestJUnitIsGreenOnlyWhenTheRunPasses(t *testing.T) {
	files := []results.File{{Partial: "interrupted"}, {Skipped: []string{"bun"}}}
	for _, result := range sample().Results {
		files = append(files, fileOf(result))
	}
	for _, file := range files {
		var report junitReport
		text := render(t, JUnit, file, Style{})
		if err := xml.Unmarshal([]byte(text), &report); err != nil {
			t.Fatal(err)
		}
		if green := report.Failures+report.Errors == 0; green != (file.Status() == results.Passed) || report.Tests != 1 {
			t.Errorf("status %d, but:\n%s", file.Status(), text)
		}
	}
}
