package chrome

import (
	"encoding/json"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"evbench/drivers"
)

// A load is one visit to a program's page, and what has been heard of it.
type load struct {
	site *site
	plan plan
	// header carries the plan.
	header string
	// cached lets the program come from the browser's cache, which saves a quarter of a load.
	cached bool
	// settled, if set, is called once the program has had its head start.
	settled func()
	// started receives the time at which the first script began, if there are clicks to send.
	started chan time.Time
	// requested and answered count the page's requests.
	requested, answered atomic.Int64
	// done is closed once the fields below are final.
	done chan struct{}

	mu   sync.Mutex
	over bool
	// ownStderr is the part of stderr that the program wrote itself.
	stdout, stderr, ownStderr strings.Builder
	trial                     drivers.Trial
	aims                      []aim
	// loaded and ended are when the load event and the end were heard of.
	loaded, ended time.Time
}

func newLoad(s *site, p plan) *load {
	return &load{site: s, plan: p, started: make(chan time.Time, 1), done: make(chan struct{})}
}

func (l *load) hear(event any) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.over {
		return
	}
	switch event := event.(type) {
	case *runtime.EventBindingCalled:
		var r report
		if json.Unmarshal([]byte(event.Payload), &r) == nil && r.Trial == l.plan.Trial {
			l.take(&r)
		}
	case *runtime.EventExecutionContextsCleared:
		// Errors so far were the previous page's.
		l.trial.Exit = 0
	case *runtime.EventExceptionThrown:
		// Chrome reports only the errors and rejections that no listener cancelled.
		l.trial.Exit = 1
		l.addStderr(describe(event.ExceptionDetails) + "\n")
	case *page.EventLoadEventFired:
		l.loaded = time.Now()
		if l.settled != nil {
			time.AfterFunc(headStart, l.settled)
		}
	case *inspector.EventTargetCrashed:
		l.end(drivers.Crashed)
	}
}

func (l *load) take(r *report) {
	l.stdout.WriteString(r.Stdout)
	l.addStderr(r.Stderr)
	l.ownStderr.WriteString(r.Stderr)
	if r.Started != 0 {
		l.started <- unixTime(r.Started)
	}
	if r.Aim != nil {
		l.aims = append(l.aims, *r.Aim)
	}
	if r.Ending != "" {
		l.trial.Record = r.record(l.site.program)
	}
	switch {
	// The probe counts characters, which may take several bytes each.
	case r.Ending == "flooded" || max(l.stdout.Len(), l.ownStderr.Len()) >= drivers.MaxOutputBytes:
		l.end(drivers.Flooded)
	case r.Ending == "timedOut":
		l.end(drivers.TimedOut)
	case r.Ending == "finished" || r.Aim != nil && r.Aim.Missing:
		l.end(drivers.Finished)
	}
}

func (l *load) end(ending drivers.Ending) {
	if l.over {
		return
	}
	l.over, l.ended = true, time.Now()
	l.trial.Ending = ending
	l.trial.Truncated = l.trial.Truncated || l.trial.Watched == nil
	l.trial.Stderr = strings.ToValidUTF8(l.stderr.String(), "")
	l.trial.Lines, l.trial.ErrorLines = splitLines(l.stdout.String()), splitLines(l.ownStderr.String())
	close(l.done)
}

func splitLines(text string) []string {
	if text == "" {
		return nil
	}
	text = strings.ToValidUTF8(text[:min(len(text), drivers.MaxOutputBytes)], "")
	return strings.Split(strings.TrimSuffix(text, "\n"), "\n")
}

func (l *load) warn(line string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.addStderr(line + "\n")
}

func (l *load) addStderr(text string) {
	l.stderr.WriteString(text[:min(len(text), drivers.MaxStderrBytes-l.stderr.Len())])
}

func describe(details *runtime.ExceptionDetails) string {
	if thrown := details.Exception; thrown != nil {
		if thrown.Description != "" {
			return details.Text + " " + thrown.Description
		}
		return details.Text + " " + string(thrown.Value)
	}
	return details.Text
}
