package chrome

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"evbench/drivers"
	"evbench/programs"
	"evbench/timeline"
)

func outline(marks []timeline.Mark) string {
	var words []string
	for _, mark := range marks {
		word := [...]string{"arm", "enter", "leave", "print"}[mark.Op]
		if mark.Op != timeline.Print {
			word += fmt.Sprintf(":%s%d", mark.Kind, mark.Index)
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

func TestMarks(t *testing.T) {
	before := time.Now()
	trial := runOnce(t, save(t, "a.js", `try { requestAnimationFrame(1) } catch {}
		clearTimeout(setTimeout(() => {}, -5));
		setTimeout(() => requestAnimationFrame(() => scheduler.postTask(() => {
			queueMicrotask(console.log);
			requestIdleCallback(() => { throw 1 }, { timeout: 100 });
		})), '12.5');`))
	want := "enter:script0 arm:timer0 arm:timer1 enter:timer1 arm:frame0 leave:timer1 enter:frame0 arm:task0 leave:frame0 " +
		"enter:task0 arm:idle0 leave:task0 print enter:idle0 leave:idle0"
	if got := outline(trial.Marks); got != want {
		t.Fatalf("got  %s\nwant %s", got, want)
	}
	cleared, armed, fired := trial.Marks[1], trial.Marks[2], trial.Marks[3]
	if cleared.Place.Line != 2 || cleared.Asked != 0 || armed.Place.Line != 3 || armed.Asked != 12500*time.Microsecond {
		t.Errorf("wrong site or delay: %+v, %+v", cleared, armed)
	}
	if waited := fired.At - armed.At; waited < 11900*time.Microsecond {
		t.Errorf("fired after %v", waited)
	}
	if at := trial.Origin.Add(fired.At); at.Before(before) || at.After(time.Now()) {
		t.Errorf("fired at %v, outside the trial", at)
	}
}

func TestReadingsAndDraws(t *testing.T) {
	trial := runOnce(t, save(t, "a.js", `let last;
		for (let i = 0; i < 1000; i++) last = performance.now();
		console.log(last); console.log(Date.now()); console.log(Math.random());`))
	if len(trial.Readings) != timeline.ReadingsKept+2 || len(trial.Draws) != 1 {
		t.Fatalf("%d readings and %d draws", len(trial.Readings), len(trial.Draws))
	}
	printed := make([]float64, 3)
	if _, err := fmt.Sscan(strings.Join(trial.Lines, " "), &printed[0], &printed[1], &printed[2]); err != nil {
		t.Fatal(err)
	}
	want := []timeline.Reading{{Clock: timeline.Performance, Marks: 1, Value: printed[0]}, {Clock: timeline.Wall, Marks: 2, Value: printed[1]}}
	if got := trial.Readings[timeline.ReadingsKept:]; !slices.Equal(got, want) || trial.Draws[0] != printed[2] {
		t.Errorf("got %v and %v, want %v and %v", got, trial.Draws, want, printed[2])
	}
}

func TestRealClicks(t *testing.T) {
	program := save(t, "a.js", `document.body.innerHTML = '<div id=outer><div id=inner></div></div><p><button>ok</button>';
		for (const element of [inner, outer]) element.onclick = (event) => {
			console.log(element.id, event.isTrusted);
			queueMicrotask(() => console.log('microtask'));
		};
		inner.onmousedown = document.querySelector('button').onmousedown = (event) => console.log('pressed', event.clientY > 8, inner.offsetHeight);
		for (const until = Date.now() + 30; Date.now() < until;);
		console.log('script');`)
	program.Clicks = []programs.Click{{Selector: "button", At: 80 * time.Millisecond}, {Selector: "#inner", At: 5 * time.Millisecond}}
	trial := runOnce(t, program)
	wantLines(t, trial, "script|pressed false 0|inner true|microtask|outer true|microtask|pressed true 0")
	if got, want := outline(trial.Marks), "enter:script0 print print enter:click1 print print print print print enter:click0"; got != want {
		t.Fatalf("got  %s\nwant %s", got, want)
	}
	if at := trial.Marks[9].At - trial.Marks[0].At; at < 79*time.Millisecond {
		t.Errorf("the click at 80ms came after %v", at)
	}
}

func TestClickOnNothingNamesItsLine(t *testing.T) {
	for _, selector := range []string{"#absent", "##"} {
		program := save(t, "a.js", "")
		program.Clicks = []programs.Click{{Selector: selector, Line: 3}}
		err := sharedDriver(t).Run(t.Context(), drivers.Job{Program: program, Trials: 1, Timeout: patience}, nil)
		if fault, ok := errors.AsType[*programs.Error](err); !ok || fault.Line != 3 || !strings.Contains(fault.Message, selector) {
			t.Errorf("got %v", err)
		}
	}
}
