package browser

import (
	"time"

	"evbench/models/internal/browser/document"
	"evbench/models/internal/browser/scheduler"
	"evbench/models/internal/browser/site"
	"evbench/models/internal/clock"
	"evbench/models/internal/costs"
	"evbench/models/internal/engine"
	"evbench/models/internal/execution"
	"evbench/models/internal/search"
)

// parser is how far the page has loaded.
// https://html.spec.whatwg.org/multipage/scripting.html#prepare-the-script-element
type parser struct {
	*agent
	document *document.Document
	site     *site.Site
	// runModule reports whether the module and its imports could be fetched.
	runModule func(name string) (bool, *engine.Thrown)
	frames    *frames
	sheets    sheets

	// parsed counts the nodes in the document, and next the scripts that have been met.
	parsed, next int
	readyState   string
	// deferred scripts run once parsing is over. The load event waits for unloaded others.
	deferred []*document.Script
	unloaded int
	// started says that a script has run, and contentLoaded that DOMContentLoaded has.
	started, contentLoaded bool
}

func (p *parser) start() {
	if p.document.Missing != "" {
		p.x.Unmodelled(p.document.Missing)
	}
	p.readyState = "loading"
	p.parse()
	p.pause(costs.LoadWork)
}

// parse goes on until a script blocks it, it yields, or the document ends.
func (p *parser) parse() {
	for scripts := p.document.Scripts; p.next < len(scripts); {
		s := scripts[p.next]
		if p.meetSheets(s.Element) {
			return
		}
		p.next++
		switch {
		case s.Deferred:
			p.deferred = append(p.deferred, s)
		case s.Async:
			p.unloaded++
			p.expectScript(s, func() {
				p.unloaded--
				p.finishLoading()
			})
		default:
			p.buildUpTo(s.End)
			p.afterSheets(func() { p.whenLoaded(s, p.resume) })
			return
		}
	}
	if p.meetSheets(len(p.document.Nodes)) {
		return
	}
	p.buildUpTo(len(p.document.Nodes))
	p.setReadyState("interactive")
	p.runDeferred()
}

// resume follows a script. The parser goes straight on, has a task queued already, or posts one.
// https://source.chromium.org/chromium/chromium/src/+/main:third_party/blink/renderer/core/html/parser/html_document_parser.cc
func (p *parser) resume() {
	if p.skipsYield() {
		p.parse()
		return
	}
	t := p.tasks.NewTask("parsing", &execution.Callback{API: "parser"}, p.parse)
	now := p.x.Clock.Now()
	usuallyYields := p.next == len(p.document.Scripts)
	switch {
	case p.x.Either(search.Always, search.Always, usuallyYields):
		t.Parser = true
		p.tasks.Expect(t, now, now)
	case p.outranked() && p.x.Either(search.Always, search.Always, usuallyYields):
		p.tasks.PostFirst(t)
	default:
		p.parse()
	}
}

// outranked reports whether a task of high priority is queued.
func (p *parser) outranked() bool {
	queued := p.tasks.Queued()
	return queued != nil && queued.Priority > scheduler.Normal
}

// whenLoaded runs a script, now or once it has arrived, and goes on with then.
func (p *parser) whenLoaded(s *document.Script, then func()) {
	// The clock starts with the first script, so that one is never waited for.
	mayWait := p.started && (s.Address != nil || s.Module)
	if mayWait && (p.skipsFetchedScript() || p.x.Either(search.Always, func() { p.requireFetched(s, p.x.Clock.Now()) }, s.Address != nil)) {
		p.expectScript(s, then)
		return
	}
	p.runScript(s)
	then()
}

// due is when a file's declared time is over.
func (p *parser) due(file document.Download) clock.Instant {
	return p.tasks.Start().Add(max(file.Takes-p.sheets.lead, 0))
}

// requireFetched counts as stall the time by which a script has come sooner than it should. Chrome's
// preload scanner asks for every script of a page before it runs the first, by a time that is unknown.
func (p *parser) requireFetched(s *document.Script, came clock.Instant) {
	p.x.Clock.Overdue(came, p.due(p.document.Download(s, p.site)).Add(-costs.MaxLatency))
}

func (p *parser) expectScript(s *document.Script, then func()) {
	var t *scheduler.Task
	t = p.tasks.NewTask("script", &execution.Callback{API: "script"}, func() {
		p.requireFetched(s, t.At)
		p.runScript(s)
		then()
	})
	file := p.document.Download(s, p.site)
	p.expectFile(t, file)
	if s.Address == nil && file.Rounds == 0 {
		t.UsualDelay = -costs.LoadTime
	}
}

// expectFile posts a task for when a file that the markup names has come. It may have already, and then runs ahead of whatever is queued.
func (p *parser) expectFile(t *scheduler.Task, file document.Download) {
	t.Backdate()
	c, due := p.x.Clock, p.due(file)
	latency := time.Duration(1+file.Rounds)*costs.MaxLatency + time.Duration(file.Bytes>>10)*costs.Kilobyte
	p.tasks.Expect(t, c.Later(p.tasks.Start(), due.Add(-costs.MaxLatency-costs.PreloadLead)), c.Later(c.Now(), due).Add(latency))
}

func (p *parser) runScript(s *document.Script) {
	loaded := s.Code != nil || s.Name != ""
	if loaded && !p.started {
		p.endEarlySheets(s)
	}
	p.started = p.started || loaded
	p.perform(&execution.Callback{API: "script"}, func() (thrown *engine.Thrown) {
		if s.Name != "" {
			loaded, thrown = p.runModule(s.Name)
		} else if loaded {
			_, thrown = p.vm.Run(s.Code)
		}
		return thrown
	})
	p.frames.holdFirst()
	if s.Address != nil && p.x.Program.Page {
		p.fire("elementLoaded", engine.Number(s.Element), engine.Boolean(loaded))
	}
}

// runDeferred is the end of parsing.
// https://html.spec.whatwg.org/multipage/parsing.html#the-end
func (p *parser) runDeferred() {
	if len(p.deferred) == 0 {
		p.fire("contentLoaded")
		p.contentLoaded = true
		p.finishLoading()
		return
	}
	s := p.deferred[0]
	p.deferred = p.deferred[1:]
	p.afterSheets(func() { p.whenLoaded(s, p.runDeferred) })
}

func (p *parser) finishLoading() {
	if p.contentLoaded && p.unloaded == 0 && p.readyState != "complete" {
		p.setReadyState("complete")
		p.fire("loaded")
	}
}

func (p *parser) buildUpTo(end int) {
	p.parsed = end
	if p.x.Program.Page {
		p.ask("build")
		p.checkpoint()
	}
}

func (p *parser) setReadyState(state string) {
	p.readyState = state
	p.fire("readyStateChanged")
}

// fire runs the steps that an export of js/window.js returns.
func (p *parser) fire(name string, args ...engine.Value) {
	source := p.source
	p.source = "parsing"
	p.runSteps(&execution.Callback{API: "parser"}, p.ask(name, args...))
	p.source = source
}

// hostParsedNodes returns the nodes that have been parsed, from an index on.
func (p *parser) hostParsedNodes(from int) string {
	return document.Encode(p.document.Nodes[from:p.parsed])
}

// hostParseFragment takes a tag and the markup for such an element's children.
func (p *parser) hostParseFragment(tag, markup string) string {
	nodes, missing := document.ParseFragment(tag, markup)
	if missing != "" {
		p.x.Unmodelled(missing)
	}
	return document.Encode(nodes)
}

func (p *parser) hostReadyState() string { return p.readyState }
