package main

import (
	"strings"

	"github.com/spf13/cobra"

	"evbench/harness"
	"evbench/programs"
	"evbench/results"
	"evbench/runtimes"
)

const (
	// maxTrials keeps a slip of the keyboard from running for days.
	maxTrials = 1_000_000
	// exampleTrials keeps the run of all examples under a minute on two cores.
	exampleTrials = 30
)

func (a *app) runCommand() *cobra.Command {
	options := harness.RunOptions{Version: buildVersion(), Timeout: harness.DefaultTimeout}
	var out output
	var against baseline
	command := &cobra.Command{
		Use:   "run [PATH...] [-- PROGRAM_ARGS]",
		Short: "Predict, run in real runtimes, and compare",
		Long: `Run predicts each program's orderings and timer delays, runs it many times for real, and says
whether the two agree. The program runs with your rights, so give it only code that you trust.

A PATH is a JavaScript, HTML or Markdown file, a folder, or - for stdin. With none, the built-in examples run.`,
		Example: `  evbench run race.js --trials 200 --confirm --out report
  evbench run post.md
  evbench run src/ --runtime node=node20/bin/node --runtime node=node24/bin/node --same`,
		RunE: func(command *cobra.Command, args []string) error {
			paths := splitArgs(command, args, &options.Options)
			switch {
			case len(paths) == 0 && command.ArgsLenAtDash() >= 0:
				return usageError(command, "name a program before --, which only starts its arguments; to run a command, use 'evbench hunt -- COMMAND'")
			case options.Trials < 1 || options.Trials > maxTrials:
				return usageError(command, "--trials must be from 1 to 1000000")
			case options.Timeout == 0:
				return usageError(command, "--timeout must be above 0")
			case options.Jobs < 0:
				return usageError(command, "--jobs cannot be negative")
			case len(options.Models) > 1:
				return usageError(command, "run takes one --model; predict takes several")
			}
			inputs := a.load(command.Context(), paths)
			if err := against.open(command, options.Runtimes); err != nil {
				return err
			}
			if err := out.open(append(filesOf(inputs), against.path)...); err != nil {
				return err
			}
			options.TrialsGiven = command.Flags().Changed("trials")
			if len(paths) == 0 {
				inputs = programs.Examples()
				if !options.TrialsGiven {
					options.Trials = exampleTrials
				}
			}
			options.Traced = out.traced
			if out.folder != nil {
				options.SaveScript = out.folder.Add
			}
			progress := a.newProgress("trials")
			options.Progress = progress
			file, err := harness.Run(command.Context(), inputs, options)
			progress.end()
			if err != nil {
				return err
			}
			defer a.pointToHunt(inputs)
			against.compare(&file, options.Runtimes)
			return a.deliver(&out, file)
		},
	}
	flags := command.Flags()
	flags.StringArrayVar(&options.Runtimes, "runtime", nil, "a `runtime`: "+strings.Join(runtimes.Names(), ", ")+", or KIND=PATH (default: those whose globals the program uses)")
	flags.IntVar(&options.Trials, "trials", harness.DefaultTrials, "trials of each program in each runtime; 30 for the examples")
	flags.Var((*duration)(&options.Timeout), "timeout", "stop a trial after this long")
	flags.IntVar(&options.Jobs, "jobs", 0, "the most trials at once (default: as many as do not disturb each other)")
	flags.BoolVar(&options.Stress, "stress", false, "add 20 times as many fast trials with random stalls, counted apart")
	flags.Uint64Var(&options.Seed, "seed", 1, "the seed of --stress")
	flags.BoolVar(&options.Confirm, "confirm", false, "make each unseen ordering happen, by injecting the stalls that it needs")
	flags.BoolVar(&options.Same, "same", false, "fail when the runtimes' orderings differ")
	complete(command, "runtime", runtimes.Names()...)
	addModelFlags(command, &options.Options)
	addDeterministicFlag(command, &options.Options)
	addLoadFlag(command, &options.Load, "keep every core busy during the trials", results.CPULoad)
	against.addFlags(command)
	out.addFlags(command)
	return command
}

func filesOf(inputs []programs.Input) []string {
	files := make([]string, len(inputs))
	for i, input := range inputs {
		files[i] = input.File()
	}
	return files
}
