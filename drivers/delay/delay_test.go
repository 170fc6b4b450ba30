package delay

import (
	"encoding/base64"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"evbench/drivers/drivertest"
	"evbench/runtimes"
)

func nodeCommand(t *testing.T, source string) Command {
	dir := filepath.Join(t.TempDir(), "a 项目")
	if err := os.Mkdir(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, "main.js"), []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	return Command{Args: []string{drivertest.Runtime(t, runtimes.Node).Path, "main.js"}, Dir: dir}
}

func mustRun(t *testing.T, command Command, plan Plan) *Run {
	t.Helper()
	run, err := command.Run(t.Context(), plan, time.Minute)
	if err != nil {
		t.Fatal(err)
	}
	if run.Failed() {
		t.Fatalf("exit %d under %d delays:\n%s", run.Exit, len(run.Delays), run.Output)
	}
	return run
}

func find(t *testing.T, run *Run, what string) *Operation {
	t.Helper()
	at := slices.IndexFunc(run.Operations, func(o *Operation) bool { return o.What == what })
	if at < 0 {
		t.Fatalf("no %s was recorded", what)
	}
	return run.Operations[at]
}

func untilQuiet(name Name, phase Phase) Hold {
	return Hold{Operation: name, Phase: phase, QuietMS: 2, ReachMS: 250, LimitMS: 1000, Rank: 1}
}

func TestEveryHookWorks(t *testing.T) {
	t.Parallel()
	if blind, err := SelfTest(t.Context(), drivertest.Runtime(t, runtimes.Node).Path); len(blind) > 0 || err != nil {
		t.Errorf("blind to %v; %v", blind, err)
	}
}

func TestTheSelfTestNoticesAHookThatIsBypassed(t *testing.T) {
	t.Parallel()
	command := nodeCommand(t, `require('zlib').gzip = (_, done) => done();`)
	if blind, err := SelfTest(t.Context(), command.Args[0], "--require", filepath.Join(command.Dir, "main.js")); !slices.Equal(blind, []string{"zlib"}) || err != nil {
		t.Errorf("blind to %v; %v", blind, err)
	}
}

func TestWhatNodeGuaranteesHoldsUnderAnyDelays(t *testing.T) {
	t.Parallel()
	command := Command{Args: []string{drivertest.Runtime(t, runtimes.Node).Path, "guarantees.js"}, Dir: "testdata"}
	recorded := mustRun(t, command, Plan{})
	for seed := range uint64(3) {
		random := rand.New(rand.NewPCG(seed, 0))
		var plan Plan
		for _, operation := range recorded.Operations {
			hold := Hold{Operation: operation.ByCount(), Phase: Done, QuietMS: 1, ReachMS: 20, LimitMS: 30, Rank: 2 * random.Float64()}
			if (operation.CanStartLate || operation.IsTimer()) && random.IntN(2) == 0 {
				hold.Phase = Start
			}
			if random.IntN(3) > 0 {
				plan.Holds = append(plan.Holds, hold)
			}
		}
		if run := mustRun(t, command, plan); len(run.Delays) == 0 {
			t.Errorf("seed %d delayed nothing", seed)
		}
	}
}

// Some versions of libuv run a timer in the same phase as the one that set it if anything updates the loop's time in between.
func TestAStallDoesNotRunATimerAheadOfItsPhase(t *testing.T) {
	t.Parallel()
	command := nodeCommand(t, `setTimeout(() => {
		  setTimeout(() => console.log('timer'), 1);
		  setImmediate(() => console.log('immediate'));
		  process.nextTick(() => { for (const end = Date.now() + 4; Date.now() < end;); });
		  setTimeout(() => {}, 3);
		}, 1);`)
	last := mustRun(t, command, Plan{}).Operations[2]
	if run := mustRun(t, command, Plan{Holds: []Hold{untilQuiet(last.ByCount(), Start)}}); run.Output != "immediate\ntimer\n" || len(run.Delays) != 1 {
		t.Errorf("under %d delays it printed %q", len(run.Delays), run.Output)
	}
}

func TestALateStartDelaysTheEffectAndALateAnswerDoesNot(t *testing.T) {
	t.Parallel()
	command := nodeCommand(t, `const fs = require('fs');
		fs.mkdir('made', () => console.log('answer'));
		setImmediate(() => {
		  for (const end = Date.now() + Number(process.argv[2]); !fs.existsSync('made') && Date.now() < end;);
		  console.log(fs.existsSync('made'));
		});
		process.on('exit', () => fs.rmdirSync('made'));`)
	name := find(t, mustRun(t, command, Plan{}), "fs.mkdir").ByCount()
	for phase, want := range map[Phase][2]string{Start: {"20", "false\nanswer\n"}, Done: {"30000", "true\nanswer\n"}} {
		waiting := Command{Args: append(slices.Clone(command.Args), want[0]), Dir: command.Dir}
		if got := mustRun(t, waiting, Plan{Holds: []Hold{untilQuiet(name, phase)}}).Output; got != want[1] {
			t.Errorf("held at %s, it printed %q", phase, got)
		}
	}
}

