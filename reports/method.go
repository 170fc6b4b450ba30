package reports

import (
	"fmt"
	"slices"
	"strings"

	"evbench/reports/display"
	"evbench/results"
)

// environment describes each run's machine and settings, and each runtime.
func environment(file results.File) []remark {
	var remarks []remark
	for i, run := range file.Runs {
		label := "Run"
		if len(file.Runs) > 1 {
			label = fmt.Sprintf("Run %d", i+1)
		}
		sentence := fmt.Sprintf("evbench %s on %s/%s with %s, started %s. %s of each program; stall bound %s; slack %s; α = %g",
			run.Evbench, run.OS, run.Arch, display.Count(run.CPUs, "CPU"), run.Started,
			display.Count(run.Trials, "trial"), display.MS(run.StallMS), display.MS(run.SlackMS), run.Alpha)
		if run.Seed != 0 {
			sentence += fmt.Sprintf("; seed %d", run.Seed)
		}
		remarks = append(remarks, remarkOf(display.Plain, label, sentence+"."))
	}
	var runtimes []string
	noise := map[string]float64{}
	for _, result := range file.Results {
		if result.Runtime == nil {
			continue
		}
		runtime := describeRuntime(file, result)
		if _, known := noise[runtime]; !known {
			runtimes = append(runtimes, runtime)
		}
		noise[runtime] = max(noise[runtime], result.NoiseMS)
	}
	for _, runtime := range runtimes {
		if noise[runtime] > 0 {
			runtime += "; the control timer ran up to " + display.MS(noise[runtime]) + " late"
		}
		remarks = append(remarks, remarkOf(display.Plain, "Runtime", runtime+"."))
	}
	return remarks
}

func describeRuntime(file results.File, result results.Result) string {
	words := []string{result.Runtime.Name, result.Runtime.Version}
	if binary := result.Runtime.Binary; binary != "" && binary != result.Runtime.Name {
		words = append(words, "("+binary+")")
	}
	if len(file.Runs) > 1 && result.Run > 0 {
		words = append(words, fmt.Sprintf("in run %d", result.Run))
	}
	if result.Model == "" {
		return strings.Join(words, " ")
	}
	return strings.Join(words, " ") + ", judged by the model " + result.FullModel()
}

// method says how the results were reached.
func method(file results.File) []remark {
	remarks := []remark{
		remarkOf(display.Plain, "Prediction", "a model of the event loop executes the program under a virtual clock, "+
			"and lists every ordering that needs no more than a bounded stall. An ordering is the lines on stdout and the exit code."),
	}
	if !slices.ContainsFunc(file.Results, func(r results.Result) bool { return r.Runtime != nil }) {
		return remarks
	}
	return append(remarks,
		remarkOf(display.Plain, "Trials", "each is a fresh process or page, and their number is fixed beforehand. "+
			"Stress and steered trials are never pooled with them."),
		remarkOf(display.Plain, "Orderings", "each one observed must be in the predicted set, or be explained: "+
			"the model lists it at a larger stall, and gives the same sequence of callbacks with its clock pinned to that trial's own timestamps. "+
			"A single trial that is neither is a disagreement."),
		remarkOf(display.Plain, "Frequencies", "a count with its exact binomial 95% interval. "+
			"For an ordering never seen, the one-sided 95% upper bound."),
		remarkOf(display.Plain, "Timers", "no sample may come before the delay asked for, allowing for the clock's granularity. "+
			"Each is also split into the delay asked for, what the loop's rules add, the measured run time of the code ahead, and what is left. "+
			"The order-statistic interval of the median of what is left "+
			"agrees when it lies between −1 ms and the slack, disagrees when it lies wholly outside, and is otherwise inconclusive. "+
			"The run's α is split across these checks, and a control timer tells when the machine is too noisy to disagree. "+
			"A timer that is always late, and by the same amount, disagrees whatever the noise."),
		remarkOf(display.Plain, "Timer figures", "those of the trials that took the least-stall schedule, or of all trials when none did."),
	)
}
