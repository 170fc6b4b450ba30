package main

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"evbench/harness"
	"evbench/reports"
	"evbench/results"
	"evbench/runtimes"
)

// baseline holds the flags that compare waits.
type baseline struct {
	path    string
	file    results.File
	options harness.ChangeOptions
}

func (b *baseline) addThresholdFlag(command *cobra.Command) {
	b.options.ThresholdPercent = harness.DefaultThreshold
	command.Flags().Var((*percent)(&b.options.ThresholdPercent), "threshold", "fail when a wait is longer than the one that it is compared with by this much")
}

func (b *baseline) addFlags(command *cobra.Command) {
	command.Flags().StringVar(&b.path, "baseline", "", "compare each wait with these saved `results`, and fail on a slowdown")
	b.addThresholdFlag(command)
}

// open finds an unusable baseline before any work is done.
func (b *baseline) open(command *cobra.Command, specs []string) (err error) {
	given := command.Flags().Changed("baseline")
	b.options.Enforced = given || command.Flags().Changed("threshold")
	switch {
	case !given && b.options.Enforced && len(specs) != 2:
		return usageError(command, "--threshold needs something to compare: give --baseline, or --runtime twice")
	case !given:
		return nil
	case b.path == "":
		return usageError(command, "--baseline needs the results.json of an earlier --out")
	}
	b.path = namedFile(b.path, reports.ResultsName)
	b.file, err = results.Read(b.path)
	if err != nil {
		return err
	}
	isTrial := func(result results.Result) bool { return result.Runtime != nil }
	if command.Name() == "bench" && len(b.file.Benchmarks) == 0 || command.Name() == "run" && !slices.ContainsFunc(b.file.Results, isTrial) {
		return usageError(command, b.path+" is no baseline: it holds no results of 'evbench "+command.Name()+"'")
	}
	return nil
}

// compare holds a run against the baseline or, if there is none, the second of two runtimes against the first.
func (b *baseline) compare(file *results.File, specs []string) {
	switch {
	case b.path != "":
		harness.CompareWithBaseline(file, b.file, b.path, b.options)
	case len(specs) == 2:
		first, _ := runtimes.Split(specs[0])
		harness.CompareRuntimes(file, first, b.options)
	}
}

// namedFile lets a folder stand for the file of some name in it.
func namedFile(path, name string) string {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return filepath.Join(path, name)
	}
	return path
}

// A percent is a flag that may end in its sign.
type percent float64

func (p *percent) String() string { return strconv.FormatFloat(float64(*p), 'g', -1, 64) + "%" }
func (*percent) Type() string     { return "percent" }

func (p *percent) Set(text string) error {
	value, err := strconv.ParseFloat(strings.TrimSuffix(text, "%"), 64)
	if err != nil || !(value >= 0 && value <= 1e6) {
		return errors.New("give a percentage, as in 10 or 2.5%")
	}
	*p = percent(value)
	return nil
}

// A loadFlag takes one of the loads that a command offers.
type loadFlag struct {
	load    *results.Load
	choices []string
}

func (f loadFlag) String() string { return string(*f.load) }
func (f loadFlag) Type() string   { return strings.Join(f.choices, "|") }

func (f loadFlag) Set(text string) error {
	if !slices.Contains(f.choices, text) {
		return errors.New("give one of " + strings.Join(f.choices, ", "))
	}
	*f.load = results.Load(text)
	return nil
}

func addLoadFlag(command *cobra.Command, load *results.Load, usage string, offered ...results.Load) {
	*load = results.NoLoad
	flag := loadFlag{load, []string{string(results.NoLoad)}}
	for _, choice := range offered {
		flag.choices = append(flag.choices, string(choice))
	}
	command.Flags().Var(flag, "load", usage)
	complete(command, "load", flag.choices...)
}
