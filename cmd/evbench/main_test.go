package main

import (
	"errors"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"evbench/drivers/drivertest"
	"evbench/runtimes"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"evbench": main})
}

// TestScripts runs testdata/*.txtar. Besides testscript's own commands they have
// "needs RUNTIME", and "exits CODE ARGS", which runs evbench and checks its exit code.
func TestScripts(t *testing.T) {
	cache := t.TempDir()
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			// Chrome's sockets need a short path, and its profile a home.
			temporary, err := os.MkdirTemp("", "t")
			env.Defer(func() { _ = os.RemoveAll(temporary) })
			env.Setenv("TMPDIR", temporary)
			env.Setenv("HOME", env.WorkDir)
			env.Setenv("XDG_CACHE_HOME", cache)
			env.Values["test"] = env.T()
			return err
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"needs": func(ts *testscript.TestScript, _ bool, kinds []string) {
				for _, kind := range kinds {
					ts.Setenv(strings.ToUpper(kind), drivertest.Runtime(ts.Value("test").(testing.TB), runtimes.Kind(kind)).Path)
				}
			},
			"exits": exits,
			"leftnothing": func(ts *testscript.TestScript, _ bool, _ []string) {
				if left, err := os.ReadDir(ts.Getenv("TMPDIR")); len(left) > 0 || err != nil {
					ts.Fatalf("temporary files are left: %v %v", left, err)
				}
			},
			// write FILE COUNT TEXT makes a file of a Go string, repeated.
			"write": func(ts *testscript.TestScript, _ bool, args []string) {
				count, err := strconv.Atoi(args[1])
				ts.Check(err)
				text, err := strconv.Unquote(`"` + args[2] + `"`)
				ts.Check(err)
				ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.Repeat(text, count)), 0o600))
			},
		},
	})
}

func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	if err := ts.Exec("evbench", args[1:]...); err != nil {
		exit, ok := errors.AsType[*exec.ExitError](err)
		if !ok {
			ts.Fatalf("%v", err)
		}
		code = exit.ExitCode()
	}
	if strconv.Itoa(code) != args[0] || strings.Contains(ts.ReadFile("stderr"), "goroutine ") {
		ts.Fatalf("exit code %d, want %s and no panic", code, args[0])
	}
}
