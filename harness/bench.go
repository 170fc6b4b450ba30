package harness

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"evbench/drivers"
	"evbench/harness/internal/compare"
	"evbench/models"
	"evbench/programs"
	"evbench/results"
	"evbench/runtimes"
	"evbench/timeline"
)

const (
	// DefaultBenchTrials is the fewest processes whose range holds the true median with chance 95%.
	DefaultBenchTrials = 6
	// busyTask is the length of each task that keeps the loop busy under results.LoopLoad.
	busyTask = 5 * time.Millisecond
	// benchTimeout is for one process, which takes a second or two on an idle machine.
	benchTimeout = 2 * time.Minute
)

// BenchOptions are the options of Bench.
type BenchOptions struct {
	// Runtimes holds KIND or KIND=PATH; with none, those that are installed are used.
	Runtimes []string
	Trials   int
	Load     results.Load
	Version  string
	Progress Progress
}

// A contender is one runtime under measurement.
type contender struct {
	Target
	driver  drivers.Driver
	suite   *programs.Program
	timings map[string][]compare.Timing
}

// Bench times each way to get called back in each runtime. An error means that nothing was measured.
func Bench(ctx context.Context, benchmarks []programs.Benchmark, options BenchOptions) (file results.File, err error) {
	run := describeRun(RunOptions{Version: options.Version, Trials: options.Trials, Load: options.Load})
	file = results.File{Schema: results.Schema, Benchmarks: []results.Benchmark{}}
	targets, skipped, err := benchTargets(ctx, benchmarks, options.Runtimes)
	if err != nil {
		return file, err
	}
	workspace, err := os.MkdirTemp("", "evbench-")
	if err != nil {
		return file, fmt.Errorf("cannot write a temporary file: %w", err)
	}
	defer func() { _ = os.RemoveAll(workspace) }() // nothing more can be done about it
	contenders := make([]*contender, len(targets))
	for i, target := range targets {
		contenders[i], err = newContender(ctx, target, benchmarks, options.Load, workspace)
		if err != nil {
			return file, err
		}
		defer func() { err = errors.Join(err, contenders[i].driver.Close()) }()
	}
	if err := takeTurns(ctx, contenders, options, &run); ctx.Err() != nil {
		file.Partial = "interrupted before every trial was made"
	} else if err != nil {
		return file, err
	}
	file.Runs, file.Skipped = []results.Run{run}, skipped
	file.Benchmarks = figuresOf(ctx, benchmarks, contenders, options.Load)
	if len(benchmarks) < len(programs.Benchmarks) && file.Partial == "" {
		file.LeftOut = unmeasured(benchmarks, file.Benchmarks)
	}
	return file, nil
}

// benchTargets finds the runtimes. Node and Chrome are missed if they are absent; the others are extras.
func benchTargets(ctx context.Context, benchmarks []programs.Benchmark, specs []string) (targets []Target, skipped []string, err error) {
	named := len(specs) > 0
	for _, known := range runtimes.All {
		if !named && !known.OnlyIfNamed && slices.ContainsFunc(benchmarks, func(b programs.Benchmark) bool { return b.Suits(known.Family) }) {
			specs = append(specs, string(known.Kind))
		}
	}
	for _, spec := range specs {
		target, err := FindTarget(ctx, spec, nil)
		switch {
		case err == nil:
			targets = append(targets, target)
		case named || ctx.Err() != nil:
			return nil, nil, err
		default:
			if missing, isMissing := errors.AsType[*drivers.MissingError](err); !isMissing || missing.Kind == missing.Kind.Family() {
				skipped = append(skipped, err.Error())
			}
		}
	}
	if len(targets) == 0 {
		return nil, nil, fmt.Errorf("nothing to run: %s", strings.Join(skipped, "; "))
	}
	return targets, skipped, nil
}

func newContender(ctx context.Context, target Target, benchmarks []programs.Benchmark, load results.Load, workspace string) (*contender, error) {
	var busy time.Duration
	if load == results.LoopLoad {
		busy = busyTask
	}
	suite := programs.BenchmarkSuite(benchmarks, target.Kind.Family(), busy)
	if suite.Err != nil {
		return nil, suite.Err
	}
	if err := suite.Program.SaveIn(workspace); err != nil {
		return nil, fmt.Errorf("cannot write a temporary file: %w", err)
	}
	driver, err := target.Open(ctx, nil)
	return &contender{target, driver, suite.Program, map[string][]compare.Timing{}}, err
}

