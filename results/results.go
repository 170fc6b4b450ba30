// Package results defines what evbench finds and stores. Every report is a view of a File.
package results

import "evbench/timeline"

// Schema is the version of the stored format.
const Schema = 1

// A File is the content of results.json.
type File struct {
	Schema int `json:"schema"`
	// Partial says why the run stopped early, if it did.
	Partial string `json:"partial,omitempty"`
	// Skipped names the runtimes that were absent, with how to install each.
	Skipped []string `json:"skipped,omitempty"`
	// LeftOut is what the named files and folders hold that was not checked.
	LeftOut []Omission `json:"left_out,omitempty"`
	// Runs describes the run, or each of those merged. It is empty for a prediction.
	Runs    []Run    `json:"runs,omitempty"`
	Results []Result `json:"results"`
	// Hunt is set by evbench hunt alone, which has no Results.
	Hunt *Hunt `json:"hunt,omitempty"`
	// Benchmarks is nil but for evbench bench, which has no Results either.
	Benchmarks []Benchmark `json:"benchmarks,omitzero"`
	// Comparison is set when some wait has a Change.
	Comparison *Comparison `json:"comparison,omitempty"`
}

// A Run is the machine and the method behind some results.
type Run struct {
	Evbench string `json:"evbench"`
	Started string `json:"started"`
	OS      string `json:"os"`
	Arch    string `json:"arch"`
	CPUs    int    `json:"cpus"`
	Trials  int    `json:"trials"`
	// StallMS bounds the predicted set.
	StallMS float64 `json:"stall_ms"`
	// Alpha is split across the delay checks of the run.
	Alpha   float64 `json:"alpha"`
	SlackMS float64 `json:"slack_ms"`
	Seed    uint64  `json:"seed,omitempty"`
	// Machine is a hash of the host's name and its processor's.
	Machine string `json:"machine,omitempty"`
	// Load is empty for none.
	Load Load `json:"load,omitempty"`
	// CPUShare is the part of a core that other work left free; 0 if that is unknown.
	CPUShare float64 `json:"cpu_share,omitempty"`
	// NoiseMS is how late the control timer ran during benchmarks.
	NoiseMS float64 `json:"noise_ms,omitempty"`
	// File names the file that a merged run came from.
	File string `json:"file,omitempty"`
}

// Busy reports whether other work took a part of the processor that shows in timings.
func (r Run) Busy() bool { return r.CPUShare > 0 && r.CPUShare < 0.85 }

// A Verdict is the outcome of a comparison. A prediction alone has none,
// unless it is unmodelled or inconclusive.
type Verdict string

// The verdicts.
const (
	Agrees       Verdict = "agrees"
	Disagrees    Verdict = "disagrees"
	Inconclusive Verdict = "inconclusive"
	Unmodelled   Verdict = "unmodelled"
	// Differs takes the place of Disagrees under another runtime's model, and is no failure.
	Differs Verdict = "differs"
)

// A Result is one program under one model and, after a run, one runtime.
type Result struct {
	Program string `json:"program"`
	Model   string `json:"model"`
	// ModelRelease is the build that a model of Node stands for, such as "22.22.3, libuv 1.51.0".
	ModelRelease string `json:"model_release,omitempty"`
	Complete     bool   `json:"complete"`
	// Runtime is nil for a prediction.
	Runtime      *Runtime `json:"runtime,omitempty"`
	Trials       int      `json:"trials,omitempty"`
	StressTrials int      `json:"stress_trials,omitempty"`
	Verdict      Verdict  `json:"verdict,omitempty"`
	// Reason is one sentence on why the verdict is not agrees.
	Reason string `json:"reason,omitempty"`
	// Error is set when bad input or set-up left nothing to judge.
	Error      string      `json:"error,omitempty"`
	Unmodelled *MissingAPI `json:"unmodelled,omitempty"`
	// Notes are caveats that a reader must see, one sentence each.
	Notes     []string   `json:"notes,omitempty"`
	Orderings []Ordering `json:"orderings"`
	Delays    []Delay    `json:"delays"`
	Claims    []Claim    `json:"claims,omitempty"`
	// Races name the cause of the difference between some of the orderings that have traces.
	Races []CallbackRace `json:"races,omitempty"`
	// NoiseMS is how late the control timer ran during the trials.
	NoiseMS float64 `json:"noise_ms,omitempty"`
	Source  string  `json:"source,omitempty"`
	// Sources holds the other files that the traces point into, by the File of a place.
	Sources map[string]string `json:"sources,omitempty"`
	// Run is the result's place in File.Runs, counted from 1. Only Merge sets it.
	Run int `json:"run,omitempty"`
}

