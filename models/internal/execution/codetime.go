package execution

import (
	"time"

	"evbench/models/internal/costs"
	"evbench/models/internal/engine"
)

// notableGrowth is the least growth of the heap between two calls of the host that is charged. The engine
// takes memory in blocks, so less says more about what was loaded earlier than about the program.
const notableGrowth = 256 << 10

// codeTime is what an execution has been charged for.
type codeTime struct {
	counted engine.Counts
	// steps leaves out those made while paused is above 0.
	steps, paused int
	calls         map[string]int
	used          map[string]bool
	// afterwards is due when the running callback returns.
	afterwards time.Duration
}

// chargeCode puts on the clock the time that V8 may have taken for the work done since the last call.
func (x *Execution) chargeCode() {
	if x.Rehearsal != nil {
		return
	}
	counted := x.VM.Counts()
	work := counted.Minus(x.code.counted)
	x.code.counted = counted
	if x.code.paused > 0 {
		return
	}
	cold := min(max(costs.ColdSteps-x.code.steps, 0), work.Steps)
	x.code.steps += work.Steps
	x.Clock.Charge(costs.ColdStep.Of(cold).Plus(costs.Step.Of(work.Steps - cold)))
	if work.Growth >= notableGrowth {
		x.Clock.Charge(costs.Growth.Of(work.Growth))
	}
	if work.Bytes+work.Moves+work.Scans+work.Lookups+work.Conversions > 0 {
		x.Clock.Charge(costs.Byte.Of(work.Bytes).Plus(costs.Move.Of(work.Moves)).
			Plus(costs.Scan.Of(work.Scans + work.Lookups)).Plus(costs.Conversion.Of(work.Conversions)))
	}
}

// FirstUse charges a row of the runtime's FirstUses, and what it needs, unless that has been done.
func (x *Execution) FirstUse(name string) {
	row, listed := x.FirstUses[name]
	if !listed || x.code.used[name] || x.Rehearsal != nil {
		return
	}
	if x.code.used == nil {
		x.code.used = map[string]bool{}
	}
	x.code.used[name] = true
	x.Clock.Charge(row.Cost)
	x.code.afterwards += row.Afterwards
	x.FirstUse(row.Needs)
}

// ChargeCall charges one of a kind of call, which is slow for the first few times.
func (x *Execution) ChargeCall(kind string, cold, warm costs.Cost) {
	if x.code.calls == nil {
		x.code.calls = map[string]int{}
	}
	if x.code.calls[kind] == costs.ColdCalls {
		x.Clock.Charge(warm)
		return
	}
	x.code.calls[kind]++
	x.Clock.Charge(cold)
}

func (x *Execution) chargeReturn() {
	x.chargeCode()
	x.Clock.Charge(costs.Cost{Usual: x.code.afterwards, Most: x.code.afterwards})
	x.code.afterwards = 0
}

func (x *Execution) chargePrint() {
	x.FirstUse(costs.Output)
	x.ChargeCall("print", costs.ColdPrint, costs.Print)
}

// chargeFile accounts for loading a file of the program, other than the main one, while it runs.
func (r *Realm) chargeFile(file string, code engine.Code) {
	if r.current != nil && file != r.Program.Path && isProgramFrame(engine.Frame{File: file}) {
		r.current.Clock.Charge(costs.ModuleFile.Plus(costs.Conversion.Of(len(code))))
	}
}

// uncounted calls a function that sets up the model's own library, which takes a real runtime no time.
func (r *Realm) uncounted(args engine.Args) engine.Value {
	if x := r.current; x != nil && !r.preloading.active {
		x.chargeCode()
		x.code.paused++
		defer func() {
			x.chargeCode()
			x.code.paused--
		}()
	}
	result, thrown := r.VM.Call(args.At(0))
	if thrown != nil {
		return r.VM.Throw(thrown.Value)
	}
	return result
}
