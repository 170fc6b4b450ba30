package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"evbench/harness"
	"evbench/reports"
	"evbench/runtimes"
)

func (a *app) fuzzCommand() *cobra.Command {
	var options harness.FuzzOptions
	var specs []string
	var folderName string
	command := &cobra.Command{
		Use:   "fuzz",
		Short: "Look for the model's mistakes with generated programs",
		Long: `Fuzz generates programs that end, runs each in the model and in a real runtime, and shrinks
those on which the two differ. One seed always gives the same programs.

It exits 0 when nothing disagrees and under 2% of the programs went unjudged.`,
		Example: `  evbench fuzz
  evbench fuzz --runtime chrome --seed 7 --programs 2000 --out findings`,
		RunE: func(command *cobra.Command, args []string) (err error) {
			switch {
			case len(args) > 0:
				return usageError(command, "fuzz makes its own programs, and takes no path")
			case options.Programs < 1:
				return usageError(command, "--programs must be at least 1")
			}
			targets := make([]harness.Target, len(specs))
			for i, spec := range specs {
				targets[i], err = harness.FindTarget(command.Context(), spec, nil)
				if err != nil {
					return err
				}
			}
			var folder *reports.Folder
			if folderName != "" {
				folder, err = reports.OpenFolder(folderName)
				if err != nil {
					return err
				}
			}
			for _, target := range targets {
				if err := a.fuzz(command.Context(), target, options, folder); err != nil || command.Context().Err() != nil {
					return err
				}
			}
			return nil
		},
	}
	flags := command.Flags()
	flags.StringArrayVar(&specs, "runtime", []string{string(runtimes.Node)}, "a `runtime`: "+strings.Join(runtimes.Names(), ", ")+", or KIND=PATH")
	flags.Uint64Var(&options.Seed, "seed", 1, "the seed of the programs")
	flags.IntVar(&options.Programs, "programs", 200, "how many programs to try in each runtime")
	flags.BoolVar(&options.Shrink, "shrink", true, "cut each finding down to a few lines")
	flags.BoolVar(&options.Stress, "stress", false, "give each program 8 more trials, with random stalls")
	flags.StringVar(&folderName, "out", "", "save the findings in this `folder` (default: print the disagreements)")
	complete(command, "runtime", runtimes.Names()...)
	return command
}

func (a *app) fuzz(ctx context.Context, target harness.Target, options harness.FuzzOptions, folder *reports.Folder) error {
	progress := a.newProgress("programs")
	options.Progress = progress
	options.Found = func(finding harness.Finding) error {
		progress.Notice(finding.FileName + ": " + finding.Reason)
		if folder != nil {
			return folder.Add(finding.FileName, finding.Source)
		}
		if finding.Kind != harness.Disagreement {
			return nil
		}
		_, err := fmt.Fprintln(a.stdout, finding.Source)
		return err
	}
	progress.Begin(options.Programs)
	summary, err := harness.Fuzz(ctx, target, options)
	progress.end()
	if err != nil {
		return err
	}
	if summary.Interrupted {
		a.complain("interrupted before every program was finished")
	}
	a.status = a.status.Worse(summary.Status())
	_, err = fmt.Fprintf(a.stdout, "%s %s, seed %d: programs %d, disagreements %d, not judged %d, followed but not listed %d; %.1f programs a second\n",
		target.Kind, target.Version, options.Seed, summary.Programs, summary.Counts[harness.Disagreement], summary.Counts[harness.NotJudged],
		summary.Counts[harness.Unlisted], float64(summary.Programs)/summary.Elapsed.Seconds())
	return err
}
