package node

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"time"

	"evbench/drivers"
	"evbench/programs"
	"evbench/runtimes"
)

// fifosAhead is how many reads of slow files a program can start before it has
// to wait for another FIFO to be made.
const fifosAhead = 8

// A probe is the preloaded script of one job.
type probe struct {
	driver   *Driver
	job      drivers.Job
	path     string
	settings constant
	// preload is the file that the runtime is told to load first: path, or one that loads it.
	preload string
	// writesUnseen says that the program has ways to write that the probe does not watch.
	writesUnseen bool
	// flags are those that the probe itself needs.
	flags []string
}

// trialOptions are what one process is told, beside its job's settings.
type trialOptions struct {
	Log   string `json:"log"`
	Fifos string `json:"fifos,omitempty"`
	// Replies is the port of the server that answers the url directives.
	Replies int `json:"replies,omitempty"`
	// Writes is the log of js/writes.js, and Alone says that no other trial is running.
	Writes string `json:"writes,omitempty"`
	Alone  bool   `json:"alone,omitempty"`
	// Tuning holds flags that only change timing or serve the probe. The program does not see them.
	Tuning []string `json:"tuning,omitempty"`
	// Continuations is where a steered trial notes what followed each thread-pool request.
	Continuations string `json:"continuations,omitempty"`
	// Seeds holds one seed for each stress trial that the process is to make.
	Seeds []uint32 `json:"seeds,omitempty"`
	// Separator is printed after each trial of a process that makes several.
	Separator string `json:"separator,omitempty"`
	// Budget is the time, in milliseconds, after which it starts no further trial.
	Budget float64 `json:"budget,omitempty"`
}

// newProbe preloads an entry script from js, or nothing if that is empty.
func (d *Driver) newProbe(job drivers.Job, code programs.Graph, entry string, constants ...constant) (*probe, error) {
	if entry != "" && !d.records {
		return nil, fmt.Errorf("%s %s has no --preload, which directives, --stress and --confirm need: upgrade it", d.runtime.Kind, d.runtime.Version)
	}
	settings, err := newSettings(d.runtime.Kind, job, code)
	if err != nil {
		return nil, err
	}
	settings.Stripped, err = d.strippedFiles(code)
	if err != nil {
		return nil, err
	}
	p := &probe{driver: d, job: job, settings: newConstant("settings", settings), writesUnseen: writesUnseen(code, d.runtime.Kind)}
	if len(settings.Stripped) > 0 {
		p.flags = []string{exposeInternals}
	}
	if entry != "" {
		p.path, err = d.writeScript(bundle(entry, append(constants, p.settings)...))
		p.preload = p.path
	}
	if entry != "" && err == nil && d.runtime.Kind == runtimes.Deno {
		p.preload, err = d.writeDenoPreload(p.path, job.Program)
	}
	return p, err
}

func (p *probe) remove() {
	_ = os.Remove(p.path) // Close removes whatever is left.
}

// trial makes one trial in a process of its own.
func (p *probe) trial(ctx context.Context, given trialOptions) (drivers.Trial, drivers.Usage, error) {
	result, recordings, err := p.launch(ctx, given, p.job.Timeout)
	if err != nil {
		return drivers.Trial{}, drivers.Usage{}, err
	}
	trial := drivers.Trial{Lines: splitLines(result.stdout), Exit: result.exit, Ending: result.ending, Writes: result.writes}
	setStderr(&trial, result.stderr)
	trial.Stderr = withoutProbe(trial.Stderr, p.path)
	if len(recordings) == 0 {
		trial.Truncated = p.path != ""
		// Processor time leaves out the wait for a core, so it is taken twice.
		return trial, drivers.Usage{Busy: min(2*result.cpu, result.wall), Wall: result.wall}, nil
	}
	trial.Record = recordings[0].Record
	idle := max(recordings[0].span-recordings[0].cpu, 0)
	return trial, drivers.Usage{Busy: result.wall - idle, Wall: result.wall}, nil
}

func (p *probe) launch(ctx context.Context, given trialOptions, timeout time.Duration) (_ outcome, _ []recording, err error) {
	program := p.job.Program
	given.Log = p.driver.newPath(".log")
	defer func() { _ = os.Remove(given.Log) }()
	if p.job.WatchWrites && p.driver.runtime.Kind == runtimes.Node {
		given.Writes, given.Alone = p.driver.newPath(".writes"), p.job.Serial
	}
	if len(program.SlowFiles) > 0 {
		given.Fifos = p.driver.newPath(".fifos")
		stop, serveErr := serveSlowFiles(given.Fifos, program.SlowFiles)
		if serveErr != nil {
			return outcome{}, nil, serveErr
		}
		defer func() { err = errors.Join(err, stop()) }()
	}
	given.Tuning = slices.Concat(given.Tuning, p.flags)
	if len(program.URLs) > 0 {
		port, stop, serveErr := serveReplies(program, given.Continuations != "" || len(given.Seeds) > 0)
		if serveErr != nil {
			return outcome{}, nil, serveErr
		}
		given.Replies = port
		defer func() { err = errors.Join(err, stop()) }()
	}
	encoded, err := json.Marshal(given)
	if err != nil {
		return outcome{}, nil, err
	}
	command := p.driver.command(nil, program.Path, program.Module, program.Args)
	if p.path != "" {
		command = p.driver.command(append([]string{p.driver.preloadFlag(), p.preload}, given.Tuning...), program.Path, program.Module, program.Args)
		command.Env = append(command.Env, "EVBENCH_TRIAL="+string(encoded))
	}
	result, err := execute(ctx, command, timeout)
	if err != nil {
		return outcome{}, nil, err
	}
	writes, wrote, err := readWrites(given.Writes)
	if wrote && !given.Alone {
		err = drivers.ErrWouldWrite
	}
	if err != nil {
		return outcome{}, nil, err
	}
	result.writes = writes
	result.writes.Unseen = writes.Unseen || p.writesUnseen
	log, err := os.ReadFile(given.Log)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return outcome{}, nil, err
	}
	return result, readLog(log, p.job.Program, p.driver.clockOffset), nil
}
