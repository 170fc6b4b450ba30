package models

import (
	"encoding/json"
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"evbench/lines"
	"evbench/programs"
)

var updateCounts = flag.Bool("update", false, "rewrite "+countsFile+" from what the model predicts now")

// countsFile pins the number of orderings of each recorded case that has more than one.
// A recording shows only that the model allows enough, and this that it has not come to allow more.
const countsFile = "testdata/ordering-counts.json"

var slowCases = regexp.MustCompile(`^http/|pbkdf2`)

// A recording is what real runtimes printed for one program, by a name such as node20.
type recording map[string][]struct {
	Lines []string
	Exit  int
}

func readJSON[T any](t *testing.T, path string) (value T) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(data, &value)
	}
	if err != nil {
		t.Fatal(err)
	}
	return value
}

// recordings gives every NAME.truth.json under testdata/cases, by the path of its program.
func recordings(t *testing.T) map[string]recording {
	all := map[string]recording{}
	err := filepath.WalkDir("testdata/cases", func(path string, _ fs.DirEntry, err error) error {
		if base, isTruth := strings.CutSuffix(path, ".truth.json"); isTruth {
			files, _ := filepath.Glob(base + ".*") // the pattern is sound
			all[files[slices.IndexFunc(files, func(name string) bool { return name != path })]] = readJSON[recording](t, path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func TestRecordedCases(t *testing.T) {
	counts := readJSON[map[string]int](t, countsFile)
	var mutex sync.Mutex
	if *updateCounts {
		t.Cleanup(func() { writeCounts(t, counts) })
	}
	for source, byRuntime := range recordings(t) {
		for runtime, seen := range byRuntime {
			name := strings.TrimPrefix(filepath.ToSlash(source), "testdata/cases/") + "/" + runtime
			t.Run(name, func(t *testing.T) {
				if testing.Short() && (runtime != "node20" && runtime != "chrome" || slowCases.MatchString(name)) {
					t.Skip("a short run takes one release of Node, and only the quick cases")
				}
				t.Parallel()
				model := regexp.MustCompile(`\d.*`).ReplaceAllString(runtime, "@$0")
				prediction := predict(t, open(t, model, programs.Load([]string{source}, nil)[0]), 10*ms)
				for _, real := range seen {
					if !slices.ContainsFunc(prediction.Orderings, func(o Ordering) bool { return o.Matches(lines.WithoutFrames(real.Lines), real.Exit, false) }) {
						t.Errorf("not predicted: %q, exit %d; missing API %v", real.Lines, real.Exit, prediction.Missing)
					}
				}
				mutex.Lock()
				defer mutex.Unlock()
				switch got, pinned := len(prediction.Orderings), max(counts[name], 1); {
				case *updateCounts && got <= 1:
					delete(counts, name)
				case *updateCounts:
					counts[name] = got
				case got != pinned:
					t.Errorf("%d orderings, where %d are pinned; if that is right, run go test ./models -run Recorded -update", got, pinned)
				}
			})
		}
	}
}

func writeCounts(t *testing.T, counts map[string]int) {
	data, err := json.MarshalIndent(counts, "", "  ")
	if err == nil {
		err = os.WriteFile(countsFile, append(data, '\n'), 0o600)
	}
	if err != nil {
		t.Error(err)
	}
}
