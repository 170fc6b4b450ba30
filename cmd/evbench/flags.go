package main

import (
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"evbench/harness"
)

// A duration is a flag that takes a bare number as milliseconds.
type duration time.Duration

func (d *duration) String() string { return time.Duration(*d).String() }
func (*duration) Type() string     { return "duration" }

func (d *duration) Set(text string) error {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "ms"
	}
	value, err := time.ParseDuration(text)
	if err != nil || value < 0 || value > 24*time.Hour {
		return errors.New("give a time from 0 to 24h, as in 10ms or 2s")
	}
	*d = duration(value)
	return nil
}

// addModelFlags adds what every command that predicts takes.
func addModelFlags(command *cobra.Command, options *harness.Options) {
	flags := command.Flags()
	options.Stall = harness.DefaultStall
	flags.StringSliceVar(&options.Models, "model", nil, "the `model`: chrome, node, or node@MAJOR (default: what suits the program)")
	flags.Var((*duration)(&options.Stall), "stall", "list orderings that need at most this much time lost to the machine")
	flags.StringArrayVar(&options.NodeFlags, "node-arg", nil, "a `flag` for Node, as in --node-arg=--unhandled-rejections=warn")
	complete(command, "model", "chrome", "node", "node@10", "node@18", "node@20", "node@22", "node@24", "node@26")
}

func addDeterministicFlag(command *cobra.Command, options *harness.Options) {
	command.Flags().BoolVar(&options.Deterministic, "deterministic", false, "fail unless each program has exactly one ordering")
}

// splitArgs returns the paths, and completes the options from what follows "--" and from which flags were given.
func splitArgs(command *cobra.Command, args []string, options *harness.Options) []string {
	options.ClaimStall = harness.DefaultClaimStall
	if command.Flags().Changed("stall") {
		options.ClaimStall = options.Stall
	}
	if dash := command.ArgsLenAtDash(); dash >= 0 {
		options.Args = args[dash:]
		return args[:dash]
	}
	return args
}

func usageError(command *cobra.Command, problem string) error {
	return fmt.Errorf("%s; see '%s --help'", problem, command.CommandPath())
}
