package engine

import (
	"slices"
	"testing"
)

func newVM(t testing.TB) *VM {
	t.Helper()
	vm, err := New()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(vm.Close)
	return vm
}

func run(t testing.TB, vm *VM, source string) Value {
	t.Helper()
	code, bad := vm.Compile(source, "test.js", Script)
	if bad != nil {
		t.Fatal(bad)
	}
	value, thrown := vm.Run(code)
	if thrown != nil {
		t.Fatal(vm.Text(thrown.Value))
	}
	return value
}

func TestJobsRunOneAtATime(t *testing.T) {
	vm := newVM(t)
	run(t, vm, "var seen = '';\nPromise.resolve().then(() => seen += 'a');\n(async () => {\nawait 0; seen += 'b' })();")
	want := []Job{{Frame: Frame{File: "test.js", Line: 2, Column: 24}}, {Await: true, Frame: Frame{File: "test.js", Line: 4, Column: 1}}}
	alike := func(a, b Job) bool {
		return a.Frame == b.Frame && a.Await == b.Await && a.Enqueued == b.Enqueued && a.Purpose == b.Purpose
	}
	if got := slices.Collect(vm.Jobs()); !slices.EqualFunc(got, want, alike) {
		t.Errorf("jobs = %v, want %v", got, want)
	}
	for _, want := range []string{"", "a", "ab"} {
		if got := vm.Text(run(t, vm, "seen")); got != want {
			t.Errorf("seen = %q, want %q", got, want)
		}
		_ = vm.RunJob()
	}
}

func TestRestoreAfterEachLimit(t *testing.T) {
	vm := newVM(t)
	run(t, vm, "var state = 'clean'")
	vm.Snapshot()
	vm.MaxWork = 5000
	for source, want := range map[string]Exhaustion{
		"new Promise(() => { state = 'dirty'; try { for (;;); } catch {} })": OutOfWork,
		"state = []; try { for (;;) state.push('x'.repeat(1e7)) } catch {}":  OutOfMemory,
	} {
		func() {
			defer func() {
				if got := recover(); got != want {
					t.Errorf("%s: stopped with %v, want %v", source, got, want)
				}
			}()
			vm.MaxWork = 5000
			if want == OutOfWork {
				vm.MaxWork = 50
			}
			run(t, vm, source)
		}()
		vm.Restore()
		if got := vm.Text(run(t, vm, "state")); got != "clean" {
			t.Errorf("state = %q after a restore", got)
		}
	}
}

func TestStackNamesLines(t *testing.T) {
	vm := newVM(t)
	var got []Frame
	vm.Set(run(t, vm, "globalThis"), "here", vm.NewFunction("here", func(Args) Value {
		got = slices.Collect(vm.Stack())
		return Undefined
	}))
	run(t, vm, "function f() {\n\n here();\n}"+string(slices.Repeat([]byte{'\n'}, 300))+"f();")
	if want := []Frame{{"f", "test.js", 3, 6}, {"", "test.js", 304, 2}}; !slices.Equal(got, want) {
		t.Errorf("stack = %v, want %v", got, want)
	}
}

type sources struct {
	vm    *VM
	files map[string]string
}

func (sources) Resolve(_, specifier string) (string, *Thrown) { return specifier, nil }

func (s sources) Load(name string) (Code, func(Value), *Thrown) {
	code, bad := s.vm.Compile(s.files[name], name, Module)
	if bad != nil {
		return nil, nil, &Thrown{s.vm.String(bad.Error())}
	}
	return code, func(meta Value) { s.vm.Set(meta, "url", s.vm.String(name)) }, nil
}

func TestModulesAreEvaluatedOnce(t *testing.T) {
	vm := newVM(t)
	vm.Modules = sources{vm, map[string]string{
		"main": "import { n } from 'dep'; export const text = import.meta.url + n + /a/.source;",
		"dep":  "export const n = globalThis.runs = (globalThis.runs ?? 0) + 1;",
	}}
	for _, check := range [][3]string{{"main", "text", "main1a"}, {"dep", "n", "1"}} {
		record, thrown := vm.Import(check[0])
		if thrown == nil {
			_, thrown = vm.Evaluate(record)
		}
		if thrown != nil {
			t.Fatal(vm.Text(thrown.Value))
		}
		if got := vm.Text(vm.Get(vm.Namespace(record), check[1])); got != check[2] {
			t.Errorf("%s exports %q, want %q", check[0], got, check[2])
		}
	}
}

func TestSyntaxErrorHasItsLine(t *testing.T) {
	if _, bad := newVM(t).Compile("1;\n2;\nlet let;", "bad.js", Script); bad == nil || bad.Line != 3 {
		t.Errorf("got %v, want an error on line 3", bad)
	}
}

func BenchmarkWorkUnit(b *testing.B) {
	vm := newVM(b)
	for b.Loop() {
		run(b, vm, "{ let sum = 0; for (let i = 0; i < 5000; i++) sum += i; }")
	}
}
