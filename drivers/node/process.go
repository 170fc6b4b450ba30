package node

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"

	"evbench/drivers"
	"evbench/drivers/internal/process"
)

const (
	// maxMemoryBytes stops a hog well before the machine suffers.
	maxMemoryBytes = 2 << 30
)

var (
	errFlooded = errors.New("flooded")
	errHog     = fmt.Errorf("evbench: stopped for using more than %d GB of memory", maxMemoryBytes>>30)
)

// An outcome is what one process left.
type outcome struct {
	stdout, stderr string
	exit           int
	ending         drivers.Ending
	wall, cpu      time.Duration
	writes         drivers.Writes
}

// execute runs a command to its end, then kills whatever it left running.
func execute(ctx context.Context, command *exec.Cmd, timeout time.Duration) (outcome, error) {
	running, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	stdout, err := newCapture(drivers.MaxOutputBytes, func() { stop(errFlooded) })
	if err != nil {
		return outcome{}, err
	}
	defer stdout.finish()
	stderr, err := newCapture(drivers.MaxOutputBytes, func() { stop(errFlooded) })
	if err != nil {
		return outcome{}, err
	}
	defer stderr.finish()
	command.Stdout, command.Stderr = stdout.writer, stderr.writer
	process.Widen(stdout.writer)
	started := time.Now()
	if err := process.Start(command); err != nil {
		return outcome{}, fmt.Errorf("cannot start %s: %w", command.Path, err)
	}
	stopped := process.Supervise(running, command, process.Limits{Time: timeout, MemoryBytes: maxMemoryBytes})
	result := outcome{
		wall: time.Since(started), stdout: stdout.finish(), stderr: stderr.finish(),
	}
	state := command.ProcessState
	if state == nil {
		return outcome{}, fmt.Errorf("lost track of %s", command.Path)
	}
	result.exit, result.cpu = process.ExitCode(state), state.UserTime()+state.SystemTime()
	switch {
	case ctx.Err() != nil:
		return outcome{}, ctx.Err()
	case errors.Is(context.Cause(running), errFlooded):
		result.ending, result.exit = drivers.Flooded, 0
		if end := strings.LastIndexByte(result.stdout, '\n'); end >= 0 {
			result.stdout = result.stdout[:end+1]
		}
	case errors.Is(stopped, process.ErrTimedOut):
		result.ending, result.exit = drivers.TimedOut, 0
	case errors.Is(stopped, process.ErrMemory):
		result.ending, result.exit, result.stderr = drivers.Crashed, 0, errHog.Error()+"\n"+result.stderr
	case !state.Exited():
		result.ending = drivers.Crashed
	}
	return result, nil
}

// A capture is a pipe whose first bytes are kept.
type capture struct {
	writer *os.File
	// finish returns what was written. Call it once the writers are dead.
	finish func() string
}

func newCapture(limit int64, overflow func()) (capture, error) {
	reader, writer, err := os.Pipe()
	if err != nil {
		return capture{}, err
	}
	var kept bytes.Buffer
	drained := make(chan struct{})
	go func() {
		defer close(drained)
		// A read only fails when finish gives up on the pipe.
		if _, err := io.CopyN(&kept, reader, limit+1); err == nil {
			kept.Truncate(int(limit))
			overflow()
			_, _ = io.Copy(io.Discard, reader)
		}
	}()
	return capture{writer, sync.OnceValue(func() string {
		_ = writer.Close()
		giveUp := time.AfterFunc(process.DrainTime, func() { _ = reader.Close() })
		<-drained
		giveUp.Stop()
		_ = reader.Close()
		return kept.String()
	})}, nil
}

func splitLines(text string) []string {
	if text == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(text, "\n"), "\n")
}
