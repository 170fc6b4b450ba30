package main

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"math"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"evbench/drivers"
	"evbench/harness"
	"evbench/programs"
	"evbench/results"
	"evbench/runtimes"
)

//go:embed loops.js
var plainLoops string

// installedTargets leaves out the runtimes that are missing.
func installedTargets() (targets []harness.Target) {
	for _, kind := range []runtimes.Kind{runtimes.Node, runtimes.Deno, runtimes.Bun, runtimes.Chrome, runtimes.Firefox} {
		if target, err := harness.FindTarget(context.Background(), string(kind), nil); err == nil {
			targets = append(targets, target)
		}
	}
	return targets
}

func (b bench) benchmarks(args ...string) ([]results.Benchmark, float64) {
	took := measure(b.binary, append([]string{"bench", "--format", "json"}, args...)...)
	var file results.File
	check(json.Unmarshal([]byte(took.stdout), &file))
	return file.Benchmarks, took.seconds
}

// loopRates times evbench bench in each runtime, and then holds each of its rates against a plain loop's.
func (b bench) loopRates() {
	const loopSeconds = 0.2
	for _, target := range installedTargets() {
		figures, seconds := b.benchmarks("--runtime", string(target.Kind))
		lengths := map[string]int{}
		for _, figure := range figures {
			lengths[figure.Name] = int(math.Ceil(loopSeconds * figure.PerSecond))
		}
		plain, within := b.plainRates(target, lengths), 0
		var ratios []string
		for _, figure := range figures {
			ratio := figure.PerSecond / plain[figure.Name]
			if math.Abs(ratio-1) <= 0.15 {
				within++
			}
			ratios = append(ratios, fmt.Sprintf("%s %.2f", figure.Name, ratio))
		}
		row(fmt.Sprintf("`bench` in %s", target.Kind), "plain loops", fmt.Sprintf("%.1f s", seconds),
			fmt.Sprintf("%d of %d rates within 15%%", within, len(figures)), strings.Join(ratios, ", "))
	}
}

func (b bench) plainRates(target harness.Target, lengths map[string]int) (rates map[string]float64) {
	input := programs.Load([]string{b.write("loops.js", fmt.Sprintf("const lengths = %s;\n%s", must(json.Marshal(lengths)), plainLoops))}, nil)[0]
	check(input.Err)
	driver := must(target.Open(context.Background(), nil))
	defer func() { check(driver.Close()) }()
	job := drivers.Job{Program: input.Program, Trials: 1, Timeout: time.Minute, Unwatched: true}
	check(driver.Run(context.Background(), job, func(trial drivers.Trial) { check(json.Unmarshal([]byte(strings.Join(trial.Lines, "")), &rates)) }))
	return rates
}

// loopGate counts the exit codes of runs against a baseline. Runs that overlap are each other's load.
func (b bench) loopGate() {
	const trials = "10"
	same, slower := b.write("same/timer.js", timerProgram(20)), b.write("slower/timer.js", timerProgram(25))
	count := func(runs, atOnce, code int, args ...string) string {
		var matched atomic.Int64
		var group errgroup.Group
		group.SetLimit(atOnce)
		for range runs {
			group.Go(func() error {
				command := exec.Command(b.binary, args...)
				_ = command.Run() // its exit code is the result
				if command.ProcessState.ExitCode() == code {
					matched.Add(1)
				}
				return nil
			})
		}
		check(group.Wait())
		return fmt.Sprintf("%d of %d", matched.Load(), runs)
	}
	baseline := filepath.Join(b.folder, "baseline")
	flags := []string{"--runtime", "node", "--trials", trials}
	measure(b.binary, slices.Concat([]string{"run", same, "--out", baseline}, flags)...)
	for _, atOnce := range []int{1, 6} {
		against := func(path string) []string { return slices.Concat([]string{"run", path, "--baseline", baseline}, flags) }
		row(fmt.Sprintf("`run --baseline`, a 20 ms timer, %s trials, %d at once", trials, atOnce), "", "passes "+count(50, atOnce, 0, against(same)...), "",
			"25 ms is caught "+count(20, atOnce, 1, against(slower)...))
	}
	immediate := []string{"bench", "setImmediate", "--runtime", "node"}
	measure(b.binary, slices.Concat(immediate, []string{"--out", baseline})...)
	row("`bench setImmediate --baseline`, 2 at once", "", "passes "+count(50, 2, 0, slices.Concat(immediate, []string{"--baseline", baseline})...), "", "")
}

// loopTable prints the README's table of median waits, from one run of all the runtimes.
func (b bench) loopTable() {
	var args []string
	headings := []string{"Called back by"}
	targets := installedTargets()
	for _, target := range targets {
		args = append(args, "--runtime", string(target.Kind))
		numbers, shown := strings.Split(target.Version, "."), 2
		if target.Kind.Family() == runtimes.Chrome {
			shown = 1
		}
		headings = append(headings, strings.ToUpper(string(target.Kind[:1]))+string(target.Kind[1:])+" "+strings.Join(numbers[:shown], "."))
	}
	figures, _ := b.benchmarks(args...)
	fmt.Println()
	row(headings...)
	fmt.Println("|---" + strings.Repeat("|--:", len(targets)) + "|")
	for _, benchmark := range programs.Benchmarks {
		call, remark, _ := strings.Cut(benchmark.Name, " ")
		cells := []string{strings.TrimSpace("`" + call + "` " + remark)}
		for _, target := range targets {
			cell := "–"
			for _, figure := range figures {
				if figure.Name == benchmark.Name && figure.Runtime.Name == string(target.Kind) {
					cell = wait(figure.MedianMS)
				}
			}
			cells = append(cells, cell)
		}
		row(cells...)
	}
}

// wait gives two digits, or three from 10 ms up.
func wait(ms float64) string {
	digits := func(value float64, count int) string {
		return strconv.FormatFloat(must(strconv.ParseFloat(strconv.FormatFloat(value, 'g', count, 64), 64)), 'f', -1, 64)
	}
	switch {
	case ms >= 10:
		return digits(ms, 3) + " ms"
	case ms >= 0.995:
		return digits(ms, 2) + " ms"
	case ms >= 0.995e-3:
		return digits(ms*1e3, 2) + " µs"
	}
	return digits(ms*1e6, 2) + " ns"
}
