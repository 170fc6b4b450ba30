// Package mutants shows that the validation can fail. It breaks the model in plausible
// ways, and expects real runtimes to refute each one. The faults exist only in the
// binary that this test builds.
package mutants

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"evbench/drivers/drivertest"
	"evbench/harness/internal/generate"
	"evbench/results"

	_ "evbench/harness" // so that a change to any model or driver outdates a cached pass
)

const (
	root     = "../../.."
	variable = "EVBENCH_MUTANT"
)

// A mutant is one fault, with what catches it: an example, or else the first program of a seed.
// No stall brings the real output within the mutant's reach, so a busy machine changes nothing.
type mutant struct {
	name    string
	edits   []edit
	example string
	seed    int
}

// An edit replaces text that occurs once in a file. In the new text, BROKEN is true for its own mutant.
type edit struct{ file, old, new string }

func TestEveryMutantIsCaught(t *testing.T) {
	byRuntime := map[string][]mutant{"node": nodeMutants, "chrome": browserMutants}
	binary := build(t, byRuntime)
	t.Run("a finding is shrunk and saved", func(t *testing.T) { checkFinding(t, binary, nodeMutants[0]) })
	for runtime, mutants := range byRuntime {
		t.Run(runtime, func(t *testing.T) {
			drivertest.Runtime(t, runtime)
			for _, m := range mutants {
				t.Run(m.name, func(t *testing.T) {
					t.Parallel()
					expect(t, results.Passed, binary, "", m.arguments(runtime))
					expect(t, results.Failed, binary, runtime+"/"+m.name, m.arguments(runtime))
				})
			}
		})
	}
}

func checkFinding(t *testing.T, binary string, m mutant) {
	drivertest.Runtime(t, "node")
	folder := t.TempDir()
	expect(t, results.Failed, binary, "node/"+m.name, append(m.arguments("node"), "--shrink", "--out", folder))
	saved, err := filepath.Glob(filepath.Join(folder, fmt.Sprintf("disagreement-node-*-seed-%d-program-1.js", m.seed)))
	if err != nil || len(saved) != 1 {
		t.Fatalf("saved %v, %v", saved, err)
	}
	text, err := os.ReadFile(saved[0])
	source, seen, _ := strings.Cut(string(text), "\n\n")
	if whole := generate.ForNode(20).Program(uint64(m.seed), 1).Source(); err != nil || len(source) >= len(whole)-1 || !strings.Contains(seen, "// Real:") {
		t.Errorf("%v; from\n%s\nit saved\n%s", err, whole, text)
	}
	// The saved file is a program, which shows the same fault.
	expect(t, results.Failed, binary, "node/"+m.name, []string{"run", saved[0], "--trials", "3"})
}

func (m mutant) arguments(runtime string) []string {
	if m.example != "" {
		// Too few trials to judge a delay, so only the replay can object.
		return []string{"run", filepath.Join(root, "programs", "examples", m.example), "--runtime", runtime, "--trials", "3"}
	}
	return []string{"fuzz", "--runtime", runtime, "--seed", strconv.Itoa(m.seed), "--programs", "1", "--shrink=false"}
}

func expect(t *testing.T, want results.Status, binary, broken string, args []string) {
	t.Helper()
	command := exec.CommandContext(t.Context(), binary, args...)
	command.Env = append(os.Environ(), variable+"="+broken)
	output, err := command.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		t.Fatal(err)
	}
	if got := command.ProcessState.ExitCode(); got != int(want) {
		t.Errorf("%s=%s evbench %s: exit code %d, want %d\n%s", variable, broken, strings.Join(args, " "), got, want, output)
	}
}

// build makes one binary that holds every mutant, from an overlay on the sources.
func build(t *testing.T, byRuntime map[string][]mutant) string {
	sources := map[string]string{}
	for runtime, mutants := range byRuntime {
		for _, m := range mutants {
			for _, e := range m.edits {
				e.apply(t, sources, runtime+"/"+m.name)
			}
		}
	}
	folder, replace := t.TempDir(), map[string]string{}
	for file, source := range sources {
		replace[file] = write(t, filepath.Join(folder, strconv.Itoa(len(replace))+".go"), source)
	}
	overlay, err := json.Marshal(map[string]map[string]string{"Replace": replace})
	if err != nil {
		t.Fatal(err)
	}
	binary := filepath.Join(folder, "evbench.exe")
	command := exec.CommandContext(t.Context(), "go", "build", "-overlay", write(t, filepath.Join(folder, "overlay.json"), string(overlay)), "-o", binary, "./cmd/evbench")
	command.Dir = root
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("the mutants do not build: %v\n%s", err, output)
	}
	return binary
}

func (e edit) apply(t *testing.T, sources map[string]string, name string) {
	file := filepath.Join("models", "internal", e.file)
	if sources[file] == "" {
		source, err := os.ReadFile(filepath.Join(root, file))
		if err != nil {
			t.Fatal(err)
		}
		sources[file] = strings.ReplaceAll(string(source), "\r\n", "\n")
	}
	if n := strings.Count(sources[file], e.old); n != 1 {
		t.Fatalf("mutant %s: %s holds %q %d times, want once; bring the edit up to date", name, file, e.old, n)
	}
	sources[file] = strings.Replace(sources[file], e.old, strings.ReplaceAll(e.new, "BROKEN", fmt.Sprintf("isMutant(%q)", name)), 1)
	sources[filepath.Join(filepath.Dir(file), "mutant.go")] = fmt.Sprintf(
		"package %s\nimport \"os\"\nfunc isMutant(name string) bool { return os.Getenv(%q) == name }\n", filepath.Base(filepath.Dir(e.file)), variable)
}

func write(t *testing.T, path, text string) string {
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// before adds statements that a mutant runs ahead of some code.
func before(file, code, statements string) edit {
	return edit{file, code, "if BROKEN {\n" + statements + "\n}\n" + code}
}

// after adds statements that a mutant runs after some code.
func after(file, code, statements string) edit {
	return edit{file, code, code + "\nif BROKEN {\n" + statements + "\n}\n"}
}

// without makes a mutant skip a statement.
func without(file, statement string) edit {
	return edit{file, statement, "if !BROKEN {\n" + statement + "\n}\n"}
}
