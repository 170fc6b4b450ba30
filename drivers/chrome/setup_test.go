package chrome

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"evbench/drivers"
	"evbench/drivers/drivertest"
	"evbench/programs"
	"evbench/runtimes"
)

// patience is the timeout of trials that are meant to finish.
const patience = time.Minute

var shared struct {
	sync.Mutex
	driver *Driver
}

func TestMain(m *testing.M) {
	m.Run()
	if shared.driver != nil {
		if err := shared.driver.Close(); err != nil {
			panic(err)
		}
	}
}

// installed returns the Chrome under test: the one that EVBENCH_TEST_CHROME names, or the default.
func installed(t testing.TB) drivers.Runtime {
	if path := os.Getenv("EVBENCH_TEST_CHROME"); path != "" {
		return drivers.Runtime{Kind: runtimes.Chrome, Path: path}
	}
	return drivertest.Runtime(t, runtimes.Chrome)
}

// sharedDriver saves most tests a browser's start, and shows that no job spoils the next.
func sharedDriver(t testing.TB) *Driver {
	t.Helper()
	shared.Lock()
	defer shared.Unlock()
	if shared.driver == nil {
		driver, err := New(context.Background(), installed(t))
		if err != nil {
			t.Fatal(err)
		}
		shared.driver = driver
	}
	return shared.driver
}

// save writes a program, and other files as pairs of name and text, to a new folder.
func save(t testing.TB, name, source string, others ...string) *programs.Program {
	t.Helper()
	folder := filepath.Join(t.TempDir(), "程序 folder")
	for file := range slices.Chunk(append(others, name, source), 2) {
		path := filepath.Join(folder, file[0])
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(file[1]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return &programs.Program{
		Name: name, Path: filepath.Join(folder, name), Source: source,
		Module: strings.HasSuffix(name, ".mjs"), Page: strings.HasSuffix(name, ".html"),
	}
}

func runJob(t testing.TB, job drivers.Job) []drivers.Trial {
	t.Helper()
	var trials []drivers.Trial
	if err := sharedDriver(t).Run(t.Context(), job, func(trial drivers.Trial) { trials = append(trials, trial) }); err != nil {
		t.Fatal(err)
	}
	return trials
}

func runOnce(t testing.TB, program *programs.Program) drivers.Trial {
	t.Helper()
	return runJob(t, drivers.Job{Program: program, Trials: 1, Timeout: patience})[0]
}

// wantLines checks a trial that should have finished. want has its lines joined by "|".
func wantLines(t testing.TB, trial drivers.Trial, want string) {
	t.Helper()
	if got := strings.Join(trial.Lines, "|"); got != want || trial.Ending != drivers.Finished {
		t.Errorf("got  %s\nwant %s\nending %d, stderr %s", got, want, trial.Ending, trial.Stderr)
	}
}
