package execution

// preloadAfter executions, a search is long enough for preloading to pay.
const preloadAfter = 4

// preloading is what a realm knows of the library modules that its program needs.
type preloading struct {
	executions int
	// loaded counts the modules that have been moved.
	loaded  int
	active  bool
	seen    map[string]bool
	waiting []string
}

// expectMore starts preloading at the next execution.
func (p *preloading) expectMore() { p.executions = max(p.executions, preloadAfter) }

func (p *preloading) noteLoaded(name string) {
	if p.seen == nil {
		p.seen = map[string]bool{}
	}
	if !p.seen[name] && p.executions > 0 {
		p.waiting = append(p.waiting, name)
	}
	p.seen[name] = true
}

// preload moves modules that executions keep loading into the state that they all
// start from. Loading them is most of the cost of a short execution. A module
// that calls on the loop as it loads belongs to one execution, and is left out.
func (r *Realm) preload() {
	p := &r.preloading
	p.executions++
	if p.executions <= preloadAfter {
		return
	}
	p.active = true
	for len(p.waiting) > 0 {
		name := p.waiting[0]
		p.waiting = p.waiting[1:]
		if r.VM.Restore(); r.loadsAlone(name) {
			r.VM.Snapshot()
			p.loaded++
		}
	}
	p.active = false
}

func (r *Realm) loadsAlone(name string) (alone bool) {
	defer func() {
		if stop := recover(); stop != nil && stop != Abandoned {
			panic(stop)
		}
	}()
	_, thrown := r.Require(name)
	return thrown == nil && !r.VM.HasJobs()
}
