//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"
	"time"

	"evbench/drivers"
	"evbench/drivers/drivertest"
	"evbench/internal/results"
)

func TestInterruptKeepsFinishedResultsAndLeavesNothing(t *testing.T) {
	drivertest.Runtime(t, drivers.Node)
	folder, temporary := t.TempDir(), t.TempDir()
	for name, source := range map[string]string{
		"1-quick.js": `console.log('done')`,
		"2-hangs.js": `const fs = require('fs'); require('child_process'); setInterval(() => {}, 1000);
			fs.writeFileSync('new', String(process.pid)); fs.renameSync('new', 'pid')`,
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(source), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	command := exec.Command("evbench", "run", ".", "--runtime", "node", "--trials", "2", "--jobs", "1", "--timeout", "5m", "--out", "out")
	command.Dir, command.Env = folder, append(os.Environ(), "TMPDIR="+temporary)
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	trial := 0
	for deadline := time.Now().Add(time.Minute); trial == 0 && time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		text, _ := os.ReadFile(filepath.Join(folder, "pid"))
		trial, _ = strconv.Atoi(string(text))
	}
	if err := command.Process.Signal(os.Interrupt); err != nil || trial == 0 {
		t.Fatalf("the trial did not start: %v", err)
	}
	_ = command.Wait()

	file, err := results.Read(filepath.Join(folder, "out", "results.json"))
	if err != nil || file.Partial == "" || len(file.Results) != 1 || file.Results[0].Verdict != results.Agrees {
		t.Errorf("saved %+v, %v", file, err)
	}
	if code := command.ProcessState.ExitCode(); code != int(results.Unjudged) {
		t.Errorf("exit code %d", code)
	}
	if left, _ := os.ReadDir(temporary); len(left) > 0 || syscall.Kill(trial, 0) == nil {
		t.Errorf("left files %v, or process %d", left, trial)
	}
}
