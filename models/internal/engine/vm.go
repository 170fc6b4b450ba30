// Package engine embeds QuickJS. It is the only package that touches the engine or unsafe.
//
// Nothing here runs a promise job unasked. A host function may panic to stop the
// program in a way that no catch block sees; the VM must then be restored or closed.
package engine

import (
	"fmt"
	"slices"
	"time"
	"unsafe"

	"modernc.org/libc"
	lib "modernc.org/libquickjs"
)

// Exhaustion is the panic that stops a program at one of the VM's limits.
type Exhaustion uint8

// The limits.
const (
	OutOfMemory Exhaustion = iota
	OutOfWork
	Cancelled
)

// stackSlots lets plain recursion go about as deep as it does in V8.
const stackSlots = 11_000

// A VM is one realm. It serves one goroutine at a time.
type VM struct {
	// MaxWork, unless it is 0, bounds JavaScript's own steps, and apart from them the work inside built-ins
	// and host functions. It is in units of WorkUnit. Passing it panics with OutOfWork.
	MaxWork int
	// Cancel, once closed, makes running code panic with Cancelled.
	Cancel <-chan struct{}
	// OnRejection hears of each promise rejected with no handler, and again if it gets one.
	OnRejection func(promise, reason Value, handled bool)
	// Modules serves static imports.
	Modules Loader

	tls              *libc.TLS
	runtime, context uintptr
	heap             heap
	functions        []Function
	meter            meter
	contexts         contexts
	callBuiltin      callHandler
	rules            map[nativeID]builtinRule
	reader           graphReader
	player           player
	// overhead is the time for copying and comparing heaps since the last Restore, less that which resuming has saved.
	overhead time.Duration
	// fillMeta is what Modules gave for the module being loaded.
	fillMeta func(meta Value)
	// evalName is the file name of code that eval has made.
	evalName lib.TJSAtom
}

// vmOf recovers the VM behind the opaque pointer that C hands back. The VM's
// owner keeps it alive, and Go does not move heap objects.
func vmOf(opaque uintptr) *VM { return at[VM](opaque) }

// New makes a VM with the standard built-ins and nothing else.
func New() (*VM, error) {
	vm := &VM{tls: libc.NewTLS()}
	if err := vm.heap.open(); err != nil {
		return nil, fmt.Errorf("reserving memory for the JavaScript engine: %w", err)
	}
	opaque := uintptr(unsafe.Pointer(vm))
	hooks := vm.heap.allocate(unsafe.Sizeof(lib.TJSMallocFunctions{}))
	*at[lib.TJSMallocFunctions](hooks) = lib.TJSMallocFunctions{
		Fjs_malloc:             pointerTo(onMalloc),
		Fjs_free:               pointerTo(onFree),
		Fjs_realloc:            pointerTo(onRealloc),
		Fjs_malloc_usable_size: pointerTo(onUsableSize),
	}
	vm.runtime = lib.XJS_NewRuntime2(vm.tls, hooks, opaque)
	lib.XJS_SetMaxStackSize(vm.tls, vm.runtime, stackSlots)
	// Most programs end before a collection could pay for itself.
	lib.XJS_SetGCThreshold(vm.tls, vm.runtime, 8<<20)
	lib.XJS_SetInterruptHandler(vm.tls, vm.runtime, pointerTo(onPoll), opaque)
	lib.XJS_SetHostPromiseRejectionTracker(vm.tls, vm.runtime, pointerTo(onRejection), opaque)
	lib.XJS_SetModuleLoaderFunc(vm.tls, vm.runtime, pointerTo(onResolve), pointerTo(onLoad), opaque)
	vm.context = lib.XJS_NewContext(vm.tls, vm.runtime)
	lib.XJS_SetContextOpaque(vm.tls, vm.context, opaque)
	lib.XJS_SetRuntimeOpaque(vm.tls, vm.runtime, opaque)
	vm.countBuiltins()
	vm.evalName = lib.XJS_NewAtom(vm.tls, vm.context, vm.cString("<input>"))
	return vm, nil
}

// Close frees the VM and every Value in it.
func (vm *VM) Close() {
	_ = vm.heap.region.Close() // unmapping our own region cannot usefully fail
	vm.tls.Close()
}

func onRejection(_ *libc.TLS, _ uintptr, promise, reason lib.TJSValue, handled int32, opaque uintptr) {
	if vm := vmOf(opaque); vm.OnRejection != nil {
		vm.callBack(func() { vm.OnRejection(Value{promise}, Value{reason}, handled != 0) })
	}
}

// Args are a host function's arguments. They live until it returns, unless kept.
type Args []Value

// At returns an argument, or Undefined past the last.
func (args Args) At(index int) Value {
	if index < len(args) {
		return args[index]
	}
	return Undefined
}

// A Function is a host function. Its result passes to the engine, so it must be
// new, kept once more, or the result of Throw.
type Function func(args Args) Value

// NewFunction wraps a host function. Make them all before the first snapshot.
func (vm *VM) NewFunction(name string, function Function) Value {
	vm.functions = append(vm.functions, function)
	text := vm.cString(name)
	defer vm.heap.release(text)
	index := int32(len(vm.functions) - 1)
	return Value{lib.XJS_NewCFunction2(vm.tls, vm.context, pointerTo(onCall), text, 0, lib.EJS_CFUNC_generic_magic, index)}
}

func onCall(tls *libc.TLS, context uintptr, _ lib.TJSValue, count int32, args uintptr, index int32) lib.TJSValue {
	vm := vmOf(lib.XJS_GetContextOpaque(tls, context))
	lent := unsafe.Slice(at[Value](args), count)
	if !vm.isRecording() {
		return vm.functions[index](lent).raw
	}
	copied, result := slices.Clone(lent), Undefined
	vm.callBack(func() { result = vm.functions[index](copied) })
	return result.raw
}

// Thrown is the error for a JavaScript exception.
type Thrown struct{ Value Value }

func (*Thrown) Error() string { return "uncaught JavaScript exception" }

// Throw makes a host function throw what it is given, as in return vm.Throw(v).
func (vm *VM) Throw(value Value) Value {
	return recorded(vm, "Throw", func() Value {
		return Value{lib.XJS_Throw(vm.tls, vm.context, vm.Keep(value).raw)}
	})
}

// Call calls a function with this undefined. It runs no job.
func (vm *VM) Call(function Value, args ...Value) (Value, *Thrown) {
	return recordedPair(vm, "Call", func() (Value, *Thrown) {
		size := max(len(args), 1) * int(unsafe.Sizeof(Value{}))
		list := vm.tls.Alloc(size)
		defer vm.tls.Free(size)
		copy(unsafe.Slice(at[Value](list), len(args)), args)
		return vm.checked(lib.XJS_Call(vm.tls, vm.context, function.raw, Undefined.raw, int32(len(args)), list))
	})
}

func (vm *VM) checked(result lib.TJSValue) (Value, *Thrown) {
	if result.Ftag == lib.EJS_TAG_EXCEPTION {
		return Undefined, vm.thrown()
	}
	return Value{result}, nil
}

func (vm *VM) thrown() *Thrown { return &Thrown{Value{lib.XJS_GetException(vm.tls, vm.context)}} }

// cString copies text into the heap; the caller releases it.
func (vm *VM) cString(text string) uintptr {
	block := vm.heap.allocate(uintptr(len(text) + 1))
	bytes := bytesAt(block, len(text)+1)
	bytes[copy(bytes, text)] = 0
	return block
}
