// Package loader compiles the files of a program, and hands the engine the ES modules that it imports.
package loader

import (
	"path/filepath"
	"regexp"
	"strings"

	"evbench/models/internal/engine"
	"evbench/models/internal/execution"
	"evbench/programs"
)

// A Process is what the loader needs from the rest of the model.
type Process interface {
	// Source reads a file as the program would find it now.
	Source(path string) string
	// MarkHandled keeps a rejection with this reason from being reported as unhandled.
	MarkHandled(reason engine.Value)
}

// A Loader serves one execution.
type Loader struct {
	x       *execution.Execution
	process Process
}

// New makes the loader of an execution.
func New(x *execution.Execution, process Process) *Loader { return &Loader{x, process} }

// Bindings are the host functions of internal/modules.js and internal/esm.js.
var Bindings = map[string]func(*Loader, engine.Args) engine.Value{
	"source":         (*Loader).hostSource,
	"compile":        (*Loader).hostCompile,
	"module":         (*Loader).hostModule,
	"unmodelledWord": (*Loader).hostUnmodelledWord,
}

// CompileMain finds a syntax error in the main file before any execution.
func CompileMain(realm *execution.Realm) *engine.SyntaxError {
	_, bad := compile(realm, realm.Program.Path, realm.Program.Module, func() string { return realm.Program.Source })
	return bad
}

// compile prepares a file of the program: a module, or CommonJS as a function expression.
func compile(realm *execution.Realm, path string, module bool, source func() string) (engine.Code, *engine.SyntaxError) {
	if module {
		return realm.Compile(path, engine.Module, source)
	}
	return realm.Compile(path, engine.Script, func() string { return programs.AsCommonJS(source()) })
}

func (l *Loader) compile(path string, module bool) (engine.Code, *engine.SyntaxError) {
	return compile(l.x.Realm, path, module, func() string { return l.source(path) })
}

func (l *Loader) source(path string) string {
	if path == l.x.Program.Path {
		return l.x.Program.Source
	}
	return l.process.Source(path)
}

func (l *Loader) syntaxError(bad *engine.SyntaxError) *engine.Thrown {
	_, thrown := l.x.CallLibrary("internal/modules", "throwSyntaxError", l.x.VM.String(bad.Message))
	return thrown
}

// hostCompile takes the path of a CommonJS file, and returns its function.
func (l *Loader) hostCompile(args engine.Args) engine.Value {
	code, bad := l.compile(filepath.Clean(l.x.VM.Text(args.At(0))), false)
	if bad != nil {
		return l.x.VM.Throw(l.syntaxError(bad).Value)
	}
	return l.returnOrThrow(l.x.VM.Run(code))
}

func (l *Loader) returnOrThrow(value engine.Value, thrown *engine.Thrown) engine.Value {
	if thrown != nil {
		return l.x.VM.Throw(thrown.Value)
	}
	return value
}

// hostModule takes "link", "evaluate" or "namespace", and a resolved name. Evaluating gives the module's promise.
func (l *Loader) hostModule(args engine.Args) engine.Value {
	record, thrown := l.x.VM.Import(l.x.VM.Text(args.At(1)))
	switch operation := l.x.VM.Text(args.At(0)); {
	case thrown != nil || operation == "link":
		return l.returnOrThrow(engine.Undefined, thrown)
	case operation == "namespace":
		return l.x.VM.Namespace(record)
	}
	promise, thrown := l.x.VM.Evaluate(record)
	if state, reason := l.x.VM.Promise(promise); state == engine.Rejected {
		// The engine runs the body as an async function, and leaves that promise unhandled.
		l.process.MarkHandled(reason)
	}
	return l.returnOrThrow(promise, thrown)
}

func (l *Loader) hostSource(args engine.Args) engine.Value {
	return l.x.VM.String(l.source(l.x.VM.Text(args.At(0))))
}

// hostUnmodelledWord takes an API, and a word that finds its line when no code is running.
func (l *Loader) hostUnmodelledWord(args engine.Args) engine.Value {
	place, source := l.x.Place(), l.x.Program.Source
	if found := regexp.MustCompile(`['"{(,\s]` + regexp.QuoteMeta(l.x.VM.Text(args.At(1))) + `(['",(]|\s*}|\s+as\b)`).FindStringIndex(source); !place.Known() && found != nil {
		place.Line = 1 + strings.Count(source[:found[0]+1], "\n")
	}
	l.x.UnmodelledAt(l.x.VM.Text(args.At(0)), place)
	return engine.Undefined
}

// Resolve applies Node's rules to an import.
func (l *Loader) Resolve(referrer, specifier string) (string, *engine.Thrown) {
	name, thrown := l.x.CallLibrary("internal/esm", "resolve", l.x.VM.String(specifier), l.x.VM.String(referrer))
	return l.x.VM.Text(name), thrown
}

// Load supplies an ES module, or a facade that exports what require gives for anything else.
func (l *Loader) Load(name string) (engine.Code, func(engine.Value), *engine.Thrown) {
	facade, thrown := l.x.CallLibrary("internal/esm", "facade", l.x.VM.String(name))
	if thrown != nil {
		return nil, nil, thrown
	}
	var code engine.Code
	var bad *engine.SyntaxError
	if facade.IsUndefined() {
		code, bad = l.compile(name, true)
	} else {
		code, bad = l.x.Compile(name, engine.Module, func() string { return l.x.VM.Text(facade) })
	}
	if bad != nil {
		return nil, nil, l.syntaxError(bad)
	}
	fillMeta := func(meta engine.Value) { _, _ = l.x.CallLibrary("internal/esm", "fillMeta", meta, l.x.VM.String(name)) }
	if facade.IsUndefined() && name == l.x.Program.Path && !strings.Contains(l.x.Program.Source, "import.meta") {
		fillMeta = nil
	}
	return code, fillMeta, nil
}
