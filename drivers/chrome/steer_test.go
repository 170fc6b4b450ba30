package chrome

import (
	"cmp"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"evbench/drivers"
	"evbench/programs"
	"evbench/timeline"
)

// schedule reads marks written as "arm timer 0 AT ASKED", or as "run timer 0 AT" for a callback that prints.
func schedule(text string) []timeline.Mark {
	marks := []timeline.Mark{{Op: timeline.Enter, Callback: timeline.Callback{Kind: timeline.Script}}}
	for item := range strings.SplitSeq(text, ",") {
		var op string
		var callback timeline.Callback
		var at, asked float64
		_, _ = fmt.Sscan(item, &op, &callback.Kind, &callback.Index, &at, &asked)
		if op == "arm" {
			marks = append(marks, timeline.Mark{Op: timeline.Arm, Callback: callback, At: timeline.Duration(at), Asked: timeline.Duration(asked)})
			continue
		}
		marks = append(marks,
			timeline.Mark{Op: timeline.Enter, Callback: callback, At: timeline.Duration(at)},
			timeline.Mark{Op: timeline.Print, At: timeline.Duration(at)},
			timeline.Mark{Op: timeline.Leave, Callback: callback, At: timeline.Duration(at)})
	}
	return marks
}

// steer tries, as evbench does, until a trial prints want. It returns the trials that this took, or 0.
func steer(t testing.TB, program *programs.Program, marks []timeline.Mark, want string) (drivers.Script, int) {
	t.Helper()
	for attempt := range drivers.SteerAttempts {
		trial, script, err := sharedDriver(t).Steer(t.Context(), drivers.Job{Program: program, Timeout: patience}, marks, attempt)
		if err != nil {
			t.Fatal(err)
		}
		if strings.Join(trial.Lines, "|") == want {
			return script, attempt + 1
		}
	}
	return drivers.Script{}, 0
}

// steerTo is for an ordering that only needs time to be lost, which a slow machine cannot spoil.
func steerTo(t *testing.T, program *programs.Program, marks []timeline.Mark, want string) drivers.Script {
	t.Helper()
	script, trials := steer(t, program, marks, want)
	if trials == 0 {
		t.Fatalf("never printed %s", want)
	}
	return script
}

const say = "const say = (text) => () => console.log(text);\n"

func TestSteerFollowsASchedule(t *testing.T) {
	for _, test := range []struct{ source, schedule, want string }{
		{`setTimeout(say('a'), 30); setTimeout(say('b'), 10)`, "arm timer 0 0 30, arm timer 1 20 10, run timer 0 30, run timer 1 30", "a|b"},
		// A frame that has waited for 100 ms outranks a timer.
		{`setTimeout(say('timer')); requestAnimationFrame(say('frame')); setTimeout(() => {})`,
			"arm timer 0 0, arm frame 0 0, arm timer 1 300, run frame 0 300, run timer 0 300", "frame|timer"},
	} {
		t.Run(test.want, func(t *testing.T) { steerTo(t, save(t, "a.js", say+test.source), schedule(test.schedule), test.want) })
	}
}

const (
	twoTimers = `setTimeout(say('a'), 4); setTimeout(say('b'), 10); requestAnimationFrame(say('frame'))`
	allArmed  = "arm timer 0 0 4, arm timer 1 0 10, arm frame 0 0, "
)

// frameRaces each need the frame to be queued between two times, in milliseconds from the script's start.
var frameRaces = []struct {
	schedule, want string
	after, before  float64
}{
	{allArmed + "run frame 0 0, run timer 0 4, run timer 1 10", "frame|a|b", 0, 4},
	{allArmed + "run timer 0 4, run frame 0 4, run timer 1 10", "a|frame|b", 4, 10},
	{allArmed + "run timer 0 4, run timer 1 10, run frame 0 10", "a|b|frame", 10, framePeriod},
}

func TestTheFirstTacticStartsAtAPhaseThatFitsTheSchedule(t *testing.T) {
	for _, race := range frameRaces {
		p := newCourse(schedule(race.schedule), 0).pace()
		if queued := framePeriod - p.Phase + frameLatency; !p.Gate || queued <= race.after || queued >= race.before {
			t.Errorf("%s: the frame would be queued at %.1f ms, with %+v", race.want, queued, p)
		}
	}
}

