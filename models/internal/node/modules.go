package node

import (
	"path/filepath"
	"regexp"
	"strings"

	"evbench/models/internal/engine"
	"evbench/programs"
)

func (m *Model) source(path string) string {
	if path == m.realm.Program.Path {
		return m.realm.Program.Source
	}
	file := m.loop.lookUp(path)
	m.disk.load(path, file)
	return string(file.data)
}

// compile prepares a file of the program: a module, or CommonJS as a function expression.
func (m *Model) compile(path string, module bool) (engine.Code, *engine.SyntaxError) {
	source := func() string { return m.source(path) }
	if module {
		return m.realm.Compile(path, engine.Module, source)
	}
	return m.realm.Compile(path, engine.Script, func() string { return programs.AsCommonJS(source()) })
}

func (l *loop) syntaxError(bad *engine.SyntaxError) *engine.Thrown {
	_, thrown := l.callLibrary("internal/modules", "throwSyntaxError", l.VM.String(bad.Message))
	return thrown
}

func (l *loop) callLibrary(module, function string, args ...engine.Value) (engine.Value, *engine.Thrown) {
	exports, thrown := l.Require(module)
	if thrown != nil {
		return engine.Undefined, thrown
	}
	return l.VM.Call(l.VM.Get(exports, function), args...)
}

// hostCompile takes the path of a CommonJS file, and returns its function.
func (l *loop) hostCompile(args engine.Args) engine.Value {
	code, bad := l.model.compile(filepath.Clean(l.VM.Text(args.At(0))), false)
	if bad != nil {
		return l.VM.Throw(l.syntaxError(bad).Value)
	}
	return l.returnOrThrow(l.VM.Run(code))
}

func (l *loop) returnOrThrow(value engine.Value, thrown *engine.Thrown) engine.Value {
	if thrown != nil {
		return l.VM.Throw(thrown.Value)
	}
	return value
}

// hostModule takes "link", "evaluate" or "namespace", and a resolved name. Evaluating gives the module's promise.
func (l *loop) hostModule(args engine.Args) engine.Value {
	record, thrown := l.VM.Import(l.VM.Text(args.At(1)))
	switch operation := l.VM.Text(args.At(0)); {
	case thrown != nil || operation == "link":
		return l.returnOrThrow(engine.Undefined, thrown)
	case operation == "namespace":
		return l.VM.Namespace(record)
	}
	promise, thrown := l.VM.Evaluate(record)
	if state, reason := l.VM.Promise(promise); state == engine.Rejected {
		// The engine runs the body as an async function, and leaves that promise unhandled.
		for _, waiting := range l.rejections.waiting {
			waiting.handled = waiting.handled || waiting.reason == reason
		}
	}
	return l.returnOrThrow(promise, thrown)
}

func (l *loop) hostSource(args engine.Args) engine.Value {
	return l.VM.String(l.model.source(l.VM.Text(args.At(0))))
}

// hostUnmodelledWord takes an API, and a word that finds its line when no code is running.
func (l *loop) hostUnmodelledWord(args engine.Args) engine.Value {
	line, source := l.Line(), l.Program.Source
	if found := regexp.MustCompile(`['"{(,\s]` + regexp.QuoteMeta(l.VM.Text(args.At(1))) + `(['",(]|\s*}|\s+as\b)`).FindStringIndex(source); line == 0 && found != nil {
		line = 1 + strings.Count(source[:found[0]+1], "\n")
	}
	l.UnmodelledAt(l.VM.Text(args.At(0)), line)
	return engine.Undefined
}

// Resolve applies Node's rules to an import.
func (l *loop) Resolve(referrer, specifier string) (string, *engine.Thrown) {
	name, thrown := l.callLibrary("internal/esm", "resolve", l.VM.String(specifier), l.VM.String(referrer))
	return l.VM.Text(name), thrown
}

// Load supplies an ES module, or a facade that exports what require gives for anything else.
func (l *loop) Load(name string) (engine.Code, func(engine.Value), *engine.Thrown) {
	facade, thrown := l.callLibrary("internal/esm", "facade", l.VM.String(name))
	if thrown != nil {
		return nil, nil, thrown
	}
	var code engine.Code
	var bad *engine.SyntaxError
	if facade.IsUndefined() {
		code, bad = l.model.compile(name, true)
	} else {
		code, bad = l.Compile(name, engine.Module, func() string { return l.VM.Text(facade) })
	}
	if bad != nil {
		return nil, nil, l.syntaxError(bad)
	}
	fillMeta := func(meta engine.Value) { _, _ = l.callLibrary("internal/esm", "fillMeta", meta, l.VM.String(name)) }
	if facade.IsUndefined() && name == l.Program.Path && !strings.Contains(l.Program.Source, "import.meta") {
		fillMeta = nil
	}
	return code, fillMeta, nil
}
