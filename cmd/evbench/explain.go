package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"evbench/harness"
	"evbench/programs"
	"evbench/reports/explain"
	"evbench/results"
)

func (a *app) explainCommand() *cobra.Command {
	var options harness.Options
	var number, against int
	var unfold bool
	var format string
	command := &cobra.Command{
		Use:   "explain FILE [-- PROGRAM_ARGS]",
		Short: "Step through one ordering, and say where and why it parts from the others",
		Long: `Explain steps through one ordering in the model alone, and says where and why it parts from the others.
FILE is a program, - for stdin, or one block of a Markdown file, named as predict names it.`,
		Example: `  evbench explain race.js
  evbench explain race.js --ordering 2 --model node@20
  evbench explain race.js --format svg > race.svg
  evbench explain post.md:12`,
		RunE: func(command *cobra.Command, args []string) error {
			paths := splitArgs(command, args, &options)
			if len(paths) != 1 || len(options.Models) > 1 {
				return usageError(command, "name one file, and at most one model")
			}
			chosen := command.Flags().Changed("against")
			switch {
			case format != "text" && format != "svg":
				return usageError(command, fmt.Sprintf("unknown format %q: the formats are text and svg", format))
			case chosen && (format != "svg" || against == number):
				return usageError(command, "--against goes with --format svg, and names another ordering than --ordering")
			}
			input, err := a.loadOne(command.Context(), paths[0])
			if err != nil {
				return err
			}
			options.Traced = func(n int, _ bool) bool { return n <= firstTraced || n == number || n == against }
			file, err := harness.Predict(command.Context(), []programs.Input{input}, options)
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
			if format == "svg" {
				return a.draw(result, number, against, chosen, explain.Detail(unfold))
			}
			return explain.Write(a.stdout, result, number, explain.Detail(unfold), styleOf(a.stdout))
		},
	}
	addModelFlags(command, &options)
	command.Flags().IntVar(&number, "ordering", 1, "which ordering, as predict numbers them")
	command.Flags().BoolVar(&unfold, "unfold", false, "show every step and call inside packages, and every repeat of a step")
	command.Flags().StringVar(&format, "format", "text", "what to print: text, or svg for a picture of the timeline")
	command.Flags().IntVar(&against, "against", 0, "the `ordering` to draw beside it, or 0 for none (default: the one that it races)")
	complete(command, "format", "text", "svg")
	return command
}

// draw prints the picture of an ordering, beside the chosen one or else its nearest rival.
func (a *app) draw(result results.Result, number, against int, chosen bool, detail explain.Detail) error {
	if err := explain.Check(result, number); err != nil {
		return err
	}
	if err := explain.Check(result, cmp.Or(against, number)); err != nil {
		return err
	}
	parting, _ := explain.Cause(result, number)
	if chosen {
		parting, _ = explain.Between(result, number, against)
	}
	_, err := io.WriteString(a.stdout, explain.Picture(result, number, parting, detail))
	return err
}

// loadOne loads the one program that a name stands for: a file's, or the Markdown block at FILE:LINE.
func (a *app) loadOne(ctx context.Context, name string) (programs.Input, error) {
	inputs := a.load(ctx, []string{name})
	if len(inputs) > 1 {
		return inputs[0], fmt.Errorf("%s holds %d programs; name one, such as %s", name, len(inputs), inputs[0].Name)
	}
	return inputs[0], inputs[0].Err
}
