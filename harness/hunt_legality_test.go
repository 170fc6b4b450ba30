//go:build unix

package harness

import (
	"flag"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"evbench/drivers/delay"
	"evbench/hunt"
	"evbench/models"
	"evbench/programs"
	"evbench/results"
	"evbench/runtimes"
)

var (
	huntedPrograms = flag.Int("hunt.programs", 8, "how many generated programs to hunt in")
	huntedRuns     = flag.Int("hunt.runs", 5, "runs of each")
	huntedSeed     = flag.Uint64("hunt.seed", 1, "the seed of the programs and of the delays")
)

// appendOutputs runs each program and appends what it printed to a file beside it. It never fails, so the hunt goes on.
const appendOutputs = `node=$1; shift
for file; do
	printf '%s\n' "$("$node" "$file" 2>/dev/null; echo "=== exit $?")" >> "$file.out"
done`

// TestHuntCausesOnlyOrderingsThatTheModelFollows holds the injected script against the model, which knows nothing of it.
// The model's loopback takes no time, so it cannot judge a slow network: the tests of drivers/delay check what sockets guarantee.
func TestHuntCausesOnlyOrderingsThatTheModelFollows(t *testing.T) {
	target := fuzzTarget(t, runtimes.Node)
	generator := (&fuzzer{Target: target}).generator()
	delayable := regexp.MustCompile(`fs\.|net\.|crypto\.`)
	var all []*programs.Program
	for number := 1; len(all) < *huntedPrograms; number++ {
		generated := generator.Program(*huntedSeed, number)
		name := "program" + generated.Extension()
		input := programs.FromText(name, name, generated.Source())
		if input.Err != nil {
			t.Fatal(input.Err)
		}
		// Only the probe of evbench run serves a declared slow file, and records random draws.
		if source := input.Program.Source; len(input.Program.SlowFiles) > 0 || strings.Contains(source, "Math.random") || !delayable.MatchString(source) {
			continue
		}
		if err := input.Program.SaveIn(t.TempDir()); err != nil {
			t.Fatal(err)
		}
		all = append(all, input.Program)
	}

	delayed, followed, undecided := 0, 0, 0
	for batch := range slices.Chunk(all, 20) {
		args := []string{"sh", "-c", appendOutputs, "sh", target.Path}
		for _, program := range batch {
			args = append(args, program.Path)
		}
		file, _, err := hunt.Hunt(t.Context(), hunt.Options{
			Command: delay.Command{Args: args}, Runs: *huntedRuns, Seed: *huntedSeed, Timeout: 10 * time.Minute, Skip: []hunt.Kind{hunt.Network},
		})
		if err != nil || file.Status() != results.Passed {
			t.Fatalf("%+v, %v", file.Hunt, err)
		}
		delayed += file.Hunt.Tried.Delayed
		for _, program := range batch {
			f, u := followOutputs(t, target.Model, program)
			followed, undecided = followed+f, undecided+u
		}
	}
	t.Logf("%d programs, %d operations delayed: %d distinct orderings followed, %d undecided", len(all), delayed, followed, undecided)
	if delayed == 0 || followed <= len(all) {
		t.Error("the delays caused no new ordering, so nothing was checked")
	}
}

func followOutputs(t *testing.T, model models.Model, program *programs.Program) (followed, undecided int) {
	predictor, err := models.Open(model, program)
	if err != nil {
		t.Fatal(err)
	}
	defer predictor.Close()
	outputs, err := os.ReadFile(program.Path + ".out")
	if err != nil {
		t.Fatal(err)
	}
	seen := map[string]bool{}
	for run, match := range regexp.MustCompile(`(?s)(.*?)=== exit (\d+)\n`).FindAllStringSubmatch(string(outputs), -1) {
		if seen[match[0]] {
			continue
		}
		seen[match[0]] = true
		trial := models.Trial{}
		trial.Exit, _ = strconv.Atoi(match[2]) // It is digits.
		for line := range strings.Lines(match[1]) {
			trial.Lines = append(trial.Lines, strings.TrimSuffix(line, "\n"))
		}
		switch replay := predictor.Follow(t.Context(), trial); {
		case replay.Ordering != nil:
			followed++
		case replay.Refuted:
			t.Errorf("run %d printed %q and exited %d; the model follows %d lines of it:\n%s", run+1, trial.Lines, trial.Exit, replay.Furthest.Lines, program.Source)
		default:
			undecided++
		}
	}
	return followed, undecided
}
