package browser_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"evbench/models"
	"evbench/programs"
)

const stall = 10 * time.Millisecond

// helpers is on one line, so that a test's own lines keep their numbers.
const helpers = `const log = console.log, say = (text) => () => log(text), busy = (ms) => { const t = performance.now(); while (performance.now() - t < ms); };`

// files maps names to sources. The program is the one called main.
type files map[string]string

func script(source string) files { return files{"main.js": helpers + source} }

func load(t testing.TB, site files) (*models.Predictor, error) {
	t.Helper()
	folder, main := t.TempDir(), ""
	for name, source := range site {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(source), 0o600); err != nil {
			t.Fatal(err)
		}
		if strings.HasPrefix(name, "main.") {
			main = filepath.Join(folder, name)
		}
	}
	input := programs.Load([]string{main}, nil)[0]
	if input.Err != nil {
		t.Fatal(input.Err)
	}
	predictor, err := models.Open(models.Chrome, input.Program)
	if err == nil {
		t.Cleanup(predictor.Close)
	}
	return predictor, err
}

func open(t testing.TB, site files) *models.Predictor {
	t.Helper()
	predictor, err := load(t, site)
	if err != nil {
		t.Fatal(err)
	}
	return predictor
}

func predict(t testing.TB, site files) *models.Prediction {
	t.Helper()
	prediction, err := open(t, site).Predict(t.Context(), stall)
	if err != nil {
		t.Fatal(err)
	}
	return prediction
}

// orders leaves out those that need a rare assumption.
func orders(prediction *models.Prediction) (all []string) {
	for _, ordering := range prediction.Orderings {
		if !ordering.Assumes.Rare() {
			all = append(all, strings.Join(ordering.Lines, " "))
		}
	}
	return all
}

// A pair is a program with an order that it can print and one that it cannot.
type pair struct {
	site           files
	legal, illegal string
}

func checkPairs(t *testing.T, pairs map[string]pair) {
	for name, test := range pairs {
		t.Run(name, func(t *testing.T) {
			prediction := predict(t, test.site)
			got := orders(prediction)
			if !prediction.Complete() || !slices.Contains(got, test.legal) || slices.Contains(got, test.illegal) {
				t.Errorf("got %q (missing %v); want %q and not %q", got, prediction.Missing, test.legal, test.illegal)
			}
		})
	}
}

func TestUnmodelled(t *testing.T) {
	const lostContext = "scheduler.yield whose inherited priority cannot be traced"
	for source, api := range map[string]string{
		`new Worker('w.js')`:                               "Worker",
		`new window['Web' + 'Socket']()`:                   "WebSocket",
		`localStorage.a`:                                   "localStorage",
		`performance.getEntries()`:                         "Performance.getEntries",
		`document.body.offsetHeight`:                       "HTMLElement.offsetHeight",
		`document.createElement('img').src = 'a.png'`:      "HTMLImageElement.src",
		`document.createElement('script')`:                 "createElement('script')",
		`document.querySelector('p:hover')`:                "the selector p:hover",
		`document.body.ontransitionend = log`:              "the transitionend event",
		`fetch('https://example.com/')`:                    "a request to https://example.com/",
		`document.createElement('label').click()`:          "the default action of a click on <label>",
		`onmessage = (e) => log(e.origin); postMessage(1)`: "MessageEvent.origin",

		`const { style } = document.body; style.width = 100; style.width`:                  "reading style.width",
		`const { style } = document.body; style.background = 'red'; style.backgroundColor`: "reading style.background-color",
		`document.body.style.color = '#f00'; document.body.outerHTML`:                      "reading a whole style",

		`scheduler.postTask(async () => { try { await Promise.reject() } catch { scheduler.yield() } }, { priority: 'background' })`: lostContext,
		`scheduler.postTask(() => ({ then: () => scheduler.yield() }), { priority: 'background' })`:                                  lostContext,
	} {
		prediction := predict(t, script("\ntry { "+source+" } catch {}"))
		if missing := prediction.Missing; missing == nil || missing.API != api || missing.Line != 2 || len(prediction.Orderings) > 0 {
			t.Errorf("%s: got %+v and %q, want %s on line 2", source, missing, orders(prediction), api)
		}
	}
}

func TestExitCode(t *testing.T) {
	for source, want := range map[string]int{
		`setImmediate(log)`:                         1,
		`onerror = () => true; throw 1`:             0,
		`onerror = () => false; throw 1`:            1,
		`Promise.reject(1)`:                         1,
		`const p = Promise.reject(1); p.catch(log)`: 0,
		`onunhandledrejection = (e) => e.preventDefault(); Promise.reject(1)`: 0,
	} {
		if got := predict(t, script(source)).Orderings; len(got) != 1 || got[0].Exit != want {
			t.Errorf("%s: got %+v, want exit %d", source, got, want)
		}
	}
}

func TestSyntaxErrorHasThePagesLine(t *testing.T) {
	_, err := load(t, files{"main.html": "<p>\r\n<script>1</script>\n<script>\n1 +* 2</script>"})
	if err == nil || !strings.Contains(err.Error(), "main.html:4:") {
		t.Errorf("got %v", err)
	}
}

func BenchmarkPredict(b *testing.B) {
	for name, source := range map[string]string{
		"one timer":           `setTimeout(say('t'))`,
		"1000 timers":         `for (let i = 0; i < 1000; i++) setTimeout(say(i), 5)`,
		"1000 messages":       `let n = 0; onmessage = () => ++n < 1000 && postMessage(0); postMessage(0)`,
		"300 frames":          `let n = 0; const id = setInterval(say('second'), 1000); (function f() { ++n < 300 ? requestAnimationFrame(f) : clearInterval(id) })()`,
		"10 timers, 3 frames": `for (let i = 1; i <= 10; i++) setTimeout(say(i), 5 * i); let n = 0; (function f() { log('f'); n++ < 3 && requestAnimationFrame(f) })()`,
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if !predict(b, script(source)).Complete() {
					b.Fatal("the search did not finish")
				}
			}
		})
	}
}