// FullModel names the model, with the release that it stands for.
func (r *Result) FullModel() string {
	if r.ModelRelease == "" {
		return r.Model
	}
	return r.Model + " (" + r.ModelRelease + ")"
}

// A Runtime is the binary that ran the trials.
type Runtime struct {
	Name    string `json:"name"`
	Version string `json:"version"`
	// Binary is the file's base name.
	Binary string `json:"binary,omitempty"`
}

// A MissingAPI is the first thing a program used that the model lacks.
type MissingAPI struct {
	API string `json:"api"`
	timeline.Place
}

// An Ordering is the lines on stdout and the exit code. Its number, for users,
// is its place in Result.Orderings counted from 1.
type Ordering struct {
	Lines []string `json:"lines"`
	Exit  int      `json:"exit"`
	// Variable marks the parts of Lines that are not part of the ordering.
	Variable  []Span `json:"variable,omitempty"`
	Predicted bool   `json:"predicted"`
	// Explained marks an ordering outside the predicted set that the model
	// reproduced from the trial's own record. One that is observed and neither
	// predicted nor explained is a disagreement, unless Unjudged is set.
	Explained bool `json:"explained,omitempty"`
	Unjudged  bool `json:"unjudged,omitempty"`
	// StallMS is the least stall that produces a predicted or explained ordering.
	StallMS float64 `json:"stall_ms"`
	// Assumes is what the ordering needs of the runtime's own work, besides its stall.
	Assumes Assumptions `json:"assumes,omitempty"`
	// Endless says that Lines is only the start of a program that does not end.
	Endless bool   `json:"endless,omitempty"`
	Stderr  string `json:"stderr,omitempty"`
	// StderrLines is what the program itself wrote to stderr, where a claim makes that a part of the ordering.
	StderrLines    []string `json:"stderr_lines,omitempty"`
	StderrVariable []Span   `json:"stderr_variable,omitempty"`
	// Inexact says that the program uses arithmetic whose last digits differ between engines.
	Inexact bool `json:"inexact,omitempty"`
	// PrintedAt gives the line of the call behind each of Lines, where an article's comments need it. It is not stored.
	PrintedAt []int `json:"-"`
	// Sightings is nil for a prediction.
	*Sightings
	// Trace is the model's witness; only the first few orderings keep one.
	Trace *Trace `json:"trace,omitempty"`
}

// Sightings says how often real trials printed an ordering.
type Sightings struct {
	// Observed counts default trials only.
	Observed int `json:"observed"`
	// Share is the exact 95% interval of its frequency in default trials. For an
	// ordering never seen it runs from 0 to the one-sided bound.
	Share Interval `json:"share"`
	// Stressed counts stress trials, and Steered the trials spent on confirming it.
	Stressed int `json:"stressed,omitempty"`
	Steered  int `json:"steered,omitempty"`
	// Confirmed is true when a trial of any mode printed it.
	Confirmed bool `json:"confirmed"`
	// Script is the file, relative to the output folder, that reproduces it.
	Script string `json:"script,omitempty"`
}

