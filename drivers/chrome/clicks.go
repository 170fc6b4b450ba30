package chrome

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"

	"evbench/programs"
)

// A click is a directive, with the place and time at which to send it.
type click struct {
	// Index is the directive's place in the source.
	Index    int    `json:"index"`
	Selector string `json:"selector"`
	Point    point  `json:"point"`
	// Patched says that Point is not on the element, but on a patch that the probe gives it.
	Patched bool `json:"patched"`
	at      time.Duration
}

type point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// An aim is the probe's word on a click's element.
type aim struct {
	Click   int
	Missing bool
	// Point is nil when no place on the screen hits the element.
	Point *point
}

// clicksOf lists a program's clicks by time, each on a patch of its own
// until its element has been found.
func clicksOf(program *programs.Program) []click {
	var clicks []click
	for i, directive := range program.Clicks {
		const spacing, perRow = 4, 100
		patch := point{X: float64(1 + i%perRow*spacing), Y: float64(1 + i/perRow*spacing)}
		clicks = append(clicks, click{Index: i, Selector: directive.Selector, Point: patch, Patched: true, at: directive.At})
	}
	slices.SortStableFunc(clicks, func(a, b click) int { return cmp.Compare(a.at, b.at) })
	return clicks
}

// sendClicks waits for no answers: they come only once the page has handled the
// event, and a whole click must be able to queue behind a busy script.
func (w *window) sendClicks(ctx context.Context, l *load) {
	var start time.Time
	select {
	case start = <-l.started:
	case <-ctx.Done():
		return
	}
	for _, c := range l.plan.Clicks {
		if !sleep(ctx, time.Until(start.Add(c.at))) {
			return
		}
		for _, kind := range []input.DispatchMouseEventType{input.DispatchMouseEventTypeMousePressed, input.DispatchMouseEventTypeMouseReleased} {
			w.sendMouse(ctx, input.DispatchMouseEventParams{Type: kind, X: c.Point.X, Y: c.Point.Y, Button: input.MouseButtonLeft, ClickCount: 1})
		}
	}
}

// sendMouse returns once the event is on its way, so that events keep their order.
func (w *window) sendMouse(ctx context.Context, event input.DispatchMouseEventParams) {
	b := w.browser
	b.mouse.Lock()
	defer b.mouse.Unlock()
	if ctx.Err() != nil {
		return
	}
	// The browser's context, because each call must reach the pipe to be overheard.
	go func() { _, _ = cdp.Call(b.ctx, w.tab, input.DispatchMouseEvent, event) }()
	select {
	case <-b.mouseSent:
	case <-w.ctx.Done():
	}
}
