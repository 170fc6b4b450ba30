package chrome

import (
	"context"
	"fmt"
	"net/http"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
)

// drainPath is answered once every other request of the page has been, with their count.
// No file's path is like it.
const drainPath = "/.evbench-drain"

// A window is a visible tab with its own storage, host name and renderer
// process. It runs one trial at a time.
type window struct {
	browser *browser
	ctx     context.Context
	tab     *chromedp.Target
	host    string
	close   func()
	// deaf says that it ignores input.
	deaf bool
	// current is the page that the window is showing or loading.
	current atomic.Pointer[load]
}

func (b *browser) openWindow() (*window, error) {
	w := &window{browser: b}
	host, remove := b.server.add(w)
	ctx, cancel := chromedp.NewContext(b.ctx, chromedp.WithNewBrowserContext(), chromedp.WithListener(w.hear))
	w.ctx, w.host = ctx, host
	w.close = func() {
		remove()
		cancel()
	}
	if err := within(startLimit, cancel, func() error { return chromedp.Do(ctx, chromedp.Func(w.prepare)) }); err != nil {
		w.close()
		return nil, fmt.Errorf("opening a window in Chrome: %w", err)
	}
	return w, nil
}

// prepare installs the probe, and turns off the events that chromedp asks for and that slow each load.
func (w *window) prepare(ctx context.Context, tab *chromedp.Target) error {
	w.tab = tab
	for _, step := range []struct {
		method string
		params any
	}{
		{css.CommandDisable, nil},
		{dom.CommandDisable, nil},
		{log.CommandDisable, nil},
		{network.CommandDisable, nil},
		{page.CommandSetLifecycleEventsEnabled, page.SetLifecycleEventsEnabledParams{}},
		{target.CommandSetDiscoverTargets, target.SetDiscoverTargetsParams{}},
		{target.CommandSetAutoAttach, target.SetAutoAttachParams{Flatten: new(true)}},
		{emulation.CommandSetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true}},
		{runtime.CommandAddBinding, runtime.AddBindingParams{Name: binding}},
		{page.CommandAddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: link("attach", strconv.Quote(binding))}},
	} {
		if err := tab.Call(ctx, step.method, step.params, nil); err != nil {
			return fmt.Errorf("%s: %w", step.method, err)
		}
	}
	return nil
}

// ignoreInput keeps out the mouse move that Chrome makes up for each new page. That one starts a timer
// of Chrome's own, which outlives the page and takes turns from the timers of later ones.
func (w *window) ignoreInput(ctx context.Context, ignore bool) error {
	if w.deaf == ignore {
		return nil
	}
	w.deaf = ignore
	_, err := cdp.Call(ctx, w.tab, input.SetIgnoreInputEvents, input.SetIgnoreInputEventsParams{Ignore: ignore})
	return err
}

// hear gets the window's events in order. It must not block.
func (w *window) hear(event any) {
	if dialog, ok := event.(*page.EventJavascriptDialogOpening); ok {
		// Dialogs are dismissed, but for the one that asks whether to leave the page.
		answer := page.HandleJavaScriptDialogParams{Accept: dialog.Type == page.DialogTypeBeforeunload}
		go func() { _, _ = cdp.Call(w.ctx, w.tab, page.HandleJavaScriptDialog, answer) }()
	}
	if current := w.current.Load(); current != nil {
		current.hear(event)
	}
}

func (w *window) ServeHTTP(response http.ResponseWriter, r *http.Request) {
	current := w.current.Load()
	switch {
	case current == nil:
		http.NotFound(response, r)
	case r.Header.Get("Sec-Fetch-Dest") == "document":
		response.Header().Set("Server-Timing", current.header)
		write(response, htmlType, current.site.page(current.plan.Pace.markup(), current.cached))
	case r.URL.Path == drainPath:
		for current.answered.Load() < current.requested.Load() && sleep(r.Context(), time.Millisecond) {
		}
		response.Header().Set("Requests-Answered", strconv.FormatInt(current.answered.Load(), 10))
		response.WriteHeader(http.StatusNoContent)
	default:
		current.requested.Add(1)
		defer current.answered.Add(1)
		if current.site.serve(response, r) {
			return
		}
		http.NotFound(response, r)
		if r.URL.Path != "/favicon.ico" {
			current.warn("Not found: " + r.URL.Path)
		}
	}
}
