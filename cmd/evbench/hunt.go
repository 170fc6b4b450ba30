package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"evbench/hunt"
	"evbench/reports"
	"evbench/reports/display"
	"evbench/results"
)

const (
	maxHuntRuns = 1_000_000
	maxHuntJobs = 256
)

func (a *app) huntCommand() *cobra.Command {
	var options hunt.Options
	var out output
	var replayPath string
	var skip []string
	command := &cobra.Command{
		Use:   "hunt [flags] -- COMMAND...",
		Short: "Make a flaky test fail, and say why",
		Long: `Hunt runs any command that starts Node, again and again, with the delays that a slow disk, a slow network or a
stalled process could cause. When it fails, hunt finds the delay that matters, names both sides of the race, and
saves a replay. The project needs no change.

Exit codes: 1 a failure was found, or happened again; 0 none did; 2 the command cannot start, or always fails;
3 not judged: no Node was reached, a failure did not come back, or the replay no longer fits.`,
		Example: `  evbench hunt -- npm test
  evbench hunt --out flake -- npx mocha test/cache.js
  evbench hunt --replay flake/replay.json -- npx mocha test/cache.js`,
		RunE: func(command *cobra.Command, args []string) error {
			switch {
			case len(args) == 0:
				return usageError(command, "name the command to run, as in 'evbench hunt -- npm test'")
			case options.Runs < 1 || options.Runs > maxHuntRuns:
				return usageError(command, "--runs must be from 1 to 1000000")
			case options.Jobs < 1 || options.Jobs > maxHuntJobs:
				return usageError(command, "--jobs must be from 1 to 256")
			case len(skip) > 0 && replayPath != "":
				return usageError(command, "--skip does not go with --replay, whose delays are fixed")
			case options.Timeout == 0 && command.Flags().Changed("timeout"):
				return usageError(command, "--timeout must be above 0")
			}
			for _, kind := range skip {
				if !slices.Contains(hunt.Kinds(), kind) {
					return usageError(command, fmt.Sprintf("--skip cannot take %q: the kinds are %s", kind, display.List(hunt.Kinds())))
				}
				options.Skip = append(options.Skip, hunt.Kind(kind))
			}
			options.Command.Args = args
			if replayPath != "" && !command.Flags().Changed("runs") {
				options.Runs = hunt.DefaultReplays
			}
			if err := out.open(); err != nil {
				return err
			}
			if replayPath != "" {
				return a.replay(command.Context(), replayPath, options, &out)
			}
			return a.hunt(command.Context(), options, &out)
		},
	}
	flags := command.Flags()
	flags.SetInterspersed(false) // The command's own flags are its own, even without "--".
	flags.IntVar(&options.Runs, "runs", hunt.DefaultRuns, "the most runs to search in; 3 with --replay")
	flags.Uint64Var(&options.Seed, "seed", 1, "the seed of the delays")
	flags.Var((*duration)(&options.Timeout), "timeout", "count a run as a hang after this long")
	flags.Lookup("timeout").DefValue = "a few times the first run"
	flags.IntVar(&options.Jobs, "jobs", 1, "runs at once; only for tests that share no file or port")
	flags.StringVar(&replayPath, "replay", "", "run with the delays of this replay.json `file`")
	flags.StringSliceVar(&skip, "skip", nil, "a `kind` of operation to leave undelayed: "+strings.Join(hunt.Kinds(), ", "))
	complete(command, "skip", hunt.Kinds()...)
	out.addFlags(command)
	return command
}

func (a *app) hunt(ctx context.Context, options hunt.Options, out *output) error {
	if out.folder != nil {
		if err := out.folder.CheckAdd(hunt.ReplayName); err != nil {
			return err
		}
	}
	options.Progress = a.showStage
	file, replay, err := hunt.Hunt(ctx, options)
	a.showStage("")
	if err != nil {
		return err
	}
	var saveErr error
	if replay != nil {
		saveErr = saveReplay(replay, file.Hunt, out)
	}
	return errors.Join(saveErr, a.deliver(out, file))
}

// saveReplay uses a temporary folder when there is no --out, as the project is not evbench's to write in.
func saveReplay(replay *hunt.Replay, report *results.Hunt, out *output) (err error) {
	folder, dir := out.folder, out.folderName
	if folder == nil {
		dir, err = os.MkdirTemp("", "evbench-replay-")
		if err != nil {
			return fmt.Errorf("cannot save the replay: %w", err)
		}
		folder, err = reports.OpenFolder(dir)
		if err != nil {
			return err
		}
	}
	text, err := replay.JSON()
	if err != nil {
		return err
	}
	if err := folder.Add(hunt.ReplayName, text); err != nil {
		return err
	}
	report.Replay = replayCommand(filepath.Join(dir, hunt.ReplayName), report.Command)
	return nil
}

func replayCommand(path string, command []string) string {
	return display.CommandLine(slices.Concat([]string{"evbench", "hunt", "--replay", path, "--"}, command))
}

func (a *app) replay(ctx context.Context, path string, options hunt.Options, out *output) error {
	path = namedFile(path, hunt.ReplayName)
	replay, err := hunt.ReadReplay(path)
	if err != nil {
		return err
	}
	options.Progress = a.showStage
	file, err := replay.Run(ctx, options)
	a.showStage("")
	if err != nil {
		return err
	}
	if file.Hunt.Found {
		file.Hunt.Replay = replayCommand(path, options.Command.Args)
	}
	return a.deliver(out, file)
}

// showStage keeps one line up to date on a terminal. A hunt has no total to draw a bar against.
func (a *app) showStage(stage string) {
	if width := terminalWidth(a.stderr); width > 0 {
		_, _ = fmt.Fprint(a.stderr, "\r\x1b[K"+display.Clip(stage, max(width-2, 1))) // A broken line must not stop a hunt.
	}
}
