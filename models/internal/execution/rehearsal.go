package execution

import (
	"runtime"
	"slices"

	"evbench/models/internal/engine"
	"evbench/models/internal/search"
)

// A rehearsal finds out whether callbacks are independent by running them, and then rewinds. Each callback, with its
// microtasks and the requests that it makes one after another, is a strand. The strands run forwards and then backwards,
// and what each has written is sealed before the next starts. If none touches a seal, then each did just what it would
// have done alone, and looked at nothing that any other writes. So they do the same in every order and interleaving.
//
// They may share one thing: each may end by handing a result to the same Promise.all. That goes on when the last has, whichever it is.

// dependent is the panic that ends a rehearsal whose callbacks may depend on each other, or do something that shows.
type dependent struct{}

// An Access is a way to use something outside the heap.
type Access uint8

// The accesses. Two strands may share a resource only if both read it, or both add to it.
const (
	Reads Access = 1 << iota
	AddsTo
	Writes
)

// A Rehearsal is one run of all the strands.
type Rehearsal struct {
	vm *engine.VM
	// next is the running strand's next callback, or Undefined.
	next engine.Value
	// own is what the running strand has used, and others what the earlier ones have.
	own, others map[string]Access
	// loaded lists the library modules that were first needed.
	loaded []string
	steps  int
}

// Use notes an access by the running strand. It does nothing outside a rehearsal.
func (r *Rehearsal) Use(resource string, access Access) {
	if r == nil {
		return
	}
	if earlier := r.others[resource]; earlier != 0 && (earlier != access || access == Writes) {
		panic(dependent{})
	}
	r.own[resource] |= access
}

// Continue takes the callback of a request that the running strand has made.
func (r *Rehearsal) Continue(function engine.Value) {
	if !r.next.IsUndefined() {
		r.Fail() // the strand forks, and its own callbacks can race
	}
	r.next = r.vm.Keep(function)
}

// Fail ends a rehearsal at something that it cannot stand for.
func (*Rehearsal) Fail() { panic(dependent{}) }

// Rehearse gives the number of callbacks in all the strands if those are independent, and otherwise 0.
// Undo must take back whatever Rehearsable host functions change.
func (x *Execution) Rehearse(callbacks []*Callback, undo func()) (steps int) {
	defer x.VM.Unrecorded()()
	if x.VM.HasContexts() {
		return 0
	}
	rewind, outcome, onRejection := x.VM.Checkpoint(), x.outcome, x.VM.OnRejection
	restore := func() {
		rewind()
		undo()
	}
	defer func() {
		stop := recover()
		restore()
		x.Rehearsal, x.Frozen, x.outcome, x.VM.OnRejection = nil, false, outcome, onRejection
		switch stop.(type) {
		case nil, dependent, runtime.Error, Ending, search.Stop, engine.Exhaustion:
		default:
			panic(stop)
		}
	}()
	x.Frozen, x.VM.OnRejection = true, func(_, _ engine.Value, _ bool) { panic(dependent{}) }

	// The first run has no seals. It is quick to fail, and shows what must be loaded for the others not to count that as a write.
	x.runStrands(callbacks, nil, false)
	loaded, backwards := x.Rehearsal.loaded, slices.Clone(callbacks)
	slices.Reverse(backwards)
	for _, order := range [][]*Callback{callbacks, backwards} {
		restore()
		x.runStrands(order, loaded, true)
	}
	return x.Rehearsal.steps
}

func (x *Execution) runStrands(callbacks []*Callback, load []string, sealing bool) {
	r := &Rehearsal{vm: x.VM, next: engine.Undefined, own: map[string]Access{}, others: map[string]Access{}}
	x.Rehearsal = r
	sealWritten := func() bool { return true }
	if sealing {
		for _, name := range load {
			r.check(x.Require(name))
		}
		x.VM.Get(x.VM.Global(), "Buffer") // the one global that is made on first use and that strands often need
		seals, readable := x.VM.WatchWrites()
		if !readable {
			r.Fail()
		}
		sealWritten = seals.SealWritten
	}
	var join engine.Value
	for i, callback := range callbacks {
		arrivedAt := r.runStrand(callback.Function)
		if i > 0 && arrivedAt != join || i < len(callbacks)-1 && !sealWritten() {
			r.Fail()
		}
		join = arrivedAt
		for resource, access := range r.own {
			r.others[resource] |= access
		}
		clear(r.own)
	}
}

// runStrand gives the Promise.all at which the strand ends, or Undefined.
func (r *Rehearsal) runStrand(first engine.Value) (join engine.Value) {
	const maxSteps, maxJobs = 20_000, 10_000
	for r.next = first; !r.next.IsUndefined(); {
		callback := r.next
		r.next = engine.Undefined
		r.steps++
		r.check(r.vm.Call(callback))
		for jobs := 0; r.vm.HasJobs(); jobs++ {
			if r.next.IsUndefined() {
				if join, arrived := r.vm.TakeArrival(); arrived {
					return join
				}
			}
			if r.vm.RunJob() != nil || jobs > maxJobs {
				r.Fail()
			}
		}
		if r.steps > maxSteps {
			r.Fail()
		}
	}
	return engine.Undefined
}

func (r *Rehearsal) check(_ engine.Value, thrown *engine.Thrown) {
	if thrown != nil {
		r.Fail()
	}
}
