package chrome

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"evbench/drivers"
)

const (
	maxStderr = 8 << 10
	// stopLimit is how long a page that has timed out gets to hand over its lines.
	stopLimit = 3 * time.Second
)

var errBrowserGone = errors.New("the Chrome process ended unexpectedly")

// A load is one visit to a program's page, and what has been heard of it.
type load struct {
	site *site
	plan plan
	page string
	// header carries the plan.
	header string
	// started receives the time at which the first script began, if there are clicks to send.
	started chan time.Time
	// done is closed once the fields below are final.
	done chan struct{}

	mu             sync.Mutex
	over           bool
	stdout, stderr strings.Builder
	trial          drivers.Trial
	aims           []aim
	spun           bool
}

func newLoad(s *site, p plan) *load {
	gate := ""
	if p.Pace != nil && p.Pace.Gate {
		gate = gateTag
	}
	return &load{site: s, plan: p, page: s.page(gate), started: make(chan time.Time, 1), done: make(chan struct{})}
}

// show navigates to the page and waits for the trial to end. After an error, or
// any ending but Finished, the window is unfit for another.
func (w *window) show(ctx context.Context, l *load, timeout time.Duration) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	deadline := time.Now().Add(timeout)
	l.plan.Deadline = deadline.UnixMilli()
	encoded, err := json.Marshal(l.plan)
	if err != nil {
		return err
	}
	address := "http://" + w.host + l.site.pagePath()
	l.header = `plan;desc="` + url.PathEscape(string(encoded)) + `"`
	w.current.Store(l)

	refused := make(chan error, 1)
	go func() {
		// A call that fails means a crash or a lost browser, which are heard of below.
		if result, _ := cdp.Call(ctx, w.tab, page.Navigate, page.NavigateParams{URL: address}); result.ErrorText != "" {
			refused <- fmt.Errorf("loading the page in Chrome: %s", result.ErrorText)
		}
	}()
	if len(l.plan.Clicks) > 0 {
		go w.sendClicks(ctx, l)
	}
	select {
	case <-l.done:
	case <-time.After(time.Until(deadline)):
		w.stop(ctx, l)
	case err = <-refused:
	case <-ctx.Done():
	case <-w.ctx.Done():
	}
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case w.ctx.Err() != nil:
		return errBrowserGone
	}
	return err
}

// stop asks the probe for what it has. A busy script is interrupted, and the
// next task may be as endless, so it asks until it is heard.
func (w *window) stop(ctx context.Context, l *load) {
	ctx, cancel := context.WithTimeout(ctx, stopLimit)
	defer cancel()
	for {
		go func() {
			_, _ = cdp.Call(ctx, w.tab, runtime.Evaluate, runtime.EvaluateParams{Expression: hook + "stop()"})
		}()
		select {
		case <-l.done:
			return
		case <-ctx.Done():
			l.mu.Lock()
			defer l.mu.Unlock()
			l.end(drivers.TimedOut)
			return
		case <-time.After(stopLimit / 20):
			go func() { _, _ = cdp.Call(ctx, w.tab, runtime.TerminateExecution, cdp.Empty{}) }()
		}
	}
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
	case *inspector.EventTargetCrashed:
		l.end(drivers.Crashed)
	}
}

func (l *load) take(r *report) {
	l.stdout.WriteString(r.Stdout)
	l.addStderr(r.Stderr)
	if r.Started != 0 {
		l.started <- unixTime(r.Started)
	}
	if r.Aim != nil {
		l.aims = append(l.aims, *r.Aim)
	}
	if r.Ending != "" {
		l.trial.Record, l.spun = r.record(), r.Spun
	}
	switch {
	// The probe counts characters, which may take several bytes each.
	case r.Ending == "flooded" || l.stdout.Len() > drivers.MaxOutputBytes:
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
	l.over = true
	l.trial.Ending = ending
	l.trial.Truncated = l.trial.Truncated || l.trial.Watched == nil
	l.trial.Stderr = strings.ToValidUTF8(l.stderr.String(), "")
	if text := l.stdout.String(); text != "" {
		text = strings.ToValidUTF8(text[:min(len(text), drivers.MaxOutputBytes)], "")
		l.trial.Lines = strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	}
	close(l.done)
}

func (l *load) warn(line string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.addStderr(line + "\n")
}

func (l *load) addStderr(text string) {
	l.stderr.WriteString(text[:min(len(text), maxStderr-l.stderr.Len())])
}

func describe(details *runtime.ExceptionDetails) string {
	if thrown := details.Exception; thrown != nil {
		if thrown.Description != "" {
			return details.Text + " " + tidyStack(thrown.Description)
		}
		return details.Text + " " + string(thrown.Value)
	}
	return details.Text
}

func tidyStack(s string) string { return s }
