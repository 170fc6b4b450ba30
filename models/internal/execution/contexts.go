package execution

import "evbench/models/internal/engine"

// ContextBindings serve AsyncLocalStorage. Hold keeps the context with each callback, and the engine with each promise job.
var ContextBindings = map[string]Binding[*Execution]{
	"context":      Func0(func(x *Execution) int { return int(x.VM.Context()) }),
	"enterContext": Proc1(func(x *Execution, context int) { x.VM.Enter(engine.Context(context)) }),
}
