// Evbench predicts the orders in which a JavaScript program can print, and checks them against real runtimes.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"slices"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"evbench/programs"
	"evbench/results"
)

func main() {
	postponeFirstCollection()
	os.Exit(int(evbench(untilInterrupted(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr)))
}

// postponeFirstCollection lets the heap reach 16 MB, and not 4, before Go first collects it. Most commands end sooner.
func postponeFirstCollection() {
	if os.Getenv("GOGC") == "" {
		usual := debug.SetGCPercent(400)
		runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
	}
}

// cleanUpTime is how long evbench has, after a signal, to stop its trials and report what is finished.
const cleanUpTime = 5 * time.Second

// untilInterrupted ends at the first signal, which lets evbench clean up. A later one, or cleanUpTime, ends it wherever it is stuck.
func untilInterrupted() context.Context {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // catching it would undo nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	// One signal can arrive twice, through the process and through its group.
	context.AfterFunc(ctx, func() {
		time.AfterFunc(time.Second, stop)
		time.AfterFunc(cleanUpTime, func() {
			fmt.Fprintln(os.Stderr, "evbench: interrupted, and stopped before it could report")
			os.Exit(int(results.Unjudged))
		})
	})
	return ctx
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

Exit codes: 0 all agree; 1 a disagreement, a broken claim or a slowdown; 2 bad usage, input or set-up;
3 a program could not be judged.`,
		Example: `  evbench run                  # the built-in examples
  evbench run race.js          # predict, run and compare
  evbench predict race.js      # the model alone; needs neither Node nor Chrome
  evbench explain race.js      # why the orders differ
  evbench bench                # how fast each way to get called back is
  evbench hunt -- npm test     # make a flaky test fail, and say why`,
		Version:       buildVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(a.runCommand(), a.benchCommand(), a.predictCommand(), a.explainCommand(), a.huntCommand(), a.fuzzCommand(), a.reportCommand())
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return usageError(command, err.Error())
	})
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)
	if err := root.ExecuteContext(ctx); err != nil {
		a.complain(withAdvice(err, root, args).Error())
		return results.Errored
	}
	return a.status
}

// withAdvice words the mistake of naming a file where the command belongs.
func withAdvice(err error, root *cobra.Command, args []string) error {
	if _, _, unknown := root.Find(args); unknown == nil {
		return err
	}
	if _, missing := os.Stat(args[0]); missing == nil {
		return usageError(root, fmt.Sprintf("name a command first, as in 'evbench run %s'", args[0]))
	}
	return err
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
