package main

import (
	"errors"

	"github.com/spf13/cobra"

	"evbench/internal/explain"
	"evbench/internal/harness"
	"evbench/internal/results"
)

// rivalsTraced is how many orderings an explanation can set the chosen one against.
const rivalsTraced = 8

func (a *app) explainCommand() *cobra.Command {
	var options harness.Options
	var number int
	command := &cobra.Command{
		Use:   "explain FILE [-- PROGRAM_ARGS]",
		Short: "Step through one ordering, and say where and why it parts from the others",
		Example: `  evbench explain race.js
  evbench explain race.js --ordering 2 --model node@20`,
		RunE: func(command *cobra.Command, args []string) error {
			paths := splitArgs(command, args, &options)
			if len(paths) != 1 || len(options.Models) > 1 {
				return usageError(command, "name one file, and at most one model")
			}
			inputs := a.load(command.Context(), paths)
			if len(inputs) > 1 {
				return usageError(command, paths[0]+" holds several programs, and explain takes one")
			}
			options.Traced = func(n int, _ bool) bool { return n <= rivalsTraced || n == number }
			file, err := harness.Predict(command.Context(), inputs, options)
			switch {
			case err != nil:
				return err
			case len(file.Results) == 0:
				return errors.New(file.Partial)
			}
			result := file.Results[0]
			if result.Error != "" {
				return errors.New(result.Error)
			}
			a.status = result.Verdict.Status()
			if a.status == results.Unjudged && (len(result.Orderings) == 0 || result.Orderings[0].Trace == nil) {
				a.complain(result.Program + ": " + result.Reason)
				return nil
			}
			return explain.Write(a.stdout, result, number, styleOf(a.stdout))
		},
	}
	addModelFlags(command, &options)
	command.Flags().IntVar(&number, "ordering", 1, "which ordering, as predict numbers them")
	return command
}
