package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/montanaflynn/stats"

	"evbench/drivers/delay"
	"evbench/hunt"
	"evbench/results"
)

const (
	huntSeeds = 3
	// overheadPairs of runs are made, one with the hooks and one without.
	overheadPairs = 5
	controlRuns   = 200
	runTimeout    = time.Minute
)

// A subject is an installed project with one race or none. Its package.json has a test script and, for a race, a
// pattern in race.prints that the failure's output matches.
type subject struct {
	name    string
	command delay.Command
	// prints is nil for a control.
	prints *regexp.Regexp
	// ctx ends at a signal, so that the subject's processes are ended too.
	ctx context.Context
}

// subjects yields those in the folder that HUNT_SUBJECTS names, each with its own tools on PATH.
func subjects(yield func(subject) bool) {
	folder := os.Getenv("HUNT_SUBJECTS")
	if folder == "" {
		return
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	path := os.Getenv("PATH")
	defer func() { check(os.Setenv("PATH", path)) }()
	for _, file := range must(filepath.Glob(filepath.Join(must(filepath.Abs(folder)), "*", "package.json"))) {
		var manifest struct {
			Scripts struct{ Test string }
			Race    struct{ Prints string }
		}
		check(json.Unmarshal(must(os.ReadFile(file)), &manifest))
		dir := filepath.Dir(file)
		s := subject{ctx: ctx, name: filepath.Base(dir), command: delay.Command{Args: strings.Fields(manifest.Scripts.Test), Dir: dir}}
		if manifest.Race.Prints != "" {
			s.prints = regexp.MustCompile(manifest.Race.Prints)
		}
		check(os.Setenv("PATH", filepath.Join(dir, "node_modules", ".bin")+string(os.PathListSeparator)+path))
		if !yield(s) {
			return
		}
	}
}

// hunt with untilFailure stops at the first failure, where the shrinking would begin.
func (s subject) hunt(seed uint64, runs int, untilFailure bool) *results.Hunt {
	ctx, stop := context.WithCancel(s.ctx)
	defer stop()
	file, _, err := hunt.Hunt(ctx, hunt.Options{Command: s.command, Runs: runs, Seed: seed, Progress: func(stage string) {
		if untilFailure && strings.HasPrefix(stage, "shrinking") {
			stop()
		}
	}})
	check(cmp.Or(err, s.ctx.Err()))
	return file.Hunt
}

func (s subject) isFoundBy(h *results.Hunt) bool {
	return h.Outcome == results.Race && s.prints.MatchString(h.Output)
}

// nacd runs NACD (github.com/andreendo/nacd) for about so long, and counts the runs that show the race.
func (s subject) nacd(folder string, budget time.Duration) (failures int, seconds float64) {
	// Under node --test it spawns without end, and it cannot follow Vitest into a forked process.
	args := slices.DeleteFunc(slices.Clone(s.command.Args), func(arg string) bool { return arg == "--test" })
	if args[0] == "vitest" {
		args = append(args, "--pool=threads")
	}
	command := delay.Command{Args: slices.Concat([]string{"node", filepath.Join(folder, "lib/cli/cli.js"), "plain2"}, args), Dir: s.command.Dir}
	for seconds < budget.Seconds() {
		run := must(command.RunPlain(s.ctx, runTimeout))
		seconds += run.Wall.Seconds()
		if run.Failed() && s.prints.MatchString(run.Output) {
			failures++
		}
	}
	return failures, seconds
}

// huntSpeed compares the seconds to a first failure with those of the copy of NACD that NACD names.
func (bench) huntSpeed() {
	if os.Getenv("NACD") == "" {
		return
	}
	folder, budget := must(filepath.Abs(os.Getenv("NACD"))), must(time.ParseDuration(cmp.Or(os.Getenv("NACD_TIME"), "12s")))
	var whereBothFind, everywhere []float64
	for s := range subjects {
		if s.prints == nil {
			continue
		}
		found, ours := 0, 0.0
		for seed := range uint64(huntSeeds) {
			h := s.hunt(seed+1, hunt.DefaultRuns, true)
			if s.isFoundBy(h) {
				found, h.Seconds = found+1, h.FirstFailure.Seconds
			}
			ours += h.Seconds
		}
		failures, seconds := s.nacd(folder, budget)
		// With no failure, the time spent is a lower bound.
		ours, theirs := ours/float64(max(found, 1)), seconds/float64(max(failures, 1))
		bound := ">"
		everywhere = append(everywhere, theirs/ours)
		if failures > 0 {
			whereBothFind, bound = append(whereBothFind, theirs/ours), ""
		}
		row("hunt: first failure of "+s.name, fmt.Sprintf("NACD: %s%.1f s", bound, theirs), fmt.Sprintf("%.2f s", ours), fmt.Sprintf("%s%.1f", bound, theirs/ours),
			fmt.Sprintf("%d failures in %.0f s, %d of %d hunts", failures, seconds, found, huntSeeds))
	}
	if len(whereBothFind) > 0 {
		row("hunt: geometric mean where NACD found the race", "", "", fmt.Sprintf("%.1f", must(stats.GeometricMean(whereBothFind))), fmt.Sprint(len(whereBothFind), " races"))
		row("hunt: geometric mean of all, at least", "", "", fmt.Sprintf("%.1f", must(stats.GeometricMean(everywhere))), fmt.Sprint(len(everywhere), " races"))
	}
}

// huntOverhead compares a run with the hooks and no delay with a plain one.
func (bench) huntOverhead() {
	for s := range subjects {
		var plain, hooked []float64
		for range overheadPairs {
			plain = append(plain, must(s.command.RunPlain(s.ctx, runTimeout)).Wall.Seconds())
			hooked = append(hooked, must(s.command.Run(s.ctx, delay.Plan{}, runTimeout)).Wall.Seconds())
		}
		row("hunt: hooks in "+s.name, fmt.Sprintf("plain: %.3f s", median(plain)), fmt.Sprintf("%.3f s", median(hooked)), fmt.Sprintf("%.2f times as long", median(hooked)/median(plain)), "")
	}
}

// huntAccuracy makes whole hunts: each race must be found, shrunk and replayed, and no control may fail.
func (bench) huntAccuracy() {
	for s := range subjects {
		if s.prints == nil {
			h := s.hunt(1, controlRuns, false)
			row("hunt: "+s.name, "", fmt.Sprintf("%s in %d runs", h.Outcome, h.Runs), "", strings.Join(h.Notes, " "))
			continue
		}
		var firstRuns []int
		reliable := 0
		for seed := range uint64(huntSeeds) {
			if h := s.hunt(seed+1, hunt.DefaultRuns, false); s.isFoundBy(h) {
				firstRuns = append(firstRuns, h.FirstFailure.Run)
				if len(h.Delays) <= 2 && 10*h.Replayed.Failed >= 9*h.Replayed.Of {
					reliable++
				}
			}
		}
		row("hunt: "+s.name, "", fmt.Sprintf("found in runs %v", firstRuns), "", fmt.Sprintf("%d of %d shrunk and replayed", reliable, huntSeeds))
	}
}
