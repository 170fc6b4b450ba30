package browser

import (
	"slices"

	"evbench/models/internal/browser/document"
)

// This file, like scheduler/pruning.go, is what the search may skip. None of it is a rule of Chrome's:
// under an unpruned plan all of it is switched off, and a test requires the same orderings either way.

// exactRuns is how many runs of frames get a choice point for how they start.
const exactRuns = 3

// mergesPhases says that the two ways in which a run of frames can start are searched as one, which allows both.
func (f *frames) mergesPhases() bool { return f.x.Prunes() && f.runs > exactRuns }

// skipsMissedBeats says that an interval has had the page to itself, so it has nothing to be out of step with.
func (ts *timers) skipsMissedBeats(t *timer) bool {
	return ts.x.Prunes() && t.fired && ts.tasks.IsNewest(t.task) && ts.tasks.NothingIsTimed()
}

// skipsYield says that no program could tell whether the parser lets other tasks run after this script.
func (p *parser) skipsYield() bool {
	return p.x.Prunes() && (p.tasks.Queued() == nil && p.tasks.NothingIsTimed() || !p.document.Watched || p.blockedAtOnce())
}

// blockedAtOnce reports whether the parser has nothing but scripts ahead of one that it must wait for anyway.
func (p *parser) blockedAtOnce() bool {
	at := p.parsed
	for _, s := range p.document.Scripts[p.next:] {
		if slices.ContainsFunc(p.document.Nodes[at:s.Element], document.Node.IsVisible) {
			return false
		}
		if !s.Deferred && !s.Async {
			return s.Address != nil
		}
		at = s.End
	}
	return false
}

// skipsFetchedScript says that a script which is there already need not be tried apart from one that arrives at once.
// The two differ only to a task of high priority.
func (p *parser) skipsFetchedScript() bool { return p.x.Prunes() && !p.outranked() }
