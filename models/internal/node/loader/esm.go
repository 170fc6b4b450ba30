package loader

import "evbench/models/internal/engine"

// link loads a module and all that it imports, and runs none of them.
func (l *Loader) link(name string) engine.Value {
	_, thrown := l.x.VM.Import(name)
	return l.returnOrThrow(engine.Undefined, thrown)
}

// evaluate runs a module as far as its first await, and returns its promise.
func (l *Loader) evaluate(name string) engine.Value {
	record, thrown := l.x.VM.Import(name)
	if thrown != nil {
		return l.x.VM.Throw(thrown.Value)
	}
	promise, thrown := l.x.VM.Evaluate(record)
	if state, reason := l.x.VM.Promise(promise); state == engine.Rejected {
		// The engine runs the body as an async function, and leaves that promise unhandled.
		l.process.MarkHandled(reason)
	}
	return l.returnOrThrow(promise, thrown)
}

func (l *Loader) namespace(name string) engine.Value {
	record, thrown := l.x.VM.Import(name)
	if thrown != nil {
		return l.x.VM.Throw(thrown.Value)
	}
	return l.x.VM.Namespace(record)
}

// Resolve implements engine.Loader.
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
		l.linked = append(l.linked, name)
		code, bad = l.compile(name, true)
	} else {
		code, bad = l.x.Compile(name, engine.Module, func() string { return l.x.VM.Text(facade) })
	}
	if bad != nil {
		return nil, nil, l.syntaxError(bad)
	}
	return code, func(meta engine.Value) { _, _ = l.x.CallLibrary("internal/esm", "fillMeta", meta, l.x.VM.String(name)) }, nil
}