// An Interval is a closed range.
type Interval struct {
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// A Delay is the timers of one call site and requested delay, or the waits of another kind from one call site.
type Delay struct {
	timeline.Place
	// Kind is empty for a timer. Timers come first in a result, and they alone are judged against the model.
	Kind timeline.Kind `json:"kind,omitempty"`
	// Printed is the line that holds a printed duration, with an ellipsis for each measurement.
	Printed string  `json:"printed,omitempty"`
	AskedMS float64 `json:"asked_ms"`
	// Firings is set where an interval has several delays, as the model expects its pace to change.
	Firings Firings `json:"firings,omitzero"`
	// PredictedMS is the delay on the least-stall schedule; nil when the model has none.
	PredictedMS *float64 `json:"predicted_ms,omitempty"`
	// Measured is nil for a prediction.
	*Measured
	Change *Change `json:"change,omitempty"`
}

// Measured summarises real delays. The figures are those of the trials that took
// the least-stall schedule, or of all trials when none did.
type Measured struct {
	Samples int `json:"samples"`
	// OtherSamples counts those from trials that took another schedule.
	OtherSamples int      `json:"other_samples"`
	MinMS        float64  `json:"min_ms"`
	MedianMS     float64  `json:"median_ms"`
	Median       Interval `json:"median_interval_ms"`
	P95MS        float64  `json:"p95_ms"`
	MaxMS        float64  `json:"max_ms"`
	// Residual is the interval of the median of real minus expected, where each
	// sample is held against its own schedule; nil when none could be.
	Residual *Interval `json:"residual_ms,omitempty"`
	// Parts is nil when Residual is, and in results from before it was kept.
	Parts *Parts `json:"parts,omitempty"`
	// Early counts samples that came before the requested delay.
	Early     int       `json:"early,omitempty"`
	Histogram Histogram `json:"histogram"`
	Verdict   Verdict   `json:"verdict,omitempty"`
	// TrialsMS has the median of each trial, whatever its schedule, in ascending order.
	TrialsMS []float64 `json:"trials_ms,omitempty"`
}

// Parts are what the median delay has on top of the one asked for.
// Each is a median itself, so they add up only nearly.
type Parts struct {
	// LoopMS comes from the loop's own rules, such as Node's 1 ms floor or Chrome's 4 ms clamp.
	LoopMS float64 `json:"loop_ms"`
	// CodeAheadMS is the measured time for which other code ran after the timer was due.
	CodeAheadMS float64 `json:"code_ahead_ms"`
	// LeftMS is the rest. It is the figure that is judged, and Residual is its interval.
	LeftMS float64 `json:"left_ms"`
}

// A Histogram has bins of equal width.
type Histogram struct {
	FromMS  float64 `json:"from_ms"`
	WidthMS float64 `json:"width_ms"`
	Counts  []int   `json:"counts"`
}

// A Standing is how a claim fared.
type Standing string

// The standings.
const (
	Holds    Standing = "holds"
	Broken   Standing = "broken"
	Unproven Standing = "unproven"
)

// ExitClaim is the Kind of the claim that a program ends with code 0, or with one that it declares.
const ExitClaim = "exit"

// A Claim is an always or exits directive, --deterministic, --same or a Markdown output block.
type Claim struct {
	Text     string   `json:"text"`
	Line     int      `json:"line,omitempty"`
	Standing Standing `json:"standing"`
	// Kind is ExitClaim or empty.
	Kind string `json:"kind,omitempty"`
	// Guaranteed says that it holds and that no stall of any length breaks it.
	Guaranteed bool `json:"guaranteed,omitempty"`
	// MarginMS is the least stall that breaks a claim that holds. If the search
	// found none and is no proof, MarginOverMS is the longest stall that it tried.
	MarginMS     *float64 `json:"margin_ms,omitempty"`
	MarginOverMS *float64 `json:"margin_over_ms,omitempty"`
	// Detail completes the standing: "by a margin of 9 ms", "only sometimes".
	Detail string `json:"detail,omitempty"`
	// Ordering is the number of the counter-example, or 0.
	Ordering int `json:"ordering,omitempty"`
	// BrokenBy numbers all the orderings that break it, where that is known.
	BrokenBy []int `json:"broken_by,omitempty"`
	// Nearest is that of the ordering which keeps the claim and is most like the counter-example, or 0.
	Nearest int `json:"nearest,omitempty"`
	// Expected is the text that an article states, and Difference where the counter-example first parts from it.
	Expected   []string    `json:"expected,omitempty"`
	Difference *Difference `json:"difference,omitempty"`
}

// A Difference is a line of output that is not as stated. Either text is empty if its side has ended.
type Difference struct {
	// Line counts the output's lines from 1. If the value was stated beside a call, SourceLine is that call's instead.
	Line       int    `json:"line,omitempty"`
	SourceLine int    `json:"source_line,omitempty"`
	Expected   string `json:"expected"`
	Real       string `json:"real"`
}
