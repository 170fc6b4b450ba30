// Evbench predicts the orders in which a JavaScript program can print, and checks them against real runtimes.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"evbench/internal/results"
	"evbench/programs"
)

// version is set by the linker in a release build.
var version string

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	status := evbench(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
	stop()
	os.Exit(int(status))
}

// An app is one invocation.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	status         results.Status
}

func evbench(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) results.Status {
	a := &app{stdin: stdin, stdout: stdout, stderr: stderr}
	root := &cobra.Command{
		Use:   "evbench",
		Short: "Predict every order in which a JavaScript program can print, and check it against real Node and Chrome",
		Long: `evbench predicts every order in which a JavaScript program can print and when its timers fire,
then runs it many times in real Node and real headless Chrome and compares the two.

Exit codes: 0 all agree; 1 a disagreement or a broken claim; 2 bad usage, input or set-up;
3 a program could not be judged.`,
		Example: `  evbench run                  # the built-in examples
  evbench run race.js          # predict, run and compare
  evbench predict race.js      # the model alone; needs neither Node nor Chrome
  evbench explain race.js      # why the orders differ`,
		Version:       buildVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(a.runCommand(), a.predictCommand(), a.explainCommand(), a.fuzzCommand(), a.reportCommand())
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return fmt.Errorf("%w; see '%s --help'", err, command.CommandPath())
	})
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)
	if err := root.ExecuteContext(ctx); err != nil {
		a.complain(err.Error())
		return results.Errored
	}
	return a.status
}

// load is programs.Load, with a read of stdin that Ctrl-C can end.
func (a *app) load(ctx context.Context, paths []string) []programs.Input {
	reader, writer := io.Pipe()
	if slices.Contains(paths, "-") {
		defer context.AfterFunc(ctx, func() { writer.CloseWithError(errors.New("interrupted")) })()
		go func() {
			_, err := io.Copy(writer, a.stdin)
			writer.CloseWithError(err)
		}()
	}
	return programs.Load(paths, reader)
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); version == "" && ok && info.Main.Version != "(devel)" && info.Main.Version != "" {
		return info.Main.Version
	} else if version == "" {
		return "devel"
	}
	return version
}
