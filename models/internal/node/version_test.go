package node

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"evbench/models/internal/execution"
	"evbench/models/internal/search"
	"evbench/programs"
)

func TestAHistoryIsReadForEachMajorApart(t *testing.T) {
	for history, byRelease := range map[string]map[string]presence{
		"":                            {"10.0.0": present},
		"20.19.0 22.7.0":              {"18.20.5": absent, "20.18.3": absent, "20.19.0": present, "21.7.3": absent, "22.6.0": absent, "22.7.0": present, "26.0.0": present},
		"22.22.1..22.22.3 24..24.3.0": {"22.22.0": absent, "22.22.2": unknown, "22.22.3": present, "23.1.0": absent, "24.0.0": unknown, "24.3.0": present},
		"19..20.1.0 22.6.0":           {"18.20.8": absent, "19.9.0": unknown, "20.0.0": unknown, "20.20.2": present, "22.5.0": absent},
	} {
		for text, want := range byRelease {
			if got := named(text).presenceIn(history); got != want {
				t.Errorf("%s in %q: got %d, want %d", text, history, got, want)
			}
		}
	}
}

func TestEveryHistoryIsInOrder(t *testing.T) {
	for _, d := range differences {
		var last release
		for text := range strings.FieldsSeq(strings.ReplaceAll(d.node, "..", " ")) {
			if !last.before(named(text)) {
				t.Errorf("%s: %s is out of order", d.name, text)
			}
			last = named(text)
		}
	}
}

func TestTheLibraryAsksOnlyForListedDifferences(t *testing.T) {
	features, asks := Newest().features(), regexp.MustCompile(`host\.has\('(\w+)'\)`)
	err := fs.WalkDir(library, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		source, err := library.ReadFile(path)
		for _, match := range asks.FindAllSubmatch(source, -1) {
			if _, listed := features[string(match[1])]; !listed {
				t.Errorf("%s asks for %s", path, match[1])
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestAnUnlistedDifferenceIsAFault(t *testing.T) {
	defer func() {
		if fault := fmt.Sprint(recover()); !strings.Contains(fault, `"misspelt" is not in the table`) {
			t.Errorf("got %s", fault)
		}
	}()
	(&Model{features: Newest().features()}).has("misspelt")
}

// outputs gives what a program can print without stall, sorted, or what makes it unmodelled.
func outputs(t *testing.T, version Version, source string) (all []string) {
	t.Helper()
	loop, err := New(programs.FromText("test.js", "test.js", "const log = console.log;"+source).Program, version)
	if err != nil {
		t.Fatal(err)
	}
	defer loop.Realm().Close()
	for paths := []search.Path{nil}; len(paths) > 0; paths = paths[1:] {
		outcome := execution.Run(loop, execution.Plan{Path: paths[0], Horizon: execution.MaxTasks})
		if outcome.Missing != nil {
			return []string{"refused: " + outcome.Missing.API}
		}
		for _, branch := range outcome.Branches {
			paths = append(paths, branch.Path())
		}
		var printed []string
		for _, line := range outcome.Lines {
			printed = append(printed, line.Text)
		}
		if outcome.Ending == execution.Finished {
			all = append(all, strings.Join(printed, " "))
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func TestBuildsDiffer(t *testing.T) {
	const (
		byteLength = `log(require('util').inspect(new ArrayBuffer(1)).includes('[byteLength]'))`
		fullPool   = `process.env.UV_THREADPOOL_SIZE = 1; require('crypto').pbkdf2('a', 'b', 1, 8, 'sha1', () => log('hash'));`
		stat       = fullPool + `require('fs').stat('.', () => log('stat'))`
		twoTimers  = `setTimeout(() => { log('a'); setImmediate(() => log('i')) }, 5); setTimeout(() => log('b'), 12)`
		mark       = `log(new (require('stream').Readable)().readableHighWaterMark)`
		server     = `const server = require('net').createServer().listen(0, () => { log('up'); server.close() })`
		importJobs = `let jobs = 0; import('os').then(() => log(jobs)); (function next() { if (++jobs < 40) queueMicrotask(next) })()`
	)
	t.Setenv("UV_USE_IO_URING", "")
	if err := os.Unsetenv("UV_USE_IO_URING"); err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		node, libuv, system, source string
		want                        []string
	}{
		{"22.22.0", "", "linux", byteLength, []string{"false"}},
		{"22.22.1", "", "linux", byteLength, []string{"false", "true"}},
		{"22.22.2", "", "linux", byteLength, []string{"true"}},
		{"24.4.1", "", "linux", byteLength, []string{"false"}},
		{"22.12.0", "", "linux", importJobs, []string{"16"}},
		{"22.15.0", "", "linux", importJobs, []string{"16", "17"}},
		{"20.9.0", "1.46.0", "linux", stat, []string{"hash stat", "stat hash"}},
		{"20.9.0", "1.46.0", "linux", fullPool + `require('fs').access('.', () => log('access'))`, []string{"hash access"}},
		{"20.9.0", "1.46.0", "darwin", stat, []string{"hash stat"}},
		{"20.20.2", "1.46.0", "linux", stat, []string{"hash stat"}},
		{"22.12.0", "1.49.1", "linux", stat, []string{"hash stat"}},
		{"24", "", "linux", twoTimers, []string{"a i b"}},
		{"24", "", "windows", twoTimers, []string{"a b i", "a i b"}},
		{"24", "", "darwin", mark, []string{"65536"}},
		{"24", "", "windows", mark, []string{"16384"}},
		{"24", "", "windows", `require('fs').statSync('.')`, []string{"refused: paths and files on Windows"}},
		{"24", "", "linux", server, []string{"up"}},
		{"24", "", "darwin", server, []string{"refused: sockets on a system other than Linux"}},
	} {
		version, err := Installed(test.node, test.libuv)
		if err != nil {
			t.Fatal(err)
		}
		version.system = test.system
		if got := outputs(t, version, test.source); !slices.Equal(got, test.want) {
			t.Errorf("%s on %s: got %q, want %q, for %s", version.Release(), test.system, got, test.want, test.source)
		}
	}
}

// What the model asks as it boots is shared by all executions, so it must never be unknown.
func TestEveryUnknownReleaseBoots(t *testing.T) {
	for _, text := range strings.Fields("18.19.1 19 20.10.0 20.15.0 20.18.3 21 22.0.0 22.4.0 22.10.0 22.18.0 22.22.1 23 24.0.0 24.15.0 24.20.0 25.0.0 26.0.0 26.7.0 26.9.0") {
		version, err := ParseVersion(text)
		if err != nil {
			t.Fatal(err)
		}
		if got := outputs(t, version, `log(1)`); !slices.Equal(got, []string{"1"}) {
			t.Errorf("%s: got %q", text, got)
		}
	}
}

func TestARequiredFileCanSetThePoolSize(t *testing.T) {
	file := filepath.Join(t.TempDir(), "setup.js")
	if err := os.WriteFile(file, []byte(`process.env.UV_THREADPOOL_SIZE = 1`), 0o600); err != nil {
		t.Fatal(err)
	}
	setUp, race := fmt.Sprintf("require(%q);", file), `for (const name of 'ab') require('fs').stat('.', () => log(name));`
	early, late := outputs(t, Newest(), setUp+race), outputs(t, Newest(), race+setUp)
	if !slices.Equal(early, []string{"a b"}) || !slices.Equal(late, []string{"a b", "b a"}) {
		t.Errorf("set before the first request: %q; after it: %q", early, late)
	}
}
