package node

import (
	"context"
	"encoding/json"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"

	"evbench/drivers"
	"evbench/runtimes"
	"evbench/timeline"
)

// Steer makes one fresh trial whose timing follows a schedule.
func (d *Driver) Steer(ctx context.Context, job drivers.Job, schedule []timeline.Mark, attempt int) (drivers.Trial, drivers.Script, error) {
	code := job.Program.Graph()
	plan := newConstant("plan", newPlan(schedule, attempt, code, d.recall(job, nil)))
	probe, err := d.newProbe(job, code, "steer", plan)
	if err != nil {
		return drivers.Trial{}, drivers.Script{}, err
	}
	defer probe.remove()
	done, err := d.scheduler.Admit(ctx, drivers.Usage{}, job.Serial)
	if err != nil {
		return drivers.Trial{}, drivers.Script{}, err
	}
	given := trialOptions{Continuations: d.newPath(".json"), Tuning: d.tuning()}
	defer func() { _ = os.Remove(given.Continuations) }()
	trial, _, err := probe.trial(ctx, given)
	done()
	if err != nil {
		return drivers.Trial{}, drivers.Script{}, err
	}
	// A trial that was killed leaves no continuations.
	var learned continuations
	if saved, err := os.ReadFile(given.Continuations); err == nil && json.Unmarshal(saved, &learned) == nil {
		d.recall(job, learned)
	}
	text := scriptHeading + bundle("launch", newConstant("program", d.save(job, trial, probe.flags)), plan, probe.settings)
	return trial, drivers.Script{Extension: ".cjs", Text: text}, nil
}

// tuning spares a steered trial V8's own pauses. A collection, or a compiler
// thread taking a core, would use up the millisecond in which its steps must fit.
func (d *Driver) tuning() []string {
	if d.runtime.Kind != runtimes.Node {
		return []string{}
	}
	flags := []string{"--min-semi-space-size=16", "--no-opt"}
	number, _, _ := strings.Cut(d.runtime.Version, ".")
	if major, _ := strconv.Atoi(number); major >= 22 {
		flags = append(flags, "--no-maglev")
	}
	return flags
}

// recall adds to what is known of a job's program, and returns all of it.
func (d *Driver) recall(job drivers.Job, learned continuations) continuations {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	known := continuations{}
	maps.Copy(known, d.continuations[job.Program.Path])
	maps.Copy(known, learned)
	d.continuations[job.Program.Path] = known
	return known
}

const scriptHeading = `// Reproduces one ordering of a program. Run this file with node; it needs nothing else.
//
// ./program holds the source and the output to expect, and ./plan the schedule, in milliseconds.
// The rest starts the unchanged program in a fresh process and alters only its timing: it warms
// Node up, pauses around calls and callbacks, and starts some thread-pool requests late.
`

// savedProgram is the module ./program of a stand-alone script.
type savedProgram struct {
	Source []string `json:"source"`
	Output []string `json:"output"`
	Path   string   `json:"path"`
	Folder string   `json:"folder"`
	Flags  []string `json:"flags"`
	Tuning []string `json:"tuning"`
	Args   []string `json:"args"`
	// Tries is how often the program may be run in search of Output.
	Tries     int             `json:"tries"`
	SlowFiles []savedSlowFile `json:"slowFiles"`
	Replies   []savedReply    `json:"replies,omitempty"`
}

type savedReply struct {
	Takes float64 `json:"takes"`
	Type  string  `json:"type"`
	Body  string  `json:"body"`
}

type savedSlowFile struct {
	Takes   float64 `json:"takes"`
	Content []byte  `json:"content"`
}

func (d *Driver) save(job drivers.Job, trial drivers.Trial, probeFlags []string) savedProgram {
	program := job.Program
	folder, _ := os.Getwd() // Without it, the script runs where it is started.
	saved := savedProgram{
		Source: strings.Split(program.Text(), "\n"), Output: slices.Concat(trial.Lines, []string{""}),
		Path: program.Path, Folder: folder, Flags: append([]string{}, d.flags...), Args: append([]string{}, program.Args...),
		Tuning: append(d.tuning(), probeFlags...), Tries: 10, SlowFiles: []savedSlowFile{},
	}
	if job.Serial {
		saved.Tries = 1
	}
	for _, file := range program.SlowFiles {
		saved.SlowFiles = append(saved.SlowFiles, savedSlowFile{timeline.Milliseconds(file.Takes), append([]byte{}, file.Content...)})
	}
	for _, declared := range program.URLs {
		saved.Replies = append(saved.Replies, savedReply{timeline.Milliseconds(declared.Takes), declared.Resource().ContentType(), declared.Body})
	}
	return saved
}
