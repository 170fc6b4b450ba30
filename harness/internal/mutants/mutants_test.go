// Package mutants shows that the validation can fail. It breaks the model in plausible
// ways, and expects real runtimes to refute each one. The faults exist only in the
// binary that this test builds.
package mutants

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"evbench/drivers/drivertest"
	"evbench/harness/internal/generate"
	"evbench/results"
	"evbench/runtimes"

	_ "evbench/harness" // so that a change to any model or driver outdates a cached pass
)

const (
	root     = "../../.."
	examples = root + "/programs/examples/"
	variable = "EVBENCH_MUTANT"
)

// A mutant is one fault, with the file of a program that shows it.
// No stall brings the real output within the mutant's reach, so a busy machine changes nothing.
type mutant struct {
	name    string
	edits   []edit
	program string
	// trials is set where a delay must be judged. Otherwise they are too few for that, so only the replay can object.
	trials int
}

// An edit replaces text that occurs once among the Go files in a folder of models/internal and its
// subfolders, so code can move between them. In the new text, BROKEN is true for its own mutant.
type edit struct{ folder, old, new string }

var byRuntime = map[string][]mutant{"node": nodeMutants, "chrome": browserMutants}

// This is the quick check after a change to a loop.
func TestEveryEditApplies(t *testing.T) { mutate(t) }

func TestEveryMutantIsCaught(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds evbench and starts real runtimes")
	}
	binary := build(t, mutate(t))
	t.Run("a finding is shrunk and saved", func(t *testing.T) { checkFinding(t, binary) })
	for runtime, mutants := range byRuntime {
		t.Run(runtime, func(t *testing.T) {
			drivertest.Runtime(t, runtimes.Kind(runtime))
			for _, m := range mutants {
				t.Run(m.name, func(t *testing.T) {
					t.Parallel()
					expect(t, results.Agrees, binary, "", m, runtime)
					expect(t, results.Disagrees, binary, m.name, m, runtime)
				})
			}
		})
	}
}

func checkFinding(t *testing.T, binary string) {
	drivertest.Runtime(t, "node")
	folder := t.TempDir()
	output, status := run(t, binary, everyLineTwice.name, "fuzz", "--runtime", "node", "--seed", "1", "--programs", "1", "--out", folder)
	saved, err := filepath.Glob(filepath.Join(folder, "disagreement-node-*-seed-1-program-1.*js"))
	if status != results.Failed || err != nil || len(saved) != 1 {
		t.Fatalf("exit code %d, saved %v, %v\n%s", status, saved, err, output)
	}
	text, err := os.ReadFile(saved[0])
	source, seen, _ := strings.Cut(string(text), "\n\n")
	if whole := generate.ForNode(20).Program(1, 1).Source(); err != nil || len(source) >= len(whole)-1 || !strings.Contains(seen, "// Real:") {
		t.Errorf("%v; from\n%s\nit saved\n%s", err, whole, text)
	}
	// The saved file is a program, which shows the same fault.
	expect(t, results.Disagrees, binary, everyLineTwice.name, mutant{program: saved[0]}, "node")
}

func expect(t *testing.T, want results.Verdict, binary, broken string, m mutant, runtime string) {
	t.Helper()
	program := m.program
	output, _ := run(t, binary, broken, "run", program, "--runtime", runtime, "--trials", strconv.Itoa(max(m.trials, 3)), "--format", "json")
	var file results.File
	if err := json.Unmarshal(output, &file); err != nil || len(file.Results) != 1 {
		t.Fatalf("evbench run %s: %v\n%s", program, err, output)
	}
	if got := file.Results[0]; got.Verdict != want {
		t.Errorf("%s=%s evbench run %s: %s, want %s. %s%s", variable, broken, program, got.Verdict, want, got.Reason, got.Error)
	}
}

func run(t *testing.T, binary, broken string, args ...string) ([]byte, results.Status) {
	t.Helper()
	command := exec.CommandContext(t.Context(), binary, args...)
	command.Env, command.Stderr = append(os.Environ(), variable+"="+broken), t.Output()
	output, err := command.Output()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		t.Fatal(err)
	}
	return output, results.Status(command.ProcessState.ExitCode())
}

// build makes one binary that holds every mutant, from an overlay on the sources.
func build(t *testing.T, sources map[string]string) string {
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

// mutate applies every edit, and returns the models' sources by their paths from the root.
func mutate(t *testing.T) map[string]string {
	sources := map[string]string{}
	err := fs.WalkDir(os.DirFS(root), "models/internal", func(file string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(file) != ".go" || strings.HasSuffix(file, "_test.go") {
			return err
		}
		source, err := os.ReadFile(filepath.Join(root, file))
		sources[file] = strings.ReplaceAll(string(source), "\r\n", "\n")
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, m := range slices.Concat(nodeMutants, browserMutants, []mutant{everyLineTwice}) {
		for _, e := range m.edits {
			e.apply(t, sources, m.name)
		}
	}
	return sources
}

func (e edit) apply(t *testing.T, sources map[string]string, name string) {
	var found []string
	for file, source := range sources {
		if strings.HasPrefix(file, "models/internal/"+e.folder+"/") {
			found = append(found, slices.Repeat([]string{file}, strings.Count(source, e.old))...)
		}
	}
	if len(found) != 1 {
		t.Fatalf("mutant %s: want %q once under %s, but it is in %q; bring the edit up to date", name, e.old, e.folder, found)
	}
	file, folder := found[0], path.Dir(found[0])
	sources[file] = strings.Replace(sources[file], e.old, strings.ReplaceAll(e.new, "BROKEN", fmt.Sprintf("isMutant(%q)", name)), 1)
	sources[folder+"/mutant.go"] = fmt.Sprintf(
		"package %s\nimport \"os\"\nfunc isMutant(name string) bool { return os.Getenv(%q) == name }\n", path.Base(folder), variable)
}

func write(t *testing.T, file, text string) string {
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return file
}

// before adds statements that a mutant runs ahead of some code.
func before(folder, code, statements string) edit {
	return edit{folder, code, "if BROKEN {\n" + statements + "\n}\n" + code}
}

// after adds statements that a mutant runs after some code.
func after(folder, code, statements string) edit {
	return edit{folder, code, code + "\nif BROKEN {\n" + statements + "\n}\n"}
}

// without makes a mutant skip a statement.
func without(folder, statement string) edit {
	return edit{folder, statement, "if !BROKEN {\n" + statement + "\n}\n"}
}
