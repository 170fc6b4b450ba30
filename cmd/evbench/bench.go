package main

import (
	"strings"

	"github.com/spf13/cobra"

	"evbench/harness"
	"evbench/programs"
	"evbench/results"
	"evbench/runtimes"
)

func (a *app) benchCommand() *cobra.Command {
	options := harness.BenchOptions{Version: buildVersion()}
	var out output
	var against baseline
	var names []string
	for _, benchmark := range programs.Benchmarks {
		names = append(names, benchmark.Name)
	}
	command := &cobra.Command{
		Use:   "bench [NAME...]",
		Short: "Time each way to get called back, in each runtime",
		Long: `Bench times each way to get called back, in each installed runtime: the wait from the call to the
callback, and the rate of a chain in which each callback asks for the next.

A NAME picks benchmarks, and setTimeout picks all of its delays:
  ` + strings.Join(names, "\n  "),
		Example: `  evbench bench --out before
  evbench bench --baseline before
  evbench bench setTimeout --load loop
  evbench bench --runtime node --runtime bun`,
		ValidArgsFunction: cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp),
		RunE: func(command *cobra.Command, names []string) error {
			if options.Trials < 1 || options.Trials > maxTrials {
				return usageError(command, "--trials must be from 1 to 1000000")
			}
			benchmarks, err := programs.SelectBenchmarks(names)
			if err != nil {
				return err
			}
			if err := against.open(command, options.Runtimes); err != nil {
				return err
			}
			if err := out.open(against.path); err != nil {
				return err
			}
			progress := a.newProgress("trials")
			options.Progress = progress
			file, err := harness.Bench(command.Context(), benchmarks, options)
			progress.end()
			if err != nil {
				return err
			}
			against.compare(&file, options.Runtimes)
			return a.deliver(&out, file)
		},
	}
	flags := command.Flags()
	flags.StringArrayVar(&options.Runtimes, "runtime", nil, "a `runtime`: "+strings.Join(runtimes.Names(), ", ")+", or KIND=PATH (default: those installed, but for firefox)")
	flags.IntVar(&options.Trials, "trials", harness.DefaultBenchTrials, "fresh processes for each runtime")
	complete(command, "runtime", runtimes.Names()...)
	addLoadFlag(command, &options.Load, "keep every core (cpu) or the event loop itself (loop) busy meanwhile", results.CPULoad, results.LoopLoad)
	against.addFlags(command)
	out.addFlags(command)
	return command
}