// takeTurns runs one process at a time, and each runtime in turn, so that a slow spell of the machine falls on all alike.
// It notes in run how busy the machine was.
func takeTurns(ctx context.Context, contenders []*contender, options BenchOptions, run *results.Run) error {
	if options.Load == results.CPULoad {
		defer loadCores()()
	}
	control := startControl()
	defer control.stop()
	noise := control.watch()
	options.Progress.Begin(options.Trials * len(contenders))
	var shares []float64
	for range options.Trials {
		shares = append(shares, cpuShare())
		run.CPUShare = math.Round(100*compare.NewSeries(shares).Median) / 100
		for _, c := range contenders {
			if err := c.trial(ctx); err != nil {
				return fmt.Errorf("the benchmarks failed in %s %s: %w", c.Kind, c.Version, err)
			}
			options.Progress.Advance(1)
		}
	}
	run.NoiseMS = timeline.Milliseconds(noise().High.Round(time.Microsecond))
	return nil
}

func (c *contender) trial(ctx context.Context) error {
	var trial drivers.Trial
	job := drivers.Job{Program: c.suite, Trials: 1, Timeout: benchTimeout, Serial: true, Unwatched: true}
	if err := c.driver.Run(ctx, job, func(made drivers.Trial) { trial = made }); err != nil {
		return err
	}
	var timings []compare.Timing
	if len(trial.Lines) == 0 || json.Unmarshal([]byte(trial.Lines[len(trial.Lines)-1]), &timings) != nil {
		return fmt.Errorf("a trial gave no figures, and ended with code %d\n%s", trial.Exit, trial.Stderr)
	}
	for _, timing := range timings {
		c.timings[timing.Name] = append(c.timings[timing.Name], timing)
	}
	return nil
}

func figuresOf(ctx context.Context, benchmarks []programs.Benchmark, contenders []*contender, load results.Load) []results.Benchmark {
	figures := []results.Benchmark{}
	var jobs []*job
	for _, c := range contenders {
		for _, b := range benchmarks {
			if len(c.timings[b.Name]) == 0 {
				continue
			}
			figure := compare.SummariseBenchmark(c.timings[b.Name])
			figure.Name, figure.Runtime, figure.Load, figure.Model, figure.BlurMS = b.Name, *c.describe(), load, c.Model.String(), b.BlurMS
			if b.Repeats && figure.Samples > 0 {
				figure.DriftMS = new(math.Round(1000*(1000/figure.PerSecond-b.DelayMS)) / 1000)
			}
			jobs = append(jobs, &job{Input: b.ForModel(), model: fixed(c.Model), order: len(figures)})
			figures = append(figures, figure)
		}
	}
	eachOnAllCores(jobs, func(j *job) { figures[j.order].PredictedMS = predictedWait(ctx, j.model(), j.Input) })
	return figures
}

// predictedWait reads the figure that a benchmark prints in a model. It is nil if the model cannot run it.
func predictedWait(ctx context.Context, model models.Model, input programs.Input) *float64 {
	if input.Err != nil || models.Classify(input.Program) != nil {
		return nil
	}
	predictor, err := models.Open(model, input.Program)
	if err != nil {
		return nil
	}
	defer predictor.Close()
	prediction, err := predictor.Predict(ctx, 0)
	if err != nil || prediction.Missing != nil || len(prediction.Orderings) == 0 || len(prediction.Orderings[0].Lines) != 1 {
		return nil
	}
	wait, err := strconv.ParseFloat(prediction.Orderings[0].Lines[0], 64)
	if err != nil {
		return nil
	}
	return new(math.Round(10*wait) / 10)
}

// unmeasured names the benchmarks that were asked for and that no runtime has.
func unmeasured(benchmarks []programs.Benchmark, figures []results.Benchmark) (omissions []results.Omission) {
	for _, b := range benchmarks {
		if !slices.ContainsFunc(figures, func(figure results.Benchmark) bool { return figure.Name == b.Name }) {
			omissions = append(omissions, results.Omission{Text: "no runtime of this run has " + b.Name, Unchecked: true})
		}
	}
	return omissions
}
