package main

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"evbench/programs"
	"evbench/results"
	"evbench/runtimes"
)

const race = `setTimeout(() => console.log('timer'), 0); setImmediate(() => console.log('immediate'));`

// timerProgram prints its own delay, so that a baseline with no probe can report one too.
func timerProgram(ms int) string {
	return fmt.Sprintf(`const start = performance.now(); setTimeout(() => console.log('delay', performance.now() - start), %d);`, ms)
}

// predict times whole processes, on the examples and on the recorded cases.
func (b bench) predict() {
	const runs = 11
	for _, pattern := range []string{"programs/examples/*js", "models/testdata/cases/node/*js"} {
		var plain, predicted, named []float64
		paths := must(filepath.Glob(pattern))
		for i, input := range programs.Load(paths, nil) {
			if input.Err != nil || i%max(len(paths)/40, 1) != 0 || !slices.Contains(input.Program.Families(), runtimes.Node) {
				continue
			}
			_, node, _ := b.hyperfine(runs, "node", input.Name)
			_, model, _ := b.hyperfine(runs, b.binary, "predict", input.Name)
			_, told, _ := b.hyperfine(runs, b.binary, "predict", input.Name, "--model", "node@20")
			plain, predicted, named = append(plain, 1000*node), append(predicted, 1000*model), append(named, 1000*told)
		}
		row(fmt.Sprintf("`predict`, median of %d programs in `%s`", len(plain), filepath.Dir(pattern)),
			fmt.Sprintf("`node FILE`: %.1f ms", median(plain)), fmt.Sprintf("%.1f ms; %.1f ms with `--model`", median(predicted), median(named)),
			fmt.Sprintf("%.2f of the time; %.2f", median(predicted)/median(plain), median(named)/median(plain)), "")
	}
}

func rates(work, baselineName string, baseline, own float64, observed string) {
	row(work, fmt.Sprintf("%s: %.1f/s", baselineName, baseline), fmt.Sprintf("%.1f/s", own), fmt.Sprintf("%.1f times", own/baseline), observed)
}

func (b bench) nodeTrials() {
	const trials = 600
	path := b.write("race.js", race)
	mean, _, stdout := b.hyperfine(trials, "node", path)
	plainFirst := 0
	for pair := range slices.Chunk(strings.Fields(stdout), 2) {
		if pair[0] == "timer" {
			plainFirst++
		}
	}
	result, seconds := b.run(path, "--trials", strconv.Itoa(trials))
	ownFirst := 0
	for _, o := range result.Orderings {
		if o.Lines[0] == "timer" {
			ownFirst += o.Observed
		}
	}
	rates("Node trials, no waiting", "hyperfine", 1/mean, trials/seconds, fmt.Sprintf("timer first: %d%%, %d%%", 100*plainFirst/trials, 100*ownFirst/trials))

	for _, wait := range []struct{ ms, serial, trials int }{{100, 50, 200}, {1000, 10, 100}} {
		path := b.write("timer.js", timerProgram(wait.ms))
		mean, _, stdout := b.hyperfine(wait.serial, "node", path)
		result, seconds := b.run(path, "--runtime", "node", "--trials", strconv.Itoa(wait.trials))
		rates(fmt.Sprintf("Node trials, a %d ms timer", wait.ms), "hyperfine", 1/mean, float64(wait.trials)/seconds, delays(stdout, result))
	}
}

func delays(baseline string, own results.Result) string {
	var values []float64
	for _, match := range regexp.MustCompile(`delay ([\d.]+)`).FindAllStringSubmatch(baseline, -1) {
		values = append(values, must(strconv.ParseFloat(match[1], 64)))
	}
	return fmt.Sprintf("median delay: %.1f ms, %.1f ms", median(values), *own.Orderings[0].Variable[0].Median)
}

func (b bench) stress() {
	path := b.write("race.js", race)
	mean, _, _ := b.hyperfine(100, "node", path)
	_, without := b.run(path, "--trials", "200")
	result, with := b.run(path, "--trials", "200", "--stress")
	rates("`--stress` in Node", "hyperfine", 1/mean, float64(result.StressTrials)/(with-without), "counted apart")
}

func (b bench) examples() {
	took := measure(b.binary, "run", "--out", filepath.Join(b.folder, "examples"))
	row(fmt.Sprintf("`run`, all %d examples", len(programs.Examples())), "", fmt.Sprintf("%.0f s, %d MB", took.seconds, took.peakMB), "", "")
}
