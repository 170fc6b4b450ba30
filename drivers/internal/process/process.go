// Package process runs a command so that nothing of it is left behind.
package process

import (
	"context"
	"errors"
	"os/exec"
	"time"
)

const (
	// DrainTime bounds the wait for a pipe that a child outside the process group holds open.
	DrainTime      = 500 * time.Millisecond
	memoryInterval = 100 * time.Millisecond
)

// The limits that a process can pass.
var (
	ErrTimedOut = errors.New("timed out")
	ErrMemory   = errors.New("used too much memory")
)

// Limits say when a process is stopped.
type Limits struct {
	Time time.Duration
	// MemoryBytes is 0 for no limit.
	MemoryBytes int64
}

// Start starts a command in a process group of its own.
func Start(command *exec.Cmd) error {
	isolate(command)
	return command.Start()
}

// Supervise waits for a process and then kills its group. It returns the reason if the process had to be stopped.
func Supervise(ctx context.Context, command *exec.Cmd, limits Limits) error {
	exited := make(chan struct{})
	go func() {
		_ = command.Wait() // ProcessState holds the result.
		close(exited)
	}()
	defer func() {
		killGroup(command.Process)
		<-exited
	}()
	deadline := time.After(limits.Time)
	memory := time.Tick(memoryInterval)
	for {
		select {
		case <-exited:
			return nil
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-deadline:
			return ErrTimedOut
		case <-memory:
			if limits.MemoryBytes > 0 && residentBytes(command.Process.Pid) > limits.MemoryBytes {
				return ErrMemory
			}
		}
	}
}
