// Package execution is one run of a program along one path: what the Node and
// browser loops have in common. A loop asks it to choose, to call back and to
// print, and it records, replays or follows a real trial as its Plan says.
package execution

import (
	"fmt"
	"io/fs"
	"time"

	"evbench/models/internal/clock"
	"evbench/models/internal/costs"
	"evbench/models/internal/engine"
	"evbench/models/internal/readings"
	"evbench/programs"
)

// A Loop is a model of one runtime's event loop, set up for one program.
type Loop interface {
	// Realm is where the loop runs the program.
	Realm() *Realm
	// Run executes the program from its first line to its end, with fresh state.
	Run(x *Execution)
}

// A Setup describes the runtime that a realm stands for.
type Setup struct {
	Program *programs.Program
	Scale   clock.Scale
	// Lag is how far the loop's own clock can be behind a probe's timestamp, and Lead how far ahead.
	Lag, Lead time.Duration
	// FirstUses is what the runtime spends once, by name.
	FirstUses map[string]costs.FirstUse
	// Has answers for the table of version differences.
	Has func(difference string) bool
	// FileOf, if set, gives the file behind the name that a script was compiled under.
	FileOf func(script string) string
	// Library holds NAME.js for each require(NAME) of the model's own JavaScript.
	Library fs.FS
	// Effects gives that of each of the loop's host functions, where it is known.
	Effects map[string]Effect
}

// A Realm is a VM that has been booted once, and is reset to that state for each execution.
type Realm struct {
	Setup
	VM *engine.VM
	// Graph is what the program is known to load, for set-up that can be spared.
	Graph programs.Graph
	// CountsStderr asks for Outcome.ErrorLines.
	CountsStderr bool
	// Inexact says that the program uses arithmetic whose last digits differ between engines.
	Inexact bool
	// sources holds those of the program that have been compiled.
	sources []string
	// sought is the text that the first soughtIn of them search strings for.
	sought   string
	soughtIn int
	// mappedLines holds, by script, the lowered lines of those that have a source map.
	mappedLines map[string][]string

	host, require engine.Value
	// hostCalls counts those of the current execution.
	hostCalls  int
	preloading preloading
	compiled   map[compileKey]compiled
	busyWaits  readings.Sites
	epoch      time.Time
	clock      clock.Clock
	current    *Execution
}

// NewRealm makes a realm with the host functions that every loop needs.
func NewRealm(setup Setup) (*Realm, error) {
	vm, err := engine.New()
	if err != nil {
		return nil, err
	}
	r := &Realm{
		Setup: setup, Graph: setup.Program.Graph(), VM: vm, host: vm.Object(),
		compiled: map[compileKey]compiled{}, busyWaits: readings.Sites{}, epoch: time.Now().Truncate(time.Minute),
	}
	vm.Set(r.host, "has", vm.NewFunction("has", func(args engine.Args) engine.Value { return engine.Boolean(r.Has(vm.Text(args.At(0)))) }))
	vm.Set(r.host, "load", vm.NewFunction("load", r.loadLibrary))
	vm.Set(r.host, "uncounted", vm.NewFunction("uncounted", r.uncounted))
	r.Define("callerFile", r.callerFile)
	r.Define("promiseState", func(args engine.Args) engine.Value {
		state, value := vm.Promise(args.At(0))
		return vm.Array(engine.Number(int(state)), value)
	})
	r.Define("queueMicrotask", func(args engine.Args) engine.Value {
		vm.Enqueue(args.At(0))
		return engine.Undefined
	})
	current := func() *Execution { return r.current }
	Bind(r, current, map[string]Binding[*Execution]{
		"unmodelled":   Proc1((*Execution).Unmodelled),
		"log":          Proc1((*Execution).hostLog),
		"write":        Proc2((*Execution).hostWrite),
		"complain":     Proc1((*Execution).hostComplain),
		"reword":       Func1((*Execution).hostReword),
		"localized":    Proc1((*Execution).hostLocalized),
		"otherFrames":  Func0((*Execution).hostOtherFrames),
		"readClock":    Func2((*Execution).hostReadClock),
		"random":       Func0((*Execution).hostRandom),
		"firstUse":     Proc1((*Execution).FirstUse),
		"skipCounting": Proc1((*Execution).hostSkipCounting),
	})
	return r, nil
}

// Define adds a function to the host object. Call it before Boot.
func (r *Realm) Define(name string, function engine.Function) {
	effect := max(commonEffects[name], r.Effects[name])
	r.VM.Set(r.host, name, r.VM.NewFunction(name, func(args engine.Args) engine.Value {
		if r.preloading.active {
			panic(Abandoned)
		}
		r.hostCalls++
		if r.current != nil {
			r.current.noteHostCall(effect)
		}
		return function(args)
	}))
}

// Prepare runs a model's set-up, and closes the realm if that fails or runs out of memory.
func (r *Realm) Prepare(setUp func() error) error {
	ready := false
	defer func() {
		if !ready {
			r.Close()
		}
	}()
	err := setUp()
	ready = err == nil
	return err
}

// Boot sets up the globals by requiring one library module, and returns its
// exports. Every execution starts from the state that this leaves.
func (r *Realm) Boot(entry string) (engine.Value, error) {
	exports, thrown := r.VM.Run(r.libraryCode("base"))
	if thrown == nil {
		r.require, thrown = r.VM.Call(exports, r.host)
	}
	if thrown == nil {
		exports, thrown = r.Require(entry)
	}
	if thrown != nil {
		return engine.Undefined, fmt.Errorf("starting the model: %s\n%s", r.VM.Text(thrown.Value), r.VM.Text(r.VM.Get(thrown.Value, "stack")))
	}
	r.VM.Snapshot()
	return exports, nil
}

// Require loads a library module.
func (r *Realm) Require(name string) (engine.Value, *engine.Thrown) {
	return r.VM.Call(r.require, r.VM.String(name))
}

// Close frees the VM.
func (r *Realm) Close() { r.VM.Close() }
