package execution

import (
	"slices"
	"time"

	"evbench/models/internal/engine"
	"evbench/models/internal/search"
)

// slowStart is what a point must save to pay even in a search of a few executions.
const slowStart = 5 * time.Millisecond

// A Trail lets the executions of one search resume where their paths leave the last one's, and not run the program from its start.
type Trail struct {
	recording engine.Recording
	// paths holds the choices ahead of each of the recording's points.
	paths []search.Path
	// saves is the time that the first point saves.
	saves time.Duration
	// preloaded is the number of modules that were preloaded when the recording began.
	preloaded  int
	executions int
}

// resume puts the VM in the state from which an execution with this path starts.
func (r *Realm) resume(t *Trail, path search.Path) {
	// To gain from preloading, the program must run from its start once more.
	const longSearch = 32
	keeps := t != nil && len(t.paths) > 0 && t.saves > slowStart && t.executions < longSearch
	if !keeps {
		r.preload()
	}
	if t == nil {
		r.VM.Restore()
		return
	}
	if !keeps && t.preloaded != r.preloading.loaded {
		t.paths, t.preloaded = nil, r.preloading.loaded
	}
	t.executions++
	t.paths = slices.DeleteFunc(t.paths, func(ahead search.Path) bool {
		return len(ahead) >= len(path) || !slices.Equal(ahead, path[:len(ahead)])
	})
	r.VM.Resume(&t.recording, len(t.paths))
}

// mark is called at a choice that the search may come back to.
func (t *Trail) mark(x *Execution) {
	leastGain := slowStart
	if t.executions > preloadAfter {
		leastGain = 0
	}
	if !x.VM.AddResumePoint(leastGain) {
		return
	}
	if len(t.paths) == 0 {
		t.saves = x.VM.Effort()
	}
	t.paths = append(t.paths, slices.Clone(x.Path))
}

// forget makes the next execution start afresh.
func (t *Trail) forget() {
	if t != nil {
		t.paths = nil
	}
}
