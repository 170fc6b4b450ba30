package chrome

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"evbench/drivers"
	"evbench/drivers/drivertest"
	"evbench/programs"
	"evbench/runtimes"
	"evbench/timeline"
)

// TestFirefox shares one start of the browser among its cases.
func TestFirefox(t *testing.T) {
	t.Parallel()
	firefox := NewFirefox(t.Context(), drivertest.Runtime(t, runtimes.Firefox))
	defer func() {
		if err := firefox.Close(); err != nil {
			t.Error(err)
		}
	}()
	run := func(name, source string, trials int, timeout time.Duration) (made []drivers.Trial) {
		t.Helper()
		path := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(path, []byte(source), 0o600); err != nil {
			t.Fatal(err)
		}
		input := programs.Load([]string{path}, nil)[0]
		if input.Err != nil {
			t.Fatal(input.Err)
		}
		job := drivers.Job{Program: input.Program, Trials: trials, Timeout: timeout}
		if err := firefox.Run(t.Context(), job, func(trial drivers.Trial) { made = append(made, trial) }); err != nil {
			t.Fatal(err)
		}
		return made
	}

	var reached atomic.Int64
	other := httptest.NewUnstartedServer(http.NotFoundHandler())
	other.Config.ConnState = func(net.Conn, http.ConnState) { reached.Add(1) }
	other.Start()
	defer other.Close()

	for _, test := range []struct {
		name, source, want string
		exit               int
	}{
		{"order.js", `setTimeout(() => console.log('timer')); Promise.resolve().then(() => console.log('job')); console.log('脚本')`, "脚本 job timer", 0},
		{"throws.js", `setTimeout(() => console.log('on'), 1); throw new Error('no')`, "on", 1},
		{"rejects.js", `Promise.reject(new Error('no'))`, "", 1},
		{"handled.js", `onerror = () => true; throw new Error('no')`, "", 0},
		{"module.mjs", `await null; console.log(typeof import.meta.url)`, "string", 0},
		{"page.html", `<!doctype html><p>x</p><script>console.log(document.scripts.length, document.compatMode)</script>`, "1 CSS1Compat", 0},
		{"storage.js", `console.log(localStorage.length); localStorage.setItem('a', 1)`, "0", 0},
		{"other.js", fmt.Sprintf(`fetch(%q, {mode: 'no-cors'}).catch(() => console.log('refused'))`, other.URL), "refused", 0},
	} {
		trials := run(test.name, test.source, 2, patience)
		for _, trial := range trials {
			if got := strings.Join(trial.Lines, " "); got != test.want || trial.Exit != test.exit || trial.Ending != drivers.Finished || len(trials) != 2 {
				t.Errorf("%s: printed %q, exit %d, ending %d, stderr %q; want %q, exit %d", test.name, got, trial.Exit, trial.Ending, trial.Stderr, test.want, test.exit)
			}
		}
	}

	// The page's policy does not cover a refresh, so only the proxy stops this one, if the probe does not.
	run("refresh.html", fmt.Sprintf(`<meta http-equiv="refresh" content="0; url=%s"><script>setTimeout(() => {}, 100)</script>`, other.URL), 1, time.Second)
	if reached.Load() > 0 {
		t.Error("a page reached another server")
	}

	marks := run("line.js", "\n\nsetTimeout(() => {}, 7)", 1, patience)[0].Marks
	if !slices.ContainsFunc(marks, func(m timeline.Mark) bool { return m.Place.Line == 3 && m.Asked == 7*time.Millisecond }) {
		t.Errorf("no mark has the timer's line and delay: %v", marks)
	}

	endless := run("endless.js", `console.log('start'); setInterval(() => {}, 5)`, 3, 300*time.Millisecond)
	if len(endless) != 1 || endless[0].Ending != drivers.TimedOut {
		t.Errorf("an endless program gave %d trials, the first with ending %d", len(endless), endless[0].Ending)
	}
}
