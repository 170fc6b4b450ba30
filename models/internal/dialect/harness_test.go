package dialect_test

import (
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"evbench/models/internal/dialect"
	"evbench/models/internal/engine"
)

const newest = 26

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil { // the command line may override it
		panic(err)
	}
	m.Run()
}

func version(tb testing.TB, major int) func(string) bool {
	return func(name string) bool {
		if name == dialect.AwaitKeepsContext {
			return false
		}
		i := slices.IndexFunc(dialect.Differences, func(d dialect.Difference) bool { return d.Name == name })
		if i < 0 {
			tb.Fatalf("%q is not in Differences", name)
		}
		return major >= dialect.Differences[i].Since
	}
}

// realm runs programs on the engine, each from the same fresh state.
type realm struct {
	tb    testing.TB
	vm    *engine.VM
	has   func(string) bool
	lines []string
}

func newRealm(tb testing.TB, major int) *realm {
	vm, err := engine.New()
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(vm.Close)
	r := &realm{tb: tb, vm: vm, has: version(tb, major)}
	setUp := r.evaluate(`(function (has, print, queueMicrotask) {
		const log = (...values) => { print(values.map(String).join(' ')); };
		Object.assign(globalThis, { log, queueMicrotask, __evbench_message: (object) => object, __evbench_counted: (n) => log('burn', n) });
		` + dialect.Builtins + `(has, (name) => log('unmodelled', name));
		let runtime;
		Object.defineProperty(globalThis, '__evbench', { get: () => runtime ??= ` + dialect.Runtime + `(has) });
	})`)
	_, thrown := vm.Call(setUp,
		vm.NewFunction("has", func(args engine.Args) engine.Value { return engine.Boolean(r.has(vm.Text(args.At(0)))) }),
		vm.NewFunction("print", func(args engine.Args) engine.Value {
			r.lines = append(r.lines, vm.Text(args.At(0)))
			return engine.Undefined
		}),
		vm.NewFunction("queueMicrotask", func(args engine.Args) engine.Value {
			vm.Enqueue(args.At(0))
			return engine.Undefined
		}))
	if thrown != nil {
		tb.Fatal(vm.Text(thrown.Value))
	}
	vm.Snapshot()
	return r
}

func (r *realm) evaluate(source string) engine.Value {
	code, syntax := r.vm.Compile(source, "program.js", engine.Script)
	if syntax != nil {
		r.tb.Fatalf("%v in\n%s", syntax, source)
	}
	value, thrown := r.vm.Run(code)
	if thrown != nil {
		r.lines = append(r.lines, "uncaught "+r.vm.Text(r.vm.Get(thrown.Value, "name")))
	}
	return value
}

// run returns what a program passes to log.
func (r *realm) run(source string) []string {
	lowered, err := dialect.Lower(source, r.has)
	if err != nil {
		r.tb.Fatalf("%v in\n%s", err, source)
	}
	r.vm.Restore()
	r.lines = nil
	r.evaluate(lowered)
	for r.vm.HasJobs() {
		if thrown := r.vm.RunJob(); thrown != nil {
			r.tb.Fatal(r.vm.Text(thrown.Value))
		}
	}
	return r.lines
}

// runInNode returns the major version of the Node on PATH, and what each program passes to log there.
func runInNode(t *testing.T, sources []string) (major int, outputs [][]string) {
	if _, err := exec.LookPath("node"); err != nil && os.Getenv("CI") != "true" {
		t.Skip("node is not installed")
	}
	input, err := json.Marshal(sources)
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	node := exec.CommandContext(ctx, "node", "testdata/run.js")
	node.Env = append(os.Environ(), "LC_ALL=en_US.UTF-8")
	node.Stdin, node.Stderr = bytes.NewReader(input), os.Stderr
	output, err := node.Output()
	if err != nil {
		t.Fatal(err)
	}
	var answer struct {
		Major   int
		Outputs [][]string
	}
	if err := json.Unmarshal(output, &answer); err != nil {
		t.Fatal(err)
	}
	return answer.Major, answer.Outputs
}

func expectLines(t *testing.T, what string, got, want []string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s\n got: %s\nwant: %s", what, strings.Join(got, " | "), strings.Join(want, " | "))
	}
}
