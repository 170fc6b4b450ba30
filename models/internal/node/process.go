package node

import (
	"os"
	"runtime"
	"strings"

	"evbench/models/internal/engine"
	"evbench/models/internal/execution"
	"evbench/programs"
)

// exitHandlerFailed is Node's code for an exception thrown by an uncaughtException listener.
const exitHandlerFailed = 7

// survive gives an exception, if there is one, to the process, and reports whether there was none.
// See createOnGlobalUncaughtException in https://github.com/nodejs/node/blob/v20.20.2/lib/internal/process/execution.js
func (l *loop) survive(thrown *engine.Thrown) bool {
	if thrown == nil {
		return true
	}
	if l.Call(l.phase, &execution.Callback{Function: l.model.hooks.uncaught, API: "uncaughtException", Context: l.VM.Context()}, thrown.Value) != nil {
		l.SetExit(exitHandlerFailed)
		l.Finish()
	}
	return false
}

// exit emits 'exit'. Microtasks still run after it, and rejections are reported, but nextTick does nothing.
func (l *loop) exit() {
	l.emit("exit", l.model.hooks.exit, engine.Boolean(false))
	l.drain()
	l.emit("exit", l.model.hooks.exit, engine.Boolean(true))
}

func (l *loop) hostFinish(code int) {
	l.SetExit(code & 0xff)
	l.Finish()
}

// describeProcess gives process.js what it cannot know.
func (m *Model) describeProcess(engine.Args) engine.Value {
	vm, program := m.realm.VM, m.realm.Program
	directory, _ := os.Getwd() // the program's path is absolute, so this has worked once
	facts := vm.Object()
	vm.Set(facts, "main", vm.String(program.Path))
	vm.Set(facts, "isModule", engine.Boolean(program.Module))
	vm.Set(facts, "directory", vm.String(programs.RealPath(directory)))
	vm.Set(facts, "version", vm.String(m.version.String()))
	vm.Set(facts, "rejectionMode", vm.String(m.rejectionMode))
	vm.Set(facts, "platform", vm.String(strings.Replace(runtime.GOOS, "windows", "win32", 1)))
	vm.Set(facts, "arch", vm.String(strings.NewReplacer("amd64", "x64", "386", "ia32").Replace(runtime.GOARCH)))
	vm.Set(facts, "flags", m.realm.Strings(program.Flags))
	vm.Set(facts, "args", m.realm.Strings(program.Args))
	vm.Set(facts, "environment", vm.NewFunction("environment", func(engine.Args) engine.Value {
		m.hasEnvironment = true
		return m.realm.Strings(os.Environ())
	}))
	return facts
}
