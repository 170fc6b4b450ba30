// Package delay runs any command with a script in each of its Node processes, which records their asynchronous
// operations and holds back those that a plan names. What to hold is for its caller to decide.
package delay

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"evbench/drivers"
	"evbench/drivers/internal/bundler"
	"evbench/drivers/internal/process"
)

//go:embed js/*.js
var scripts embed.FS

// markName is the variable by which all the processes of one run are known.
const markName = "EVBENCH_HUNT"

// A Command is what to run, and where. It is safe for concurrent use.
type Command struct {
	Args []string
	// Dir is the working directory, from which places are named. Empty means evbench's own.
	Dir string
	// HasFailed, if set, is asked about a run that has fallen silent. A failed test often leaves a server open, and its
	// process would wait for the timeout.
	HasFailed func(output string, silence time.Duration) bool
	// dropsOptions leaves out the user's NODE_OPTIONS, which may name files of their project.
	dropsOptions bool
}

// A Run is what one run of a command left.
type Run struct {
	Exit     int
	TimedOut bool
	// Output is the end of stdout and stderr together.
	Output string
	Wall   time.Duration
	Trace
}

// Failed reports whether the command failed or hung.
func (r *Run) Failed() bool { return r.Exit != 0 || r.TimedOut }

// Run runs the command once under a plan, and leaves no process or file of its own behind.
func (c Command) Run(ctx context.Context, plan Plan, timeout time.Duration) (_ *Run, err error) {
	folder, err := temporaryFolder()
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()
	options, err := c.writeScripts(folder, plan)
	if err != nil {
		return nil, err
	}
	if inherited := os.Getenv("NODE_OPTIONS"); inherited != "" && !c.dropsOptions {
		options += " " + inherited
	}
	run, err := c.execute(ctx, timeout, "NODE_OPTIONS="+options, markName+"="+folder)
	process.KillMarked(markName + "=" + folder + "\x00")
	if err != nil {
		return nil, err
	}
	run.Trace, err = readTrace(folder, plan)
	return run, err
}

// RunPlain runs the command once as its user would, with no script.
func (c Command) RunPlain(ctx context.Context, timeout time.Duration) (*Run, error) {
	return c.execute(ctx, timeout)
}

func temporaryFolder() (string, error) {
	folder, err := os.MkdirTemp("", "evbench-hunt-")
	if err != nil {
		return "", fmt.Errorf("cannot make a temporary folder: %w", err)
	}
	return realPath(folder)
}

// realPath is a path as stack frames give it.
func realPath(path string) (string, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

// writeScripts returns the option that makes Node load them.
func (c Command) writeScripts(folder string, plan Plan) (option string, err error) {
	root, err := realPath(c.Dir)
	if err != nil {
		return "", err
	}
	preload := filepath.Join(folder, "preload.cjs")
	option = "--require " + preload
	// Node 10 knows no quotes, and must still start. Later ones read a backslash within them as an escape.
	if strings.ContainsAny(preload, ` "`) {
		option = `--require "` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(preload) + `"`
	}
	constant, err := plan.script(root, folder, option)
	if err != nil {
		return "", err
	}
	return option, errors.Join(
		os.WriteFile(filepath.Join(folder, "inject.cjs"), []byte(bundler.Join(scripts, "inject", map[string]string{"plan": constant})), 0o600),
		os.WriteFile(preload, []byte(bundler.Script(scripts, "preload")), 0o600),
	)
}

func (c Command) execute(ctx context.Context, timeout time.Duration, environment ...string) (*Run, error) {
	command := exec.Command(c.Args[0], c.Args[1:]...)
	command.Dir = c.Dir
	command.Env = append(command.Environ(), environment...)
	output := &tail{limit: drivers.MaxOutputBytes, written: time.Now()}
	command.Stdout, command.Stderr, command.WaitDelay = output, output, process.DrainTime
	started := time.Now()
	if err := process.Start(command); err != nil {
		return nil, fmt.Errorf("cannot start %s: %w", c.Args[0], err)
	}
	running, stop := context.WithCancel(ctx)
	defer stop()
	go c.stopOnceFailed(running, output, stop)
	stopped := process.Supervise(running, command, process.Limits{Time: timeout})
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if command.ProcessState == nil {
		return nil, fmt.Errorf("lost track of %s", c.Args[0])
	}
	return &Run{
		Exit: process.ExitCode(command.ProcessState), TimedOut: errors.Is(stopped, process.ErrTimedOut),
		Output: output.String(), Wall: time.Since(started),
	}, nil
}

func (c Command) stopOnceFailed(ctx context.Context, output *tail, stop func()) {
	const interval = 500 * time.Millisecond
	for ticks := time.Tick(interval); c.HasFailed != nil; {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
			if silence := output.silence(); silence > interval && c.HasFailed(output.String(), silence) {
				stop()
			}
		}
	}
}

// A tail keeps the end of what is written to it: at least half of its limit.
type tail struct {
	limit int

	mutex   sync.Mutex
	kept    []byte
	written time.Time
}

func (t *tail) String() string {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return string(t.kept)
}

func (t *tail) silence() time.Duration {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return time.Since(t.written)
}

func (t *tail) Write(data []byte) (int, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.kept, t.written = append(t.kept, data...), time.Now()
	if len(t.kept) > t.limit {
		t.kept = append(t.kept[:0], t.kept[len(t.kept)-t.limit/2:]...)
	}
	return len(data), nil
}
