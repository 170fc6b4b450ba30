package browser

import (
	"slices"
	"strings"
	"time"

	"evbench/models/internal/browser/document"
	"evbench/models/internal/browser/scheduler"
	"evbench/models/internal/clock"
	"evbench/models/internal/costs"
	"evbench/models/internal/engine"
	"evbench/models/internal/execution"
	"evbench/models/internal/search"
)

// sheets is what the parser knows of the page's style sheets.
// https://html.spec.whatwg.org/multipage/semantics.html#interactions-of-styling-and-scripting
type sheets struct {
	// met counts those that the parser has passed.
	met int
	// blocking holds those that scripts wait for and that have yet to arrive, and waiter what the parser will do then.
	blocking []blockingSheet
	waiter   func()
	// early holds the events of those that came before the first script.
	early []sheetEvent
	// lead is how long the first script was held up by them, while the page's other files were on their way.
	lead time.Duration
}

type blockingSheet struct {
	*document.Sheet
	arrival *scheduler.Task
}

type sheetEvent struct {
	*document.Sheet
	task *scheduler.Task
}

// meetSheets starts on the sheets ahead of a node. It reports whether the parser has stopped at one.
func (p *parser) meetSheets(end int) bool {
	for all := p.document.Sheets; p.sheets.met < len(all) && all[p.sheets.met].Element < end; {
		s := all[p.sheets.met]
		p.sheets.met++
		p.unloaded++
		if p.loadSheet(s) {
			return true
		}
	}
	return false
}

func (p *parser) loadSheet(s *document.Sheet) (stopped bool) {
	parseLater := func() { p.tasks.Post(p.tasks.NewTask("parsing", &execution.Callback{API: "parser"}, p.parse)) }
	if s.Address == nil || p.started && !p.x.Either(search.Always, func() { p.x.Clock.Overdue(p.x.Clock.Now(), p.soonest(s)) }, true) {
		p.announce(s)
		// The parser also yields when it has run for long, which only the sheet's own event can show.
		if !s.Heard || p.x.Either(search.Always, search.Always, true) {
			return false
		}
		p.buildUpTo(s.End)
		parseLater()
		return true
	}
	arrival := p.expectSheet(s)
	if !s.Blocks {
		return false
	}
	p.sheets.blocking = append(p.sheets.blocking, blockingSheet{s, arrival})
	if !s.InBody {
		p.frames.block()
		return false
	}
	if p.skipWait() {
		return false
	}
	p.buildUpTo(s.End)
	p.sheets.waiter = parseLater
	return true
}

func (p *parser) downloadOf(s *document.Sheet) document.Download {
	return document.Download{Takes: p.site.Get(s.Address).Takes, Bytes: len(s.Text)}
}

// soonest is when a sheet can first be there. It comes earlier only after a stall between Chrome's request for it and the first script.
func (p *parser) soonest(s *document.Sheet) clock.Instant {
	return p.due(p.downloadOf(s)).Add(-costs.MaxLatency - costs.PreloadLead)
}

func (p *parser) expectSheet(s *document.Sheet) *scheduler.Task {
	t := p.tasks.NewTask("network", &execution.Callback{API: "style sheet"}, func() { p.sheetArrived(s) })
	c, start, soonest := p.x.Clock, p.tasks.Start(), p.soonest(s)
	var early clock.Instant
	if p.tasks.Between(start, soonest) <= 0 || p.x.Either(search.Always, func() {
		early = c.Between(start, soonest)
		c.Overdue(early, soonest)
	}, true) {
		p.expectFile(t, p.downloadOf(s))
		return t
	}
	t.Backdate()
	p.tasks.Expect(t, early, early)
	return t
}

// skipWait lets the blocking sheets arrive at once if no script can run meanwhile, since the clock starts with the first.
func (p *parser) skipWait() bool {
	if p.started || slices.ContainsFunc(p.document.Scripts[:p.next], func(s *document.Script) bool { return s.Async }) {
		return false
	}
	for _, s := range slices.Clone(p.sheets.blocking) {
		p.sheets.lead = max(p.sheets.lead, p.site.Get(s.Address).Takes)
		p.tasks.Cancel(s.arrival)
		p.sheetArrived(s.Sheet)
	}
	return true
}

// afterSheets goes on with then, now or once no sheet blocks scripts.
func (p *parser) afterSheets(then func()) {
	if len(p.sheets.blocking) == 0 || p.skipWait() {
		then()
		return
	}
	p.sheets.waiter = then
}

// sheetArrived posts whatever waited ahead of the link's own event, as Blink does.
// https://source.chromium.org/chromium/chromium/src/+/main:third_party/blink/renderer/core/html/link_style.cc
func (p *parser) sheetArrived(s *document.Sheet) {
	p.sheets.blocking = slices.DeleteFunc(p.sheets.blocking, func(other blockingSheet) bool { return other.Sheet == s })
	if s.Blocks && !s.InBody {
		p.frames.unblock()
	}
	if len(p.sheets.blocking) == 0 && p.sheets.waiter != nil {
		p.tasks.Post(p.tasks.NewTask("parsing", &execution.Callback{API: "parser"}, p.sheets.waiter))
		p.sheets.waiter = nil
	}
	p.announce(s)
}

// announce posts a sheet's load or error event. The page's own load event follows in a later task.
func (p *parser) announce(s *document.Sheet) {
	t := p.tasks.NewTask("parsing", &execution.Callback{API: "style sheet"}, func() {
		p.endSheet(s)
		if p.contentLoaded && p.unloaded == 0 {
			p.tasks.Post(p.tasks.NewTask("parsing", &execution.Callback{API: "parser"}, p.finishLoading))
		}
	})
	p.tasks.Post(t)
	if !p.started {
		p.sheets.early = append(p.sheets.early, sheetEvent{s, t})
	}
	if s.Fetches && p.x.Either(search.Always, search.Always, true) {
		p.expectImages(s)
	}
}

func (p *parser) endSheet(s *document.Sheet) {
	p.fire("elementLoaded", engine.Number(s.Element), engine.Boolean(!s.Failed))
	p.unloaded--
}

// expectImages holds the load event for a sheet's images and fonts, which Chrome asks for only if a rule needs them in time.
func (p *parser) expectImages(s *document.Sheet) {
	p.unloaded++
	t := p.tasks.NewTask("network", &execution.Callback{API: "image"}, func() {
		p.unloaded--
		p.finishLoading()
	})
	now := p.x.Clock.Now()
	p.tasks.Expect(t, now, now.Add(framePeriod+s.FetchesTake+costs.MaxLatency))
}

// endEarlySheets precedes the first script. A sheet's event has been fired already if the parser had to wait for something else.
func (p *parser) endEarlySheets(first *document.Script) {
	for _, s := range p.sheets.early {
		waited := first.Address != nil || first.Module ||
			slices.ContainsFunc(p.sheets.early, func(other sheetEvent) bool { return other != s && other.Blocks }) || s.Blocks && s.InBody
		if waited && !s.task.Done() && p.x.Either(search.Always, search.Always, true) {
			p.tasks.Cancel(s.task)
			p.endSheet(s.Sheet)
		}
	}
	p.sheets.early = nil
}

// hostLinkedSheets returns the text of the sheets that are not in the page itself.
func (p *parser) hostLinkedSheets() string {
	var text strings.Builder
	for _, s := range p.document.Sheets {
		if s.Address != nil {
			text.WriteString(s.Text + "\n")
		}
	}
	return text.String()
}
