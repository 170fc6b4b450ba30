// Package drivers runs programs in real runtimes. It knows nothing of the models.
package drivers

import (
	"context"
	"time"

	"evbench/programs"
	"evbench/runtimes"
	"evbench/timeline"
)

// A Runtime is one installed binary.
type Runtime struct {
	Kind    runtimes.Kind
	Path    string
	Version string
}

// A Driver runs trials in one runtime. Close leaves no process or file behind.
type Driver interface {
	Runtime() Runtime
	// Run makes job.Trials default trials, each in a fresh process or page.
	Run(ctx context.Context, job Job, each func(Trial)) error
	// Stress makes job.Trials fast trials with random stalls drawn from seed.
	// They need carry no Record.
	Stress(ctx context.Context, job Job, seed uint64, each func(Trial)) error
	// Steer makes one fresh trial whose timing follows a schedule. Each attempt,
	// counted from 0, may go about it differently. The script reproduces the
	// trial without evbench.
	Steer(ctx context.Context, job Job, schedule []timeline.Mark, attempt int) (Trial, Script, error)
	Close() error
}

// A Job is a program and how to run it. A driver calls each from one goroutine
// at a time, and may be given several jobs at once.
type Job struct {
	// Program is on disk.
	Program *programs.Program
	Trials  int
	// Timeout ends one trial. The first trial to reach it ends the job, once
	// those under way have finished.
	Timeout time.Duration
	// Serial runs one trial at a time, each in a process of its own, for a
	// program whose trials could disturb each other.
	Serial bool
	// WatchWrites fills in each trial's Writes. Unless the job is Serial, the
	// first attempt to write ends it with ErrWouldWrite.
	WatchWrites bool
	// Unwatched leaves every call as fast as it is without evbench, for a program that times itself.
	// Its trials have no Record, and a page ends with the first line that it prints.
	Unwatched bool
	// Parallel caps the trials under way; 0 leaves that to the driver.
	Parallel int
}

// SteerAttempts is the most trials that are spent on steering towards one schedule.
const SteerAttempts = 12

// Limits on what one trial keeps.
const (
	MaxOutputBytes = 16 << 20
	MaxStderrBytes = 8 << 10
	MaxMarks       = 400_000
	MaxDraws       = 100_000
)

// An Ending is why a trial stopped.
type Ending uint8

const (
	// Finished means that the program ran out of work, exited or threw.
	Finished Ending = iota
	// TimedOut means that it was stopped at Job.Timeout.
	TimedOut
	// Flooded means that it was stopped at MaxOutputBytes.
	Flooded
	// Crashed means that the process or page died, as by a signal or for lack of memory.
	Crashed
)

// A Trial is one real run.
type Trial struct {
	// Lines is stdout, or a page's console.log, info and debug.
	Lines []string
	// Stderr holds the first MaxStderrBytes of everything else.
	Stderr string
	// ErrorLines is what the program itself wrote there, without the runtime's warnings and uncaught errors.
	ErrorLines []string
	// Exit is the exit code. A page's is 1 after an uncaught error or an
	// unhandled rejection that no listener cancelled.
	Exit   int
	Ending Ending
	// CutShort names an API whose work the driver cannot follow. The trial was taken
	// to have finished once it was silent, so it may lack lines that would have come later.
	CutShort string
	Writes   Writes
	timeline.Record
}

// A Script is a stand-alone file.
type Script struct {
	// Extension includes the dot.
	Extension string
	Text      string
}
