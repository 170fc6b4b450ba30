package reports

import (
	"errors"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"evbench/results"
)

func opened(t testing.TB, dir string) *Folder {
	t.Helper()
	folder, err := OpenFolder(dir)
	if err != nil {
		t.Fatal(err)
	}
	return folder
}

// saved returns a new folder that holds the file's reports.
func saved(t testing.TB, file results.File) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "a new", "报告")
	if err := opened(t, dir).Save(file); err != nil {
		t.Fatal(err)
	}
	return dir
}

func readFile(t *testing.T, dir, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for _, entry := range entries {
		files[entry.Name()] = readFile(t, dir, entry.Name())
	}
	return files
}

func TestSavedResultsGiveTheSameReportsAgain(t *testing.T) {
	dir := saved(t, sample())
	first := contents(t, dir)
	want := []string{"delays.csv", "junit.xml", "orderings.csv", "report.html", "report.md", "results.json"}
	if names := slices.Sorted(maps.Keys(first)); !slices.Equal(names, want) {
		t.Fatalf("the folder holds %v", names)
	}
	file, err := results.Read(filepath.Join(dir, "results.json"))
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range contents(t, saved(t, file)) {
		if text != first[name] {
			t.Errorf("%s changed", name)
		}
	}
}

func TestAFailedSaveLeavesTheEarlierReport(t *testing.T) {
	dir := saved(t, sample())
	before := contents(t, dir)
	// Only results.json, which is written last, cannot hold this.
	unwritable := fileOf(results.Result{Program: "a.js", NoiseMS: math.NaN()})
	if err := opened(t, dir).Save(unwritable); err == nil {
		t.Fatal("no error")
	}
	if !maps.Equal(contents(t, dir), before) {
		t.Error("the folder changed")
	}
}

func TestSavesAtOnceLeaveWholeFiles(t *testing.T) {
	files := []results.File{sample(), fileOf(raceResult())}
	dir := t.TempDir()
	var saves sync.WaitGroup
	for i := range 4 {
		folder := opened(t, dir)
		saves.Go(func() {
			if err := folder.Save(files[i%2]); err != nil {
				t.Error(err)
			}
		})
	}
	saves.Wait()
	a, b := contents(t, saved(t, files[0])), contents(t, saved(t, files[1]))
	for name, text := range contents(t, dir) {
		if text == "" || text != a[name] && text != b[name] {
			t.Errorf("%s is from neither save", name)
		}
	}
}

func TestOpenFolderFindsAnUnusableFolder(t *testing.T) {
	dir := t.TempDir()
	if err := opened(t, dir).Add("taken/report.md/file", ""); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"taken", "taken/report.md/file", "taken/report.md/file/below"} {
		path := filepath.Join(dir, name)
		folder, err := OpenFolder(path)
		if err == nil {
			err = folder.CheckSave()
		}
		if err == nil || !strings.Contains(err.Error(), path) {
			t.Errorf("%s: got %v, want an error that names it", name, err)
		}
	}
}

func TestOnlyEvbenchsFilesAreReplaced(t *testing.T) {
	// The starts of what the first release wrote.
	for name, text := range map[string]string{
		"report.md":     "# evbench report\r\n\r\n✓ OK. The real runs agree",
		"report.html":   "<title>evbench report</title>\n<script type=\"application/json\" id=\"summary\">",
		"delays.csv":    "program,model,runtime,version,run,line,asked_ms",
		"orderings.csv": "program,model,runtime,version,run,verdict",
		"junit.xml":     "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"evbench\" tests=",
		"results.json":  readFile(t, "testdata", "schema-1.json"),
		"repro/a.cjs":   "// Reproduces one ordering of a program. Run this file",
		"repro/a.html":  "<!--\nOpen this file in Chrome to see one ordering of a program. The",
		"finding.js":    "1;\n// Program 3 of seed 1, in node 20.1.0 under the model node@20.",
	} {
		dir := t.TempDir()
		folder := opened(t, dir)
		if err := errors.Join(folder.Add(name, text), folder.Add(name, "mine")); err != nil {
			t.Errorf("evbench's own %s: %v", name, err)
		}
		if err := folder.Add(name, text); err == nil || readFile(t, dir, name) != "mine" {
			t.Errorf("the user's %s was replaced", name)
		}
	}
}

func TestAddStaysInTheFolder(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "out")
	folder := opened(t, dir)
	if err := folder.Add("scripts/race 2.js", "text"); err != nil || readFile(t, dir, "scripts/race 2.js") != "text" {
		t.Errorf("error %v", err)
	}
	if err := folder.Add("../outside.js", "text"); err == nil {
		t.Error("a name outside the folder was accepted")
	}
}
