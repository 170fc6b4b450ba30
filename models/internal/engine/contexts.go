package engine

import (
	"math"
	"unsafe"

	lib "modernc.org/libquickjs"
)

// A Context is a number that passes from code to the promise jobs that it registers, as V8's
// continuation-preserved embedder data does. The engine has no hook for that. But each then and each
// await makes new function objects for its reaction, and the engine lists objects in order of age. So
// whenever the context changes, the objects made since the last change are noted as the old context's.
type Context int

type contexts struct {
	current Context
	// newest is an object made at the last change. It is zero until the context is first set.
	newest Value
	// owners is keyed by the address of a function, a promise or a job.
	owners map[uintptr]Context
}

const objectListOffset = unsafe.Offsetof(lib.TJSRuntime{}.Fgc_obj_list)

// Context is that of the code that is running.
func (vm *VM) Context() Context {
	return recorded(vm, "Context", func() Context { return vm.contexts.current })
}

// Enter sets the context.
func (vm *VM) Enter(next Context) {
	recordedCall(vm, "Enter", func() {
		if next != vm.contexts.current {
			vm.noteOwners()
			vm.contexts.current = next
		}
	})
}

// ContextOf is the context in which a promise was made.
func (vm *VM) ContextOf(promise Value) Context {
	return recorded(vm, "ContextOf", func() Context {
		if vm.contexts.owners != nil {
			vm.noteOwners()
		}
		return vm.contexts.owners[promise.address()]
	})
}

func (vm *VM) noteOwners() {
	c := &vm.contexts
	if c.owners == nil {
		c.owners = map[uintptr]Context{}
		// A collection of cycles would reorder the list.
		lib.XJS_SetGCThreshold(vm.tls, vm.runtime, math.MaxInt32)
	} else {
		for link := previous(vm.runtime + objectListOffset); link != c.newest.address(); link = previous(link) {
			if isPromiseMachinery(link) {
				c.owners[link] = c.current
			}
		}
		vm.Release(c.newest)
	}
	jobs := vm.runtime + jobListOffset
	for link := previous(jobs); link != jobs; link = previous(link) {
		if _, noted := c.owners[jobKey(link)]; noted {
			break
		}
		c.owners[jobKey(link)] = c.current
	}
	c.newest = vm.Object()
}

func previous(link uintptr) uintptr { return at[lib.Tlist_head](link).Fprev }

// jobKey is odd, so that it never meets the address of an object that has been freed.
func jobKey(link uintptr) uintptr { return link + 1 }

func isPromiseMachinery(link uintptr) bool {
	if kindOf(link) != lib.EJS_GC_OBJ_TYPE_JS_OBJECT {
		return false
	}
	switch at[lib.TJSObject](link).Fclass_id {
	case lib.EJS_CLASS_PROMISE, lib.EJS_CLASS_PROMISE_RESOLVE_FUNCTION, lib.EJS_CLASS_C_FUNCTION_DATA,
		lib.EJS_CLASS_ASYNC_FUNCTION_RESOLVE, lib.EJS_CLASS_ASYNC_FUNCTION_REJECT:
		return true
	}
	return false
}

// enterNextJob sets the context for the oldest microtask. A reaction's is that of its then or await, and any other job's is where it was queued.
func (vm *VM) enterNextJob() {
	c := &vm.contexts
	if c.owners == nil || !vm.HasJobs() {
		return
	}
	vm.noteOwners()
	link := at[lib.Tlist_head](vm.runtime + jobListOffset).Fnext
	c.current = c.owners[jobKey(link)]
	delete(c.owners, jobKey(link))
	switch args := jobArgs(link); {
	case len(args) == reactionArgs && args[0].class() != 0:
		c.current = c.owners[args[0].address()] // it resolves the promise that then returned
	case len(args) == reactionArgs:
		c.current = c.owners[args[handlerArg].address()]
	}
}
