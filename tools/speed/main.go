// Bench measures an evbench binary beside its baselines, in one run, and prints Markdown tables.
// It needs Linux, hyperfine, and playwright-core on NODE_PATH; make bench sees to the last two.
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/montanaflynn/stats"

	"evbench/results"
)

// A bench holds the binary under test and a folder for its inputs.
type bench struct{ binary, folder string }

func main() {
	if len(os.Args) < 2 {
		log.Fatal("usage: bench EVBENCH [SECTION]")
	}
	// This variable more than doubles Node's start-up, on both sides.
	check(os.Unsetenv("NODE_EXTRA_CA_CERTS"))
	b := bench{must(filepath.Abs(os.Args[1])), must(os.MkdirTemp("", "evbench-bench-"))}
	defer func() { check(os.RemoveAll(b.folder)) }()
	wanted := regexp.MustCompile(strings.Join(os.Args[2:], "|"))
	fmt.Println("| Work | Baseline | evbench | Ratio | Observed: baseline, evbench |\n|---|---|---|---|---|")
	for _, section := range []struct {
		name string
		run  func()
	}{{"predict", b.predict}, {"node", b.nodeTrials}, {"stress", b.stress}, {"chrome", b.chromeTrials}, {"examples", b.examples}, {"growth", b.growth},
		{"search", b.search}, {"packages", b.packages},
		{"hunt-speed", b.huntSpeed}, {"hunt-overhead", b.huntOverhead}, {"hunt-accuracy", b.huntAccuracy},
		{"bench-rates", b.loopRates}, {"bench-gate", b.loopGate}, {"bench-table", b.loopTable}} {
		if wanted.MatchString(section.name) {
			section.run()
		}
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func row(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }

func (b bench) write(name, text string) string {
	path := filepath.Join(b.folder, name)
	check(os.MkdirAll(filepath.Dir(path), 0o700))
	check(os.WriteFile(path, []byte(text), 0o600))
	return path
}

// A timing is one command, measured from outside.
type timing struct {
	stdout  string
	seconds float64
	// peakMB is the command's own memory, without its children's.
	peakMB int
}

func measure(name string, args ...string) timing { return measureAllowing(0, name, args...) }

// measureAllowing is measure for a command that may also end with one other exit code.
func measureAllowing(exit int, name string, args ...string) timing {
	var stdout, stderr strings.Builder
	command := exec.Command(name, args...)
	command.Stdout, command.Stderr = &stdout, &stderr
	start := time.Now()
	check(command.Start())
	done, peakKB := make(chan error), 0
	go func() { done <- command.Wait() }()
	highWater := regexp.MustCompile(`VmHWM:\s*(\d+)`)
	for {
		select {
		case err := <-done:
			if err != nil && command.ProcessState.ExitCode() != exit {
				log.Fatalf("%v: %v\n%s%.2000s", command, err, &stderr, &stdout)
			}
			return timing{stdout.String(), time.Since(start).Seconds(), peakKB >> 10}
		case <-time.After(10 * time.Millisecond):
			status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", command.Process.Pid)) // it may have just ended
			if match := highWater.FindSubmatch(status); match != nil {
				peakKB = max(peakKB, must(strconv.Atoi(string(match[1]))))
			}
		}
	}
}

// run makes trials of one program, and returns its result and how long the whole command took.
func (b bench) run(args ...string) (results.Result, float64) {
	took := measure(b.binary, append([]string{"run", "--format", "json"}, args...)...)
	return took.result(), took.seconds
}

// result reads the first in a command's JSON.
func (t timing) result() results.Result {
	var file results.File
	check(json.Unmarshal([]byte(t.stdout), &file))
	return file.Results[0]
}

// hyperfine runs a command serially, and returns the mean and median seconds and all that it printed.
func (b bench) hyperfine(runs int, command ...string) (mean, middle float64, stdout string) {
	export := filepath.Join(b.folder, "hyperfine.json")
	line := "'" + strings.Join(command, "' '") + "'"
	took := measure("hyperfine", "--shell=none", "--style=none", "--ignore-failure", "--output=inherit", "--runs", strconv.Itoa(runs), "--export-json", export, line)
	var exported struct {
		Results []struct{ Mean, Median float64 }
	}
	check(json.Unmarshal(must(os.ReadFile(export)), &exported))
	return exported.Results[0].Mean, exported.Results[0].Median, took.stdout
}

func median(values []float64) float64 { return must(stats.Median(values)) }
