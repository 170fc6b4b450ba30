// Package node models Node's event loop: libuv's phases, and the timers, ticks and I/O that Node builds on them.
package node

import (
	"embed"
	"fmt"
	"io/fs"
	"time"

	"evbench/models/internal/clock"
	"evbench/models/internal/costs"
	"evbench/models/internal/engine"
	"evbench/models/internal/execution"
	"evbench/models/internal/node/filesystem"
	"evbench/models/internal/node/loader"
	"evbench/models/internal/node/loopback"
	"evbench/models/internal/node/names"
	"evbench/programs"
	"evbench/programs/modules"
)

//go:embed js/lib
var library embed.FS

// A Model is one version of Node, loaded with one program.
type Model struct {
	realm   *execution.Realm
	version Version
	// features is the table of differences for that version.
	features map[string]presence
	// assumed holds the answers that the current execution has chosen. It is nil between executions.
	assumed  map[string]bool
	hooks    hooks
	disk     filesystem.Disk
	loop     *loop
	resolver *modules.Resolver
	// hasEnvironment says that process.env has been made, which happens when it is first used.
	hasEnvironment bool
	// keys holds what pbkdf2 and scrypt have computed.
	keys map[string][]byte
	// These come from Node's flags.
	rejectionMode, unmodelledFlag string
}

// hooks are the functions of the library that the loop calls.
type hooks struct {
	runMain, uncaught, unhandledRejection, rejectionHandled, beforeExit, exit engine.Value
}

// New boots a model. A syntax error in the main file is an *engine.SyntaxError.
func New(program *programs.Program, version Version) (execution.Loop, error) {
	files, err := fs.Sub(library, "js/lib")
	if err != nil {
		return nil, err
	}
	m := &Model{version: version, features: version.features(), keys: map[string][]byte{}}
	if program.Module && program.Ambiguous && program.TypeScript == "" && m.features["detectsModules"] == absent {
		return nil, &programs.Error{File: program.Name, Message: fmt.Sprintf("Node %v does not detect ES module syntax; rename the file to .mjs", version)}
	}
	m.realm, err = execution.NewRealm(execution.Setup{
		Program: program,
		Scale:   clock.Scale{Grain: time.Millisecond, Forgiven: time.Millisecond},
		// On some kernels libuv reads a coarse clock.
		Lag:       time.Millisecond,
		FirstUses: costs.NodeFirstUses,
		Has:       m.has,
		Library:   files,
		Effects:   effects,
	})
	if err != nil {
		return nil, err
	}
	m.disk = filesystem.NewDisk(program)
	m.rejectionMode, m.unmodelledFlag = readFlags(program.Flags)
	m.resolver = m.newResolver()
	if err := m.realm.Prepare(m.boot); err != nil {
		return nil, err
	}
	return m, nil
}

func (m *Model) boot() error {
	execution.Bind(m.realm, func() *loop { return m.loop }, map[string]execution.Binding[*loop]{
		"nextTick":            execution.Proc1((*loop).hostNextTick),
		"isQuiet":             execution.Func0(func(l *loop) bool { return len(l.ticks) == 0 && !l.VM.HasJobs() }),
		"linesPrinted":        execution.Func0((*loop).LinesPrinted),
		"hasJobs":             execution.Func0((*loop).hostHasJobs),
		"setTimer":            execution.Func5((*loop).hostSetTimer),
		"clearTimer":          execution.Proc1((*loop).hostClearTimer),
		"refreshTimer":        execution.Proc1((*loop).hostRefreshTimer),
		"refTimer":            execution.Func2((*loop).hostRefTimer),
		"setImmediate":        execution.Func2((*loop).hostSetImmediate),
		"clearImmediate":      execution.Proc1((*loop).hostClearImmediate),
		"refImmediate":        execution.Func2((*loop).hostRefImmediate),
		"submitWork":          execution.Proc5((*loop).hostSubmitWork),
		"importJobs":          execution.Func0((*loop).hostImportJobs),
		"inRecurringCallback": execution.Func0((*loop).inRecurringCallback),
		"machineFact":         execution.Func1((*loop).machineFact),
		"note":                execution.Proc1((*loop).Note),
		"work":                execution.Proc2((*loop).hostWork),
		"derive":              execution.Func5((*loop).hostDerive),
		"digest":              execution.Func4((*loop).hostDigest),
		"port":                execution.Func3((*loop).hostPort),
		"standIn":             execution.Proc1((*loop).StandIn),
		"finish":              execution.Proc1((*loop).hostFinish),
		"exiting":             execution.Proc0((*loop).Exiting),
		"unmeasured":          execution.Proc0((*loop).Unmeasured),
	})
	execution.Bind(m.realm, func() *filesystem.FileSystem { return m.loop.files }, filesystem.Bindings)
	execution.Bind(m.realm, func() *loopback.Network {
		m.loop.usedNetwork = true
		return m.loop.network
	}, loopback.Bindings)
	execution.Bind(m.realm, func() *loader.Loader { return m.loop.modules }, loader.Bindings)
	execution.Bind(m.realm, func() *execution.Execution { return m.loop.Execution }, execution.ContextBindings)
	m.realm.Define("describeProcess", m.describeProcess)
	names.Define(m.realm, m.version.String())
	exports, err := m.realm.Boot("internal/boot")
	if err != nil {
		return err
	}
	hook := func(name string) engine.Value { return m.realm.VM.Get(exports, name) }
	m.hooks = hooks{hook("runMain"), hook("uncaught"), hook("unhandledRejection"), hook("rejectionHandled"), hook("beforeExit"), hook("exit")}
	if bad := loader.CompileMain(m.realm); bad != nil {
		return bad
	}
	return nil
}

// Realm is where the program runs.
func (m *Model) Realm() *execution.Realm { return m.realm }

// Run executes the program once.
func (m *Model) Run(x *execution.Execution) {
	// The next execution starts from the same snapshot as this one.
	defer func(inSnapshot bool) { m.hasEnvironment, m.assumed = inSnapshot, nil }(m.hasEnvironment)
	m.assumed = map[string]bool{}
	m.loop = newLoop(x, m)
	if m.features[filesUseIOURing] != absent {
		m.loop.pool.UsesIOURing = func() bool { return m.has(filesUseIOURing) }
	}
	x.Queues, x.StandIns = m.loop.queues, m.loop.findStandIns
	x.VM.OnRejection = m.loop.trackRejection
	x.VM.Modules = m.loop.modules
	if m.unmodelledFlag != "" {
		x.Unmodelled("the flag " + m.unmodelledFlag)
	}
	m.loop.runProcess()
}
