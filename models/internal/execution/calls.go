package execution

import "evbench/models/internal/engine"

// CallLibrary calls a function that a library module exports.
func (r *Realm) CallLibrary(module, function string, args ...engine.Value) (engine.Value, *engine.Thrown) {
	exports, thrown := r.Require(module)
	if thrown != nil {
		return engine.Undefined, thrown
	}
	return r.VM.Call(r.VM.Get(exports, function), args...)
}

// Strings makes an array of strings.
func (r *Realm) Strings(texts []string) engine.Value {
	values := make([]engine.Value, len(texts))
	for i, text := range texts {
		values[i] = r.VM.String(text)
	}
	return r.VM.Array(values...)
}
