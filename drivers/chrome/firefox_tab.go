package chrome

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"time"

	"evbench/drivers"
	"evbench/programs"
	"evbench/timeline"
)

// The paths by which the probe and the driver talk. No file's path is like them.
const (
	probePath  = "/.evbench-probe.js"
	reportPath = "/.evbench-report"
	// nextPath is answered when there is another trial to make, with a redirection to its page.
	nextPath = "/.evbench-next"
)

var errFirefoxGone = errors.New("the Firefox process ended unexpectedly")

// A firefoxTab is the one tab of a Firefox process.
type firefoxTab struct {
	// ctx ends when the process does.
	ctx    context.Context
	close  func() error
	server *server
	// next takes the address of a page, once the tab is asking for one.
	next chan string
	// pages serves what the current page loads.
	pages window
	// host is the name under which pages are served, and used says that the next needs another.
	host string
	used bool
}

// show sends the tab to the page and waits for the trial to end. After an error,
// or any ending but Finished, the tab is unfit for another.
func (t *firefoxTab) show(parent context.Context, l *load, apart bool) error {
	ctx, cancel := context.WithCancelCause(parent)
	defer cancel(nil)
	defer context.AfterFunc(t.ctx, func() { cancel(context.Cause(t.ctx)) })()
	if apart || t.used {
		// Each site has its own storage and process.
		t.host, _ = t.server.add(t)
	}
	t.used = apart
	t.pages.current.Store(l)
	select {
	case t.next <- "http://" + t.host + l.site.pagePath():
	case <-time.After(startLimit):
		return fmt.Errorf("it asked for no page in %.0f s", startLimit.Seconds())
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	select {
	case <-l.done:
	case <-time.After(timeline.Duration(l.plan.TimeoutMs) + loadAllowance + stopLimit):
		l.mu.Lock()
		defer l.mu.Unlock()
		l.end(drivers.TimedOut)
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	return nil
}

// warm takes the probe through its common paths, as a window of Chrome's is.
func (t *firefoxTab) warm(ctx context.Context) error {
	s := newSite(&programs.Program{Path: "warm-up.js", Source: warmUp})
	l := newLoad(s, s.plan(startLimit))
	if err := t.show(ctx, l, false); err != nil {
		return err
	}
	if l.trial.Exit != 0 || l.trial.Ending != drivers.Finished {
		return fmt.Errorf("it cannot run evbench's probe, which needs Firefox 147 or later: %s", cmp.Or(l.trial.Stderr, "the page gave no answer"))
	}
	return nil
}

var firefoxProbe = sync.OnceValues(func() (before, after string) {
	const argument = "\x00"
	before, after, _ = strings.Cut(link("firefox", argument), argument)
	return before, after
})

func (t *firefoxTab) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	current := t.pages.current.Load()
	switch {
	case r.URL.Path == nextPath:
		select {
		case address := <-t.next:
			http.Redirect(w, r, address, http.StatusSeeOther)
		case <-r.Context().Done():
		}
	case current == nil:
		http.NotFound(w, r)
	case r.URL.Path == probePath:
		settings, _ := json.Marshal(struct { // a plan always encodes
			Plan       plan   `json:"plan"`
			ReportPath string `json:"reportPath"`
			NextPath   string `json:"nextPath"`
		}{current.plan, reportPath, nextPath})
		before, after := firefoxProbe()
		write(w, javaScriptType, before+string(settings)+after)
	case r.URL.Path == reportPath:
		hearPosted(current, r)
	case r.Header.Get("Sec-Fetch-Dest") == "document":
		probe := scriptTag(probePath, false)
		page := current.site.page(probe+current.plan.Pace.markup(), false)
		if !strings.Contains(page, probe) { // a page with no script of its own
			page += probe
		}
		write(w, htmlType, page)
	default:
		t.pages.ServeHTTP(w, r)
	}
}

// hearPosted takes a report, and the errors that no listener cancelled.
func hearPosted(l *load, r *http.Request) {
	var posted struct {
		Report   report
		Uncaught []string
	}
	if json.NewDecoder(r.Body).Decode(&posted) != nil {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.over || posted.Report.Trial != l.plan.Trial {
		return
	}
	for _, text := range posted.Uncaught {
		l.trial.Exit = 1
		l.addStderr(text + "\n")
	}
	l.take(&posted.Report)
}
