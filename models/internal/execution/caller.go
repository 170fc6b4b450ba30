package execution

import (
	"slices"
	"strings"

	"evbench/models/internal/engine"
)

// DefineStateless is Define for a function that needs no execution, so that a module which calls it can still be preloaded.
func (r *Realm) DefineStateless(name string, function engine.Function) {
	r.VM.Set(r.host, name, r.VM.NewFunction(name, function))
}

// CallerIsLibrary reports whether the innermost code that is running, outside the given modules, is the model's own.
func (r *Realm) CallerIsLibrary(except ...string) bool {
	for frame := range r.VM.Stack() {
		if module, own := strings.CutPrefix(frame.File, libraryPrefix); !own || !slices.Contains(except, module) {
			return own
		}
	}
	return true
}
