package browser

import (
	"slices"
	"time"

	"evbench/models/internal/engine"
	"evbench/models/internal/execution"
	"evbench/timeline"
)

const (
	// loadWork is what Chrome may spend on a new page just after its first script.
	loadWork = 5 * time.Millisecond
	// preloadLead is how long before its first script Chrome may have asked for a page's others.
	preloadLead = 12 * time.Millisecond
	// For about loadTime it lays out and paints the page, unseen.
	loadTime = 2 * framePeriod
)

// parser is how far the page has loaded.
type parser struct {
	// parsed counts the nodes in the document, and next the scripts that have been met.
	parsed, next int
	readyState   string
	// deferred scripts run once parsing is over. The load event waits for unloaded others.
	deferred []*script
	unloaded int
	// started says that a script has run, and contentLoaded that DOMContentLoaded has.
	started, contentLoaded bool
}

func (p *page) startPage() {
	if p.document.missing != "" {
		p.x.Unmodelled(p.document.missing)
	}
	p.x.Mark(timeline.Enter, timeline.Callback{Kind: timeline.Script})
	p.turns = append(p.turns, p.x.Clock.Read())
	p.source, p.parser.readyState = "script", "loading"
	p.expectClicks()
	p.parse()
	p.pause(loadWork)
}

// age is the time that Chrome has had for its own work on the page.
func (p *page) age() time.Duration { return p.between(p.turns[0], p.x.Clock.Now()) - p.x.Clock.Busy() }

func (p *page) loading() bool { return p.age() < loadTime }

// parse goes on until a script blocks it, it yields, or the document ends.
func (p *page) parse() {
	for scripts := p.document.scripts; p.parser.next < len(scripts); {
		s := scripts[p.parser.next]
		p.parser.next++
		switch {
		case s.deferred:
			p.parser.deferred = append(p.parser.deferred, s)
		case s.soon:
			p.parser.unloaded++
			p.expectScript(s, func() {
				p.parser.unloaded--
				p.finishLoading()
			})
		default:
			p.buildUpTo(s.end)
			p.whenLoaded(s, p.resumeParsing)
			return
		}
	}
	p.buildUpTo(len(p.document.nodes))
	p.setReadyState("interactive")
	p.runDeferred()
}

// resumeParsing follows a script. The parser goes straight on, has a task queued already, or posts one.
func (p *page) resumeParsing() {
	alone := p.queues.first() == nil && p.nothingElseIsTimed()
	if alone || !p.document.watched || p.blockedAtOnce() {
		p.parse()
		return
	}
	t := p.newTask("parsing", &execution.Callback{API: "parser"}, p.parse)
	now := p.x.Clock.Now()
	atEnd := p.parser.next == len(p.document.scripts)
	switch {
	case p.x.Either(execution.Always, execution.Always, atEnd):
		p.expect(t, now, now)
		t.prompt = true
	case p.outranked() && p.x.Either(execution.Always, execution.Always, atEnd):
		t.order = 0
		p.post(t)
		t.turn = 0
		p.queues.refile()
	default:
		p.parse()
	}
}

// outranked reports whether a task of high priority is queued.
func (p *page) outranked() bool {
	queued := p.queues.first()
	return queued != nil && queued.priority > normal
}

// blockedAtOnce reports whether the parser has nothing but scripts ahead of one that it must wait for anyway.
func (p *page) blockedAtOnce() bool {
	at := p.parser.parsed
	for _, s := range p.document.scripts[p.parser.next:] {
		if slices.ContainsFunc(p.document.nodes[at:s.element], node.isVisible) {
			return false
		}
		if at = s.end; !s.deferred && !s.soon {
			return s.address != nil
		}
	}
	return false
}

// whenLoaded runs a script, now or once it has arrived, and goes on with then.
func (p *page) whenLoaded(s *script, then func()) {
	// The clock starts with the first script, so that one is never waited for.
	mayWait := p.parser.started && (s.address != nil || s.module)
	if mayWait && (!p.outranked() || p.x.Either(execution.Always, func() { p.requireFetched(s) }, s.address != nil)) {
		p.expectScript(s, then)
		return
	}
	p.runScript(s)
	then()
}

func (p *page) takes(s *script) time.Duration {
	if s.address == nil {
		return 0
	}
	return p.site.get(s.address).Takes
}

// requireFetched charges for a script that has come sooner than it should. Chrome
// asks for every script of a page before it runs the first, by a time that is unknown.
func (p *page) requireFetched(s *script) {
	p.x.Clock.Overdue(p.x.Clock.Now(), p.turns[0].Add(p.takes(s)-maxLatency))
}

func (p *page) expectScript(s *script, then func()) {
	t := p.newTask("script", &execution.Callback{API: "script"}, func() {
		p.requireFetched(s)
		p.runScript(s)
		then()
	})
	// It may have come already, and then runs ahead of whatever is queued.
	due := p.turns[0].Add(p.takes(s))
	p.expect(t, p.x.Clock.Later(p.turns[0], due.Add(-maxLatency-preloadLead)), p.x.Clock.Later(p.x.Clock.Now(), due).Add(maxLatency))
	if t.order = 0; s.address == nil {
		t.typical = -loadTime
	}
}

func (p *page) runScript(s *script) {
	loaded := s.code != nil || s.name != ""
	p.parser.started = p.parser.started || loaded
	p.perform(&execution.Callback{API: "script"}, func() (thrown *engine.Thrown) {
		if s.name != "" {
			loaded, thrown = p.runModuleScript(s.name)
		} else if loaded {
			_, thrown = p.vm.Run(s.code)
		}
		return thrown
	})
	p.holdFirstFrame()
	if s.address != nil && p.x.Program.Page {
		p.fire("scriptEnded", engine.Number(s.element), engine.Boolean(loaded))
	}
}

func (p *page) runDeferred() {
	if len(p.parser.deferred) == 0 {
		p.fire("contentLoaded")
		p.parser.contentLoaded = true
		p.finishLoading()
		return
	}
	s := p.parser.deferred[0]
	p.parser.deferred = p.parser.deferred[1:]
	p.whenLoaded(s, p.runDeferred)
}

func (p *page) finishLoading() {
	if p.parser.contentLoaded && p.parser.unloaded == 0 {
		p.setReadyState("complete")
		p.fire("loaded")
	}
}

func (p *page) buildUpTo(end int) {
	if p.parser.parsed = end; p.x.Program.Page {
		p.ask("build")
		p.checkpoint()
	}
}

func (p *page) setReadyState(state string) {
	p.parser.readyState = state
	p.fire("readyStateChanged")
}

// fire runs the steps that an export of js/window.js returns.
func (p *page) fire(name string, args ...engine.Value) {
	source := p.source
	p.source = "parsing"
	p.runSteps(&execution.Callback{API: "parser"}, p.ask(name, args...))
	p.source = source
}

// hostParsedNodes returns the nodes that have been parsed, from an index on.
func (p *page) hostParsedNodes(args engine.Args) engine.Value {
	return p.encodeNodes(p.document.nodes[args.At(0).Int():p.parser.parsed])
}

func (p *page) hostReadyState(engine.Args) engine.Value { return p.vm.String(p.parser.readyState) }
