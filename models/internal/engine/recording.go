package engine

import (
	"maps"
	"slices"
	"time"
)

// A heap can be saved in the middle of a program, but the Go code that drives it cannot. So all that passes between
// the two is recorded. To resume, the heap is put back, and the Go code runs again from its start against the
// recording: each of its calls gets the answer that it got before, and no JavaScript runs until the recording ends.

// Bounds on the memory of a recording.
const (
	maxExchanges  = 60_000
	maxSavedBytes = 96 << 20
)

// Diverged is the panic for Go code that does not do what was recorded.
type Diverged struct{}

// A Recording is the exchanges of one run from its start, with the points at which that can be resumed.
type Recording struct {
	exchanges []exchange
	points    []resumePoint
	// spare holds the memory of points that have been dropped.
	spare [][]byte
}

// An exchange is the answer to a call of a method, or else a call back into Go.
type exchange struct {
	method   string
	answer   any
	callBack func()
	// hasJobs is kept with each, as Go asks for it freely.
	hasJobs bool
}

type resumePoint struct {
	snapshot
	meter     meter
	contexts  contexts
	exchanges int
	// time is that of all the work ahead of it.
	time time.Duration
}

// A player is a VM's place in a recording.
type player struct {
	*Recording
	next int
	// inside says that the engine has the control, and depth counts the methods under way.
	inside bool
	depth  int
	// full says that no more is recorded.
	full bool
	// bytes counts those of the answers since the last point.
	bytes int
}

func (p *player) replaying() bool { return p.Recording != nil && p.next < len(p.exchanges) }

// Resume is Restore, and then records. It keeps some of a recording's points, and if any, replays up to the last of those.
func (vm *VM) Resume(r *Recording, points int) {
	for _, dropped := range r.points[points:] {
		r.spare = append(r.spare, dropped.bytes)
	}
	r.points = r.points[:points]
	if points == 0 {
		vm.Restore()
		r.exchanges = r.exchanges[:0]
	} else {
		last := &r.points[points-1]
		vm.restoreTo(last.snapshot)
		vm.meter, vm.contexts, r.exchanges = last.meter, last.contexts.clone(), r.exchanges[:last.exchanges]
		vm.overhead += time.Duration(last.exchanges)*exchangeTime - last.time
	}
	vm.player = player{Recording: r}
}

func (c contexts) clone() contexts {
	c.owners = maps.Clone(c.owners)
	return c
}

// AddResumePoint adds one if no code is running and enough has run since the last to pay for it, and reports whether it did.
func (vm *VM) AddResumePoint(leastGain time.Duration) bool {
	const worthwhile = 4
	p, used := &vm.player, vm.heap.used()
	if p.Recording == nil || p.full || p.depth > 0 || p.replaying() {
		return false
	}
	gain, saved := vm.meter.time(vm.counts()), len(used)
	for _, point := range p.points {
		saved += len(point.bytes)
	}
	if n := len(p.points); n > 0 {
		gain -= p.points[n-1].time
	}
	if gain < max(leastGain, worthwhile*copyTime(len(used))) || saved > maxSavedBytes {
		return false
	}
	var memory []byte
	if n := len(p.spare); n > 0 {
		memory, p.spare = p.spare[n-1][:0], p.spare[:n-1]
	}
	point := resumePoint{snapshot{vm.heap.heapState, append(memory, used...)}, vm.meter, vm.contexts.clone(), len(p.exchanges), vm.meter.time(vm.counts())}
	p.points, p.bytes = append(p.points, point), 0
	vm.overhead += copyTime(len(used))
	return true
}

// Unrecorded leaves all that happens until resume is called out of the recording.
func (vm *VM) Unrecorded() (resume func()) {
	before := vm.player
	vm.player = player{}
	return func() { vm.player = before }
}

func (vm *VM) note(e exchange) {
	p := &vm.player
	if data, isData := e.answer.([]byte); isData {
		e.answer, p.bytes = slices.Clone(data), p.bytes+len(data)
	} else if text, isText := e.answer.(string); isText {
		p.bytes += len(text)
	}
	e.hasJobs = vm.hasJobs()
	p.exchanges = append(p.exchanges, e)
	p.next++
	p.full = p.next > maxExchanges || p.bytes > maxSavedBytes/4
}

// recorded does the work of a method that Go has called, or gives the answer that was recorded for it.
func recorded[Answer any](vm *VM, method string, work func() Answer) Answer {
	p := &vm.player
	if p.Recording == nil || p.inside || p.full {
		return work()
	}
	if p.replaying() {
		return replay[Answer](p, method)
	}
	p.inside, p.depth = true, p.depth+1
	answer := work()
	p.inside, p.depth = false, p.depth-1
	vm.note(exchange{method: method, answer: answer})
	return answer
}

func replay[Answer any](p *player, method string) Answer {
	for p.replaying() {
		e := &p.exchanges[p.next]
		p.next++
		switch {
		case e.callBack != nil:
			p.depth++
			e.callBack()
			p.depth--
		case e.method != method:
			panic(Diverged{})
		default:
			if data, isData := e.answer.([]byte); isData {
				return any(slices.Clone(data)).(Answer)
			}
			return e.answer.(Answer)
		}
	}
	panic(Diverged{})
}

// recordedPair is recorded for two results, and recordedCall for none.
func recordedPair[A, B any](vm *VM, method string, work func() (A, B)) (A, B) {
	type pair struct {
		a A
		b B
	}
	both := recorded(vm, method, func() (both pair) {
		both.a, both.b = work()
		return both
	})
	return both.a, both.b
}

func recordedCall(vm *VM, method string, work func()) {
	recorded(vm, method, func() (nothing struct{}) {
		work()
		return nothing
	})
}

// isRecording says that a call back into Go must go through callBack.
func (vm *VM) isRecording() bool { return vm.player.inside && !vm.player.full }

// callBack passes the control to Go. A replay runs the same function, so it must hold nothing that lasts for one run only.
func (vm *VM) callBack(function func()) {
	if !vm.isRecording() {
		function()
		return
	}
	vm.note(exchange{callBack: function})
	vm.player.inside = false
	function()
	vm.player.inside = true
}
