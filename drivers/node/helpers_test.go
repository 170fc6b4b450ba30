package node

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"evbench/drivers"
	"evbench/drivers/drivertest"
	"evbench/programs"
	"evbench/runtimes"
	"evbench/timeline"
)

func newDriver(t testing.TB, flags ...string) *Driver {
	t.Helper()
	return driverFor(t, drivertest.Runtime(t, runtimes.Node), flags...)
}

func driverFor(t testing.TB, rt drivers.Runtime, flags ...string) *Driver {
	t.Helper()
	d, err := New(rt, flags)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := d.Close(); err != nil {
			t.Error(err)
		}
	})
	return d
}

// newJob saves a program, in a folder whose name needs quoting, for one trial.
func newJob(t testing.TB, name, source string) drivers.Job {
	t.Helper()
	path := filepath.Join(t.TempDir(), "事件 loop", name)
	if err := os.Mkdir(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	program := &programs.Program{Name: name, Path: path, Source: source, Module: strings.HasSuffix(name, ".mjs")}
	job := drivers.Job{Program: program, Trials: 1, Timeout: time.Minute}
	addFile(t, job, name, source)
	return job
}

func addFile(t testing.TB, job drivers.Job, name, text string) {
	t.Helper()
	path := filepath.Join(filepath.Dir(job.Program.Path), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func run(t testing.TB, d *Driver, job drivers.Job) []drivers.Trial {
	t.Helper()
	var trials []drivers.Trial
	if err := d.Run(t.Context(), job, func(trial drivers.Trial) { trials = append(trials, trial) }); err != nil {
		t.Fatal(err)
	}
	return trials
}

func runSource(t testing.TB, source string) drivers.Trial {
	t.Helper()
	return run(t, newDriver(t), newJob(t, "main.js", source))[0]
}

// plain runs a file with no probe.
func plain(t testing.TB, d *Driver, args ...string) (output string, exit int) {
	t.Helper()
	var stdout bytes.Buffer
	command := exec.Command(d.Runtime().Path, args...)
	command.Stdout = &stdout
	if err := command.Run(); command.ProcessState == nil {
		t.Fatal(err)
	}
	return strings.Join(splitLines(stdout.String()), "|"), command.ProcessState.ExitCode()
}

func printed(trial drivers.Trial) string { return strings.Join(trial.Lines, "|") }

// outline writes marks as +timer0 for Arm, (timer0 for Enter, ) for Leave and . for Print.
func outline(marks []timeline.Mark) string {
	words := make([]string, len(marks))
	for i, mark := range marks {
		words[i] = string("+()."[mark.Op])
		if mark.Op == timeline.Arm || mark.Op == timeline.Enter {
			words[i] += fmt.Sprint(mark.Kind, mark.Index)
		}
	}
	return strings.Join(words, " ")
}

func expect[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n got %v\nwant %v", what, got, want)
	}
}