// Whether a frame then comes on time depends on the machine, so that is measured and not tested.
func BenchmarkSteerAFrame(b *testing.B) {
	for _, race := range frameRaces {
		b.Run(race.want, func(b *testing.B) {
			program, reached, spent := save(b, "a.js", say+twoTimers), 0, 0
			for b.Loop() {
				_, trials := steer(b, program, schedule(race.schedule), race.want)
				reached, spent = reached+min(trials, 1), spent+cmp.Or(trials, drivers.SteerAttempts)
			}
			b.ReportMetric(float64(reached)/float64(b.N), "reached/op")
			b.ReportMetric(float64(spent)/float64(b.N), "trials/op")
		})
	}
}

func TestSteerCannotReorder(t *testing.T) {
	job := drivers.Job{Program: save(t, "a.js", say+`setTimeout(say('a')); setTimeout(say('b'))`), Timeout: patience}
	for attempt := range 3 {
		trial, _, err := sharedDriver(t).Steer(t.Context(), job, schedule("arm timer 0 0, arm timer 1 0, run timer 1 2, run timer 0 4"), attempt)
		if err != nil {
			t.Fatal(err)
		}
		wantLines(t, trial, "a|b")
	}
}

func TestScriptReproducesTheOrderingAlone(t *testing.T) {
	const odd = "</script><!-- 100% #字\t\"&amp;"
	source := say + fmt.Sprintf("setTimeout(say('a'), 30); // comment\nsetTimeout(say(`%s`), 10); requestAnimationFrame(() => {})", odd)
	marks := schedule("arm timer 0 0 30, arm timer 1 20 10, arm frame 0 20, run frame 0 22, run timer 0 30, run timer 1 30")
	for name, source := range map[string]string{
		"a.js":   source,
		"a.html": "<!doctype html><body><script>" + strings.ReplaceAll(source, "</", `<\/`) + "</script>",
	} {
		wantReproduced(t, steerTo(t, save(t, name, source), marks, "a|"+odd), "a\n"+odd)
	}
}

func TestScriptAnswersDeclaredURLs(t *testing.T) {
	program := save(t, "a.js", say+`fetch('/slow').then((r) => r.json()).then(console.log);
		const request = new XMLHttpRequest(); request.open('GET', '/fast'); request.onload = () => console.log(request.response); request.send();`)
	program.URLs = []programs.URL{{Path: "/slow", Takes: 80 * time.Millisecond, Body: "[1]"}, {Path: "/fast", Body: "快"}}
	wantReproduced(t, steerTo(t, program, nil, "快|[ 1 ]"), "快\n[ 1 ]")
}

// wantReproduced opens a script as a file, in a tab with no probe.
func wantReproduced(t *testing.T, script drivers.Script, lines string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "script"+script.Extension)
	if err := os.WriteFile(path, []byte(script.Text), 0o600); err != nil {
		t.Fatal(err)
	}
	b, err := sharedDriver(t).rendering.running()
	if err != nil {
		t.Fatal(err)
	}
	tab, closeTab := chromedp.NewContext(b.ctx)
	defer closeTab()
	defer time.AfterFunc(2*patience, closeTab).Stop()
	if err := chromedp.Do(tab, chromedp.Navigate((&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String())); err != nil {
		t.Fatal(err)
	}
	shown, err := chromedp.Run(tab, chromedp.TextContent(chromedp.ID("evbench-result")))
	if err != nil || !strings.HasPrefix(shown, "Reproduced") || !strings.HasSuffix(shown, "\n"+lines+"\n") {
		t.Errorf("the page shows %q, error %v", shown, err)
	}
}

func TestStressFindsAnOrderThatNeedsAStall(t *testing.T) {
	job := drivers.Job{Program: save(t, "a.js", say+`setTimeout(say('a'), 6); setTimeout(say('b'), 4)`), Trials: 60, Timeout: patience}
	seen := map[string]int{}
	if err := sharedDriver(t).Stress(t.Context(), job, 1, func(trial drivers.Trial) { seen[strings.Join(trial.Lines, "|")]++ }); err != nil {
		t.Fatal(err)
	}
	if seen["a|b"] == 0 || seen["b|a"] == 0 || seen["a|b"]+seen["b|a"] != job.Trials {
		t.Errorf("saw %v", seen)
	}
}
