// Package node runs programs in Node, Deno and Bun, as subprocesses watched by a preloaded probe.
package node

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"evbench/drivers"
	"evbench/runtimes"
)

// A Driver runs trials in one binary. It is safe for concurrent use.
type Driver struct {
	runtime   drivers.Runtime
	flags     []string
	folder    string
	files     atomic.Int64
	cores     int
	scheduler *drivers.Scheduler
	// records is false of an old Deno, which cannot preload the probe.
	records bool
	// clockOffset is the wall clock's lead over the monotonic one, in milliseconds.
	clockOffset float64

	// stripping holds the answers of stripsItself.
	stripping sync.Map

	mutex sync.Mutex
	// continuations holds what steering has seen of each program's requests, by its path.
	continuations map[string]continuations
}

var _ drivers.Driver = (*Driver)(nil)

// New checks that the runtime starts with these flags, which go before the file's name.
func New(rt drivers.Runtime, flags []string) (*Driver, error) {
	folder, err := os.MkdirTemp("", "evbench-"+string(rt.Kind)+"-")
	if err != nil {
		return nil, fmt.Errorf("cannot make a temporary folder: %w", err)
	}
	cores := runtime.GOMAXPROCS(0)
	d := &Driver{
		runtime: rt, flags: flags, folder: folder, cores: cores,
		scheduler: drivers.NewScheduler(cores), continuations: map[string]continuations{},
	}
	if err := d.check(); err != nil {
		return nil, errors.Join(err, d.Close())
	}
	return d, nil
}

func (d *Driver) check() error {
	// The probe finds itself on the command line by its real path.
	folder, err := filepath.EvalSymlinks(d.folder)
	if err != nil {
		return err
	}
	d.folder, err = filepath.Abs(folder)
	if err != nil {
		return err
	}
	// A flag that the runtime lacks must show here, and not as a program that fails.
	file := d.newPath(".cjs")
	if d.runtime.Kind == runtimes.Deno {
		file = d.newPath(".js")
	}
	preload, err := d.writeScript("")
	if err := errors.Join(err, os.WriteFile(file, []byte(script("check")), 0o600)); err != nil {
		return err
	}
	err = d.readClocks([]string{d.preloadFlag(), preload}, file)
	d.records = err == nil
	if err != nil && d.runtime.Kind == runtimes.Deno {
		return d.readClocks(nil, file)
	}
	return err
}

func (d *Driver) readClocks(preload []string, file string) error {
	result, err := execute(context.Background(), d.command(preload, file, false, nil), 20*time.Second)
	if err != nil {
		return err
	}
	for _, line := range splitLines(result.stdout) {
		if offset, found := strings.CutPrefix(line, "offset "); found && result.exit == 0 {
			d.clockOffset, err = strconv.ParseFloat(offset, 64)
			return err
		}
	}
	reason := strings.TrimSpace(result.stderr)
	if reason == "" {
		reason = "it did not run the file that it was given"
	}
	return fmt.Errorf("%s does not work: %s", strings.Join(append([]string{d.runtime.Path}, d.flags...), " "), reason)
}

// Runtime returns the binary that the driver runs.
func (d *Driver) Runtime() drivers.Runtime { return d.runtime }

// Close removes the driver's files. Call it once the other methods have returned.
func (d *Driver) Close() error { return os.RemoveAll(d.folder) }

// Run makes default trials, each in a fresh process.
func (d *Driver) Run(ctx context.Context, job drivers.Job, each func(drivers.Trial)) error {
	var entry string
	switch {
	case job.Unwatched:
	case d.records || len(job.Program.SlowFiles)+len(job.Program.URLs) > 0:
		entry = "run"
	}
	probe, err := d.newProbe(job, job.Program.Graph(), entry)
	if err != nil {
		return err
	}
	defer probe.remove()
	return d.scheduler.Run(ctx, job, func(ctx context.Context, _ int) (drivers.Trial, drivers.Usage, error) {
		return probe.trial(ctx, trialOptions{})
	}, each)
}

func (d *Driver) preloadFlag() string {
	if d.runtime.Kind == runtimes.Deno {
		return "--preload"
	}
	return "--require"
}

// command is `node --require PROBE FILE ARGS` or its like.
func (d *Driver) command(preload []string, file string, module bool, args []string) *exec.Cmd {
	var before []string
	if d.runtime.Kind == runtimes.Deno {
		before = []string{"run", "--allow-all", "--quiet", "--no-lock"}
		if !module && filepath.Ext(file) == ".js" {
			before = append(before, "--unstable-detect-cjs")
		}
	}
	command := exec.Command(d.runtime.Path, slices.Concat(before, d.flags, preload, []string{file}, args)...)
	// Colour codes would make the lines differ from those of any other run.
	command.Env = slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "FORCE_COLOR=") })
	if d.runtime.Kind == runtimes.Deno {
		command.Env = append(command.Env, "NO_COLOR=1", "DENO_NO_UPDATE_CHECK=1")
	}
	return command
}

// newPath names a file in the driver's folder that no one else uses.
func (d *Driver) newPath(extension string) string {
	return filepath.Join(d.folder, strconv.FormatInt(d.files.Add(1), 10)+extension)
}

func (d *Driver) writeScript(text string) (string, error) {
	path := d.newPath(".cjs")
	return path, os.WriteFile(path, []byte(text), 0o600)
}
