//go:build unix

package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"evbench/drivers/drivertest"
	"evbench/results"
	"evbench/runtimes"
)

func TestInterruptKeepsFinishedResultsAndLeavesNothing(t *testing.T) {
	drivertest.Runtime(t, runtimes.Node)
	folder, temporary := t.TempDir(), t.TempDir()
	for name, source := range map[string]string{
		"1-quick.js": `console.log('done')`,
		"2-hangs.js": `const fs = require('fs'); require('child_process').execSync('true'); setInterval(() => {}, 1000);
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

func TestAClosedStderrDoesNotStopARun(t *testing.T) {
	drivertest.Runtime(t, runtimes.Node)
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), "evbench", "run", "-", "--trials", "1")
	// Being unmodelled, it is announced before its trial.
	command.Stdin, command.Stderr = strings.NewReader("require('vm').createContext()"), writer
	err = errors.Join(reader.Close(), command.Run(), writer.Close())
	if code := command.ProcessState.ExitCode(); code != int(results.Unjudged) {
		t.Errorf("exit code %d: %v", code, err)
	}
}

// startReading starts a shell command in a folder with a FIFO named input, and returns once it has opened that.
func startReading(t *testing.T, script string) (*exec.Cmd, *os.File) {
	t.Helper()
	command := exec.CommandContext(t.Context(), "sh", "-c", script)
	command.Dir = t.TempDir()
	path := filepath.Join(command.Dir, "input")
	if err := errors.Join(syscall.Mkfifo(path, 0o600), command.Start()); err != nil {
		t.Fatal(err)
	}
	input, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = input.Close() })
	return command, input
}

func TestNohupSurvivesAHangUp(t *testing.T) {
	command, input := startReading(t, "exec nohup evbench predict input --model node@20")
	if err := command.Process.Signal(syscall.SIGHUP); err != nil {
		t.Fatal(err)
	}
	_, err := input.WriteString("console.log(1)")
	if err := errors.Join(err, input.Close(), command.Wait()); err != nil {
		t.Error(err)
	}
}

func TestALaterSignalEndsABlockedRead(t *testing.T) {
	command, _ := startReading(t, "exec evbench report input")
	go func() {
		for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(100 * time.Millisecond) {
			if command.Process.Signal(syscall.SIGTERM) != nil {
				return
			}
		}
		_ = command.Process.Kill()
	}()
	_ = command.Wait()
	if status := command.ProcessState.Sys().(syscall.WaitStatus); status.Signal() != syscall.SIGTERM {
		t.Errorf("it ended with %v", command.ProcessState)
	}
}
