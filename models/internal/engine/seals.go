package engine

import (
	"math"
	"slices"
	"unsafe"

	lib "modernc.org/libquickjs"

	"evbench/models/internal/digest"
)

// The engine cannot report what code reads, but it can be made to fail at it. What some code has written is found by
// comparing descriptions, and is then sealed: its pointers are made to lead nowhere. Any later code that so much as
// looks at it faults, which debug.SetPanicOnFault turns into a panic. The VM must be rewound afterwards.

// nowhere is an address that no system maps.
const nowhere = 64

// Checkpoint saves a VM that is running no code, and returns the function that takes it back there, even after a panic.
func (vm *VM) Checkpoint() (rewind func()) {
	state, meter, spent := vm.heap.heapState, vm.meter, vm.meter.time(vm.counts())
	saved := append(vm.heap.checkpoint[:0], vm.heap.used()...)
	vm.heap.checkpoint = saved
	return func() {
		vm.overhead += 2*copyTime(len(saved)) + vm.meter.time(vm.counts()) - spent
		vm.heap.heapState, vm.meter = state, meter
		copy(vm.heap.used(), saved)
	}
}

// Seals watches the nodes that were there when it was made. Newer ones can only be reached through one that has been written.
type Seals struct {
	vm   *VM
	open []watchedNode
}

type watchedNode struct {
	address     uintptr
	description digest.Digest
	extensible  bool
}

// WatchWrites reports false if the heap holds something whose state cannot be read.
func (vm *VM) WatchWrites() (*Seals, bool) {
	lib.XJS_SetGCThreshold(vm.tls, vm.runtime, math.MaxInt32)
	s := &Seals{vm: vm}
	for node := range links(vm.runtime + objectListOffset) {
		if kind := kindOf(node); kind != lib.EJS_GC_OBJ_TYPE_SHAPE && kind != lib.EJS_GC_OBJ_TYPE_FUNCTION_BYTECODE {
			blockOf(node).Fref_count++ // so that it is never freed
			s.open = append(s.open, watchedNode{address: node})
			vm.instantiate(node)
		}
	}
	vm.reader.reset(vm, true)
	for i := range s.open {
		s.open[i] = s.watch(s.open[i].address)
	}
	return s, !vm.reader.opaque
}

// instantiate makes the built-ins that the engine leaves until they are first read, as that read would be a write.
func (vm *VM) instantiate(node uintptr) {
	if kindOf(node) != lib.EJS_GC_OBJ_TYPE_JS_OBJECT {
		return
	}
	object, isDeferred := objectAt(node), func(k key) bool { return k.atom != 0 && k.flags()&lib.MJS_PROP_TMASK == lib.MJS_PROP_AUTOINIT }
	if keys := keysOf(at[lib.TJSObject](node).Fshape); slices.ContainsFunc(keys, isDeferred) {
		for _, k := range slices.Clone(keys) {
			if isDeferred(k) {
				_, _ = vm.checked(lib.XJS_GetPropertyInternal(vm.tls, vm.context, object.raw, k.atom, object.raw, 0)) // an export may not be ready
			}
		}
	}
}

func (s *Seals) watch(node uintptr) watchedNode {
	g := &s.vm.reader
	g.sum = digest.Digest{}
	g.describe(node)
	s.vm.overhead += nodeTime
	return watchedNode{node, g.sum, kindOf(node) == lib.EJS_GC_OBJ_TYPE_JS_OBJECT && s.vm.isExtensible(objectAt(node))}
}

// SealWritten seals what has been written since the last call, and reports whether all of that can be sealed.
func (s *Seals) SealWritten() bool {
	s.vm.reader.reset(s.vm, true)
	var written []uintptr
	sealable := true
	s.open = slices.DeleteFunc(s.open, func(before watchedNode) bool {
		after := s.watch(before.address)
		if after != before {
			written = append(written, before.address)
			sealable = sealable && after.extensible == before.extensible // it is read without a pointer
		}
		return after != before
	})
	return sealable && !slices.ContainsFunc(written, func(node uintptr) bool { return !seal(node) })
}

func seal(node uintptr) bool {
	switch kindOf(node) {
	case lib.EJS_GC_OBJ_TYPE_VAR_REF:
		at[lib.TJSVarRef](node).Fpvalue = nowhere
		return true
	case lib.EJS_GC_OBJ_TYPE_ASYNC_FUNCTION:
		at[lib.TJSAsyncFunctionState](node).Fframe.Fcur_func = objectAt(nowhere).raw
		return true
	case lib.EJS_GC_OBJ_TYPE_JS_OBJECT:
		return sealObject(node)
	}
	return false
}

func sealObject(node uintptr) bool {
	object := at[lib.TJSObject](node)
	object.Fshape, object.Fprop = nowhere, nowhere
	switch object.Fclass_id {
	case lib.EJS_CLASS_OBJECT, lib.EJS_CLASS_ERROR, lib.EJS_CLASS_ARRAY:
		if object.Fclass_id == lib.EJS_CLASS_ARRAY {
			// With no elements, every way to one goes through the shape or the length.
			*elementsOf(node) = denseElements{}
		}
	case lib.EJS_CLASS_PROMISE, lib.EJS_CLASS_PROMISE_RESOLVE_FUNCTION, lib.EJS_CLASS_PROMISE_REJECT_FUNCTION,
		lib.EJS_CLASS_MAP, lib.EJS_CLASS_SET, lib.EJS_CLASS_ARRAY_ITERATOR, lib.EJS_CLASS_GENERATOR, lib.EJS_CLASS_ASYNC_GENERATOR:
		*at[uintptr](node + classData) = nowhere
	default:
		return false
	}
	return true
}

// TakeArrival drops the one microtask that is waiting, if all that it would do is to hand a result to Promise.all
// or its like. It returns a value that stands for that call of Promise.all.
// https://tc39.es/ecma262/#sec-promise.all-resolve-element-functions
func (vm *VM) TakeArrival() (join Value, taken bool) {
	// What such a function holds: whether it was called, its index, the results, what resolves the whole, and a counter.
	const captured, calledAt, resultsAt = 5, 0, 2
	jobs := at[lib.Tlist_head](vm.runtime + jobListOffset)
	if vm.CountJobs(2) != 1 {
		return Undefined, false
	}
	args := jobArgs(jobs.Fnext)
	if len(args) != reactionArgs || args[handlerArg].class() != lib.EJS_CLASS_C_FUNCTION_DATA || args[0].class() != lib.EJS_CLASS_PROMISE_RESOLVE_FUNCTION {
		return Undefined, false
	}
	record := objectData(args[handlerArg])
	held := unsafe.Slice(at[Value](trailing[lib.TJSCFunctionDataRecord](record)), at[lib.TJSCFunctionDataRecord](record).Fdata_len)
	derived := at[lib.TJSPromiseData](objectData(Value{at[lib.TJSPromiseFunctionData](objectData(args[0])).Fpromise}))
	if len(held) != captured || held[calledAt].True() || held[resultsAt].class() != lib.EJS_CLASS_ARRAY || derived.Fis_handled != 0 {
		return Undefined, false
	}
	jobs.Fprev, jobs.Fnext = vm.runtime+jobListOffset, vm.runtime+jobListOffset
	return held[resultsAt], true
}

// HasContexts reports whether any Context has been set.
func (vm *VM) HasContexts() bool { return vm.contexts.owners != nil }

// Global is the global object.
func (vm *VM) Global() Value { return Value{at[lib.TJSContext](vm.context).Fglobal_obj} }