func TestAHoldThatHidesAThrownErrorSpoilsTheRun(t *testing.T) {
	t.Parallel()
	command := nodeCommand(t, `const fs = process.binding('fs');
		const request = Object.assign(new fs.FSReqCallback(), { oncomplete() {} });
		try { fs.access(__filename, 99, request); } catch { console.log('thrown'); }`)
	recorded := mustRun(t, command, Plan{})
	if !strings.Contains(recorded.Output, "thrown") {
		t.Skip("this Node checks the mode before the binding")
	}
	run := mustRun(t, command, Plan{Holds: []Hold{untilQuiet(find(t, recorded, "fs.access").ByCount(), Start)}})
	if !find(t, run, "fs.access").Spoiled {
		t.Error("the run is not marked")
	}
}

func TestTwoChainsThroughOneSiteKeepTheirNames(t *testing.T) {
	t.Parallel()
	command := nodeCommand(t, `const fs = require('fs');
		for (const path of [__filename, __dirname]) fs.access(path, () => fs.stat(path, () => {}));`)
	recorded := mustRun(t, command, Plan{})
	pathsByName := func(first int) map[Name]string {
		late := untilQuiet(recorded.Operations[first].ByCount(), Done)
		paths := map[Name]string{}
		for _, operation := range mustRun(t, command, Plan{Holds: []Hold{late}}).Operations {
			paths[operation.ByChain()] = operation.Paths[0]
		}
		return paths
	}
	if a, b := pathsByName(0), pathsByName(1); len(a) != 4 || !maps.Equal(a, b) {
		t.Errorf("%v\n%v", a, b)
	}
}

func TestNoDelayRunsOutADeadline(t *testing.T) {
	t.Parallel()
	command := nodeCommand(t, `const deadline = setTimeout(() => {}, 2000);
		require('fs').access(__filename, () => clearTimeout(deadline));`)
	endless := Hold{Operation: find(t, mustRun(t, command, Plan{}), "fs.access").ByCount(), Phase: Done, QuietMS: 30_000, LimitMS: 30_000, Rank: 1}
	if run := mustRun(t, command, Plan{Holds: []Hold{endless}}); len(run.Delays) != 1 || find(t, run, "setTimeout").Ran > 0 {
		t.Errorf("the deadline fired, or nothing was held: %+v", run.Delays)
	}
}

func TestPlacesGoThroughSourceMaps(t *testing.T) {
	t.Parallel()
	sourceMap := base64.StdEncoding.EncodeToString([]byte(`{"version":3,"sources":["src/store.ts"],"names":[],"mappings":"AAWA"}`))
	command := nodeCommand(t, "require('fs').stat('.', () => {});\n//# sourceMappingURL=data:application/json;base64,"+sourceMap)
	if place := find(t, mustRun(t, command, Plan{}), "fs.stat").Own; place.String() != "src/store.ts:12" {
		t.Error(place)
	}
}

func TestAScriptThatSetsNodeOptionsKeepsTheHooks(t *testing.T) {
	t.Parallel()
	command := nodeCommand(t, `require('fs').stat('.', () => console.log(process.title));`)
	if _, err := exec.LookPath("npm"); err != nil || runtime.GOOS == "windows" {
		t.Skip("it needs npm and a POSIX shell")
	}
	manifest := `{"scripts": {"test": "NODE_OPTIONS='--title=kept' node main.js", "other": "echo"}}`
	if err := os.WriteFile(filepath.Join(command.Dir, "package.json"), []byte(manifest), 0o600); err != nil {
		t.Fatal(err)
	}
	command.Args = []string{"npm", "--no-update-notifier", "--silent", "test"}
	if run := mustRun(t, command, Plan{}); run.Output != "kept\n" || find(t, run, "fs.stat").Ran == 0 {
		t.Error(run.Output)
	}
	command.Args = []string{"npm", "--no-update-notifier", "run", "other"}
	if run := mustRun(t, command, Plan{}); len(run.Nodes) > 0 {
		t.Error("npm itself counts as reached")
	}
}

func TestADaemonDoesNotOutliveTheRun(t *testing.T) {
	t.Parallel()
	if runtime.GOOS != "linux" {
		t.Skip("only Linux shows a process's environment")
	}
	command := nodeCommand(t, `const daemon = require('child_process').spawn('sleep', ['600'], { detached: true, stdio: 'ignore' });
		daemon.unref();
		console.log(daemon.pid);`)
	status := "/proc/" + strings.TrimSpace(mustRun(t, command, Plan{}).Output) + "/status"
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(10 * time.Millisecond) {
		if text, err := os.ReadFile(status); err != nil || strings.Contains(string(text), "zombie") {
			return
		}
		if time.Now().After(deadline) {
			t.Fatal("the daemon lives on")
		}
	}
}
