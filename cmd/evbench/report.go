package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"evbench/harness"
	"evbench/reports"
	"evbench/results"
)

func (a *app) reportCommand() *cobra.Command {
	var out output
	var against baseline
	command := &cobra.Command{
		Use:   "report RESULTS.json...",
		Short: "Render saved results again, merging several files",
		Long: `Report renders saved results again and runs nothing. Several files are set side by side, never pooled.
Of two files, the first is the baseline with which the waits of the second are compared.
A folder stands for the results.json in it. The exit code is that of the results.`,
		Example: `  evbench report out/results.json --format markdown
  evbench report node-*/results.json --out merged`,
		RunE: func(command *cobra.Command, paths []string) (err error) {
			if len(paths) == 0 {
				return usageError(command, "name a results.json that 'evbench run --out' wrote")
			}
			files := make([]results.File, len(paths))
			for i, path := range paths {
				paths[i] = namedFile(path, reports.ResultsName)
				files[i], err = results.Read(paths[i])
				if err != nil {
					return err
				}
				if files[i].Hunt != nil && len(paths) > 1 {
					return usageError(command, paths[i]+" is a hunt, which cannot be merged with other results")
				}
				if (files[i].Benchmarks == nil) != (files[0].Benchmarks == nil) {
					return usageError(command, "only one of "+paths[0]+" and "+paths[i]+" is from 'evbench bench', so they cannot be merged")
				}
				for run := 0; run < len(files[i].Runs) && len(paths) > 1; run++ {
					files[i].Runs[run].File = cmp.Or(files[i].Runs[run].File, paths[i])
				}
			}
			against.options.Enforced = command.Flags().Changed("threshold")
			if len(paths) == 2 {
				harness.CompareWithBaseline(&files[1], files[0], paths[0], against.options)
			} else if against.options.Enforced {
				return usageError(command, "--threshold needs two files: the baseline, and then the results to hold against it")
			}
			if len(paths) == 1 {
				out.rendered = paths[0]
			}
			if err := out.open(paths...); err != nil {
				return err
			}
			return a.deliver(&out, results.Merge(files...))
		},
	}
	against.addThresholdFlag(command)
	out.addFlags(command)
	return command
}
