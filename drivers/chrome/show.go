package chrome

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"evbench/drivers"
	"evbench/timeline"
)

const (
	// loadAllowance is added to a trial's timeout, which the probe counts from the first script.
	loadAllowance = 500 * time.Millisecond
	// stopLimit is how long a page that has timed out gets to hand over its lines.
	stopLimit = 3 * time.Second
)

var errBrowserGone = errors.New("the Chrome process ended unexpectedly")

// show navigates to the page and waits for the trial to end. After an error, or
// any ending but Finished, the window is unfit for another.
func (w *window) show(parent context.Context, l *load) error {
	ctx, cancel := context.WithCancelCause(parent)
	defer cancel(nil)
	defer context.AfterFunc(w.ctx, func() { cancel(errBrowserGone) })()
	encoded, err := json.Marshal(l.plan)
	if err != nil {
		return err
	}
	if err := w.ignoreInput(ctx, len(l.plan.Clicks) == 0); err != nil {
		return cmp.Or(context.Cause(ctx), err)
	}
	l.header = `plan;desc="` + url.PathEscape(string(encoded)) + `"`
	w.current.Store(l)
	go func() {
		// A call that fails means a crash or a lost browser, which are heard of in other ways.
		result, _ := cdp.Call(ctx, w.tab, page.Navigate, page.NavigateParams{URL: "http://" + w.host + l.site.pagePath()})
		if result.ErrorText != "" {
			cancel(fmt.Errorf("loading the page in Chrome: %s", result.ErrorText))
		}
	}()
	if len(l.plan.Clicks) > 0 {
		go w.sendClicks(ctx, l)
	}
	go w.watch(ctx, l)
	select {
	case <-l.done:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// watch ends a trial at its timeout. It asks the probe for what it has and
// interrupts a busy script. The next task may be as endless, so it asks until it is heard.
func (w *window) watch(ctx context.Context, l *load) {
	if !sleep(ctx, timeline.Duration(l.plan.TimeoutMs)+loadAllowance) {
		return
	}
	const asks = 20
	for range asks {
		go func() {
			_, _ = cdp.Call(ctx, w.tab, runtime.Evaluate, runtime.EvaluateParams{Expression: hook + "stop()"})
		}()
		if !sleep(ctx, stopLimit/asks) {
			return
		}
		go func() { _, _ = cdp.Call(ctx, w.tab, runtime.TerminateExecution, cdp.Empty{}) }()
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.end(drivers.TimedOut)
}
