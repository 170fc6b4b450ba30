package main

import (
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"evbench/reports"
	"evbench/results"
)

func (a *app) reportCommand() *cobra.Command {
	var out output
	command := &cobra.Command{
		Use:   "report RESULTS.json...",
		Short: "Render saved results again, merging several files",
		Long: `Report renders saved results again and runs nothing. Several files are set side by side, never pooled.
A folder stands for the results.json in it. The exit code is that of the results.`,
		Example: `  evbench report out/results.json --format markdown
  evbench report node-*/results.json --out merged`,
		RunE: func(command *cobra.Command, paths []string) (err error) {
			if len(paths) == 0 {
				return usageError(command, "name a results.json that 'evbench run --out' wrote")
			}
			files := make([]results.File, len(paths))
			for i, path := range paths {
				if info, err := os.Stat(path); err == nil && info.IsDir() {
					paths[i] = filepath.Join(path, reports.ResultsName)
				}
				if files[i], err = results.Read(paths[i]); err != nil {
					return err
				}
				if files[i].Hunt != nil && len(paths) > 1 {
					return usageError(command, paths[i]+" is a hunt, which cannot be merged with other results")
				}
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
	out.addFlags(command)
	return command
}
