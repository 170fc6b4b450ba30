package main

import (
	"github.com/spf13/cobra"

	"evbench/harness"
)

func (a *app) predictCommand() *cobra.Command {
	var options harness.Options
	var out output
	command := &cobra.Command{
		Use:   "predict PATH... [-- PROGRAM_ARGS]",
		Short: "List every ordering that the model allows, without running anything real",
		Long: `Predict runs each program in the model alone. It needs neither Node nor Chrome, and never writes
a file or opens a socket. A PATH is a file, a folder, or - for stdin.`,
		Example: `  evbench predict race.js
  evbench predict race.js --model node@18 --model node@24
  evbench predict src/ --deterministic`,
		RunE: func(command *cobra.Command, args []string) error {
			paths := splitArgs(command, args, &options)
			if len(paths) == 0 {
				return usageError(command, "name a file or a folder, or - for stdin")
			}
			if err := out.open(); err != nil {
				return err
			}
			options.Traced = out.traced
			file, err := harness.Predict(command.Context(), a.load(command.Context(), paths), options)
			if err != nil {
				return err
			}
			return a.deliver(&out, file)
		},
	}
	addModelFlags(command, &options)
	addDeterministicFlag(command, &options)
	out.addFormatFlag(command)
	return command
}
