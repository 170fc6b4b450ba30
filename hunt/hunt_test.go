package hunt

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"evbench/drivers/delay"
	"evbench/drivers/drivertest"
	"evbench/results"
	"evbench/runtimes"
)

// project copies the fixtures, adds main.js, and returns the options of a hunt in a file of it.
func project(t *testing.T, file, main string) Options {
	t.Parallel()
	node, dir := drivertest.Runtime(t, runtimes.Node).Path, t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	write(t, filepath.Join(dir, "main.js"), main)
	return Options{Command: delay.Command{Args: []string{node, file}, Dir: dir}, Runs: 12, Seed: 1, Timeout: 2 * time.Minute}
}

func write(t *testing.T, path, text string) {
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func edit(t *testing.T, path, from, to string) {
	text, err := os.ReadFile(path)
	if err != nil || !strings.Contains(string(text), from) {
		t.Fatal("cannot edit", path, err)
	}
	write(t, path, strings.Replace(string(text), from, to, 1))
}

func mustEnd(t *testing.T, outcome results.Outcome, options Options) (*results.Hunt, *Replay) {
	t.Helper()
	file, replay, err := Hunt(t.Context(), options)
	if err != nil || file.Hunt.Outcome != outcome {
		t.Fatalf("want %s, got %+v, %v", outcome, file.Hunt, err)
	}
	return file.Hunt, replay
}

func TestARaceIsFoundExplainedAndReplayed(t *testing.T) {
	options := project(t, "store.test.js", "")
	found, replay := mustEnd(t, results.Race, options)
	if len(found.Delays) != 1 || found.Test != "keeps the latest draft" || found.Kind != results.Fails {
		t.Fatalf("%+v", found)
	}
	if d := found.Delays[0]; d.File != "store.js" || d.OvertakenBy == nil || d.OvertakenBy.File != "store.js" || d.OvertakenBy.From.String() != "store.test.js:15" {
		t.Errorf("%s", found.Explanation)
	}
	if len(found.Passing) == 0 || len(found.Failing) == 0 {
		t.Error("there are not two runs to compare")
	}

	text, err := replay.JSON()
	if err != nil {
		t.Fatal(err)
	}
	saved, store := filepath.Join(options.Command.Dir, ReplayName), filepath.Join(options.Command.Dir, "store.js")
	write(t, saved, text)
	replays := func(when string, want results.Outcome, runs int) {
		replay, err := ReadReplay(saved)
		if err != nil {
			t.Fatal(err)
		}
		options.Runs = runs
		if file, err := replay.Run(t.Context(), options); err != nil || file.Hunt.Outcome != want {
			t.Errorf("%s: want %s, got %+v, %v", when, want, file.Hunt, err)
		}
	}
	edit(t, store, "let saves", "\r\n\r\nlet saves")
	edit(t, filepath.Join(options.Command.Dir, "store.test.js"), "test('keeps", "// moved\ntest('keeps")
	replays("after lines moved", results.Race, DefaultReplays)
	edit(t, store, "exports.save =", "let last;\nexports.save = (file, text) => (last = Promise.resolve(last).then(() => save(file, text)));\nconst save =")
	replays("after the fix", results.Survived, 1)
	write(t, store, "exports.save = async (file, text) => require('fs').writeFileSync(file, text);")
	replays("after a rewrite", results.Outdated, 1)
}

func TestAHangIsAFinding(t *testing.T) {
	options := project(t, "main.js", `const fs = require('fs');
		const { test } = require('node:test');
		test('hears of both', () => new Promise((resolve) => {
		  let ready = false;
		  fs.stat('.', () => (ready = true));
		  const busy = (left) => (left ? fs.access('.', () => busy(left - 1)) : ready && resolve());
		  busy(40);
		}));`)
	if found, _ := mustEnd(t, results.Race, options); found.Kind != results.Hangs || found.Delays[0].What != "fs.stat" {
		t.Errorf("%+v", found)
	}
}

func TestARunThatLingersAfterItsFailureIsEnded(t *testing.T) {
	options := project(t, "main.js", `console.log('  1 failing'); setInterval(() => {}, 1000);`)
	options.Command.HasFailed = newBaseline(&delay.Run{Output: "  1 passing\n"}, 0).hasFailed
	if run, err := options.Command.Run(t.Context(), delay.Plan{}, time.Minute); err != nil || run.TimedOut || !run.Failed() {
		t.Errorf("%+v, %v", run, err)
	}
}

// The watchdog fires harmlessly in a passing run, like a sleep, so only the failure's words tell the two apart.
func TestRunningOutAWatchdogIsNoFinding(t *testing.T) {
	options := project(t, "main.js", `let done = false;
		setTimeout(() => { if (!done) throw new Error('timed out'); }, 200);
		require('fs').stat('.', () => (done = true));`)
	options.Runs = 3
	file, _, err := Hunt(t.Context(), options)
	if err != nil || file.Hunt.Outcome == results.Race {
		t.Errorf("%+v, %v", file.Hunt, err)
	}
}

func TestACommandThatFailsByItselfIsNotBlamedOnDelays(t *testing.T) {
	options := project(t, "main.js", `const fs = require('fs');
		fs.appendFileSync('runs', 'x');
		fs.stat('runs', (_, { size }) => (process.exitCode = size % 2));`)
	options.Runs = 3
	if found, replay := mustEnd(t, results.Flaky, options); replay != nil || len(found.Delays) > 0 || found.Undelayed.Failed == 0 {
		t.Errorf("%+v", found)
	}
}

func TestATimeoutThatDoesNotComeBackIsOnlyNoted(t *testing.T) {
	options := project(t, "main.js", `const fs = require('fs');
		const { test } = require('node:test');
		fs.appendFileSync('runs', 'x');
		test('is starved once', { timeout: fs.statSync('runs').size === 2 ? 1500 : 60000 }, async () => {
		  await fs.promises.stat('.');
		  if (fs.statSync('runs').size === 2) await new Promise((resolve) => setTimeout(resolve, 1600));
		});`)
	options.Runs = 2
	if found, _ := mustEnd(t, results.Survived, options); len(found.Notes) != 1 {
		t.Errorf("%+v", found)
	}
}

func TestAnInterruptedHuntKeepsWhatItFound(t *testing.T) {
	options := project(t, "store.test.js", "")
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	options.Progress = func(stage string) {
		if strings.HasPrefix(stage, "shrinking") {
			interrupt()
		}
	}
	file, replay, err := Hunt(ctx, options)
	if err != nil || file.Partial == "" || replay == nil || !file.Hunt.Found || len(file.Hunt.Notes) == 0 {
		t.Errorf("%+v, %v", file.Hunt, err)
	}
}
