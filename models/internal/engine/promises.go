package engine

import (
	"unsafe"

	lib "modernc.org/libquickjs"
)

// A Purpose says what a promise job does.
type Purpose int

// The purposes: https://tc39.es/ecma262/#sec-promise-jobs
const (
	// CallsHandler is a reaction that calls a function given to then, or resumes an await.
	CallsHandler Purpose = iota
	// Adopts calls the then of a thenable that a promise was resolved with.
	Adopts
	// Settles is the reaction which that call adds.
	Settles
	// PassesOn is a reaction without a handler.
	PassesOn
)

// longestChain bounds the promises that Waiters follows.
const longestChain = 16

// Waiters lists the code that waits for the promise that a job settles, nearest first, by
// following the first reaction of each promise in the chain. The job must not have run yet.
func (vm *VM) Waiters(job Job) (frames []Frame) {
	return recorded(vm, "Waiters", func() (frames []Frame) {
		promise := job.settles
		for range longestChain {
			if lib.XJS_GetClassID(vm.tls, promise.raw) != lib.EJS_CLASS_PROMISE {
				break
			}
			head := objectData(promise) + unsafe.Offsetof(lib.TJSPromiseData{}.Fpromise_reactions)
			first := at[lib.Tlist_head](head).Fnext
			if first == head {
				break
			}
			reaction := at[lib.TJSPromiseReactionData](first)
			handler := Value{reaction.Fhandler}
			frame, _ := vm.handlerFrame(handler)
			frames, promise = append(frames, frame), vm.settledBy(handler, Value{reaction.Fresolving_funcs[0]})
		}
		return frames
	})
}

// settledBy is the promise of the first function that is a promise's resolve or reject, or Undefined.
func (vm *VM) settledBy(functions ...Value) Value {
	for _, function := range functions {
		switch lib.XJS_GetClassID(vm.tls, function.raw) {
		case lib.EJS_CLASS_PROMISE_RESOLVE_FUNCTION, lib.EJS_CLASS_PROMISE_REJECT_FUNCTION:
			return Value{at[lib.TJSPromiseFunctionData](objectData(function)).Fpromise}
		}
	}
	return Undefined
}

// handlerFrame is where a reaction's handler will run, and whether that resumes an async function.
func (vm *VM) handlerFrame(handler Value) (frame Frame, await bool) {
	switch lib.XJS_GetClassID(vm.tls, handler.raw) {
	case lib.EJS_CLASS_ASYNC_FUNCTION_RESOLVE, lib.EJS_CLASS_ASYNC_FUNCTION_REJECT:
		suspended := at[lib.TJSAsyncFunctionState](objectData(handler)).Fframe
		return vm.frameOf(Value{suspended.Fcur_func}, suspended.Fcur_pc), true
	}
	return vm.frameOf(handler, 0), false
}
