package engine

import (
	"fmt"

	"modernc.org/libc"
	lib "modernc.org/libquickjs"
)

// Code is compiled source that any VM can run.
type Code []byte

// A Goal is the grammar that source is read with.
type Goal int32

// The goals.
const (
	Script Goal = lib.MJS_EVAL_TYPE_GLOBAL
	Module Goal = lib.MJS_EVAL_TYPE_MODULE
)

// A SyntaxError is source that does not compile.
type SyntaxError struct {
	File    string
	Line    int
	Message string
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Message) }

// LineOrZero is 0 for no error, and at least 1 for any.
func (e *SyntaxError) LineOrZero() int {
	if e == nil {
		return 0
	}
	return max(e.Line, 1)
}

// Compile reads source without running it or loading what it imports.
func (vm *VM) Compile(source, file string, goal Goal) (Code, *SyntaxError) {
	defer vm.Unrecorded()() // the caller keeps the result, and does not ask again
	text, name := vm.cString(source), vm.cString(file)
	defer vm.heap.release(text)
	defer vm.heap.release(name)

	// The engine resolves imports as it compiles, and registers the module, so
	// a module is compiled in a context of its own against empty imports.
	context := vm.context
	if goal == Module {
		context = lib.XJS_NewContextRaw(vm.tls, vm.runtime)
		lib.XJS_AddIntrinsicEval(vm.tls, context)
		lib.XJS_AddIntrinsicRegExpCompiler(vm.tls, context)
	}
	compiled, thrown := vm.checked(lib.XJS_Eval(vm.tls, context, text, lib.Tsize_t(len(source)), name,
		int32(goal)|lib.MJS_EVAL_FLAG_COMPILE_ONLY))
	if thrown != nil {
		return nil, &SyntaxError{file, vm.Get(thrown.Value, "lineNumber").Int(), vm.Text(vm.Get(thrown.Value, "message"))}
	}
	length := vm.tls.Alloc(8)
	defer vm.tls.Free(8)
	written := lib.XJS_WriteObject(vm.tls, context, length, compiled.raw, lib.MJS_WRITE_OBJ_BYTECODE)
	if written == 0 {
		return nil, &SyntaxError{file, 0, vm.Text(vm.Get(vm.thrown().Value, "message"))}
	}
	defer lib.Xjs_free(vm.tls, context, written)
	if goal == Script {
		vm.Release(compiled)
	}
	return append(Code(nil), bytesAt(written, int(*at[lib.Tsize_t](length)))...), nil
}

func (vm *VM) read(code Code) (Value, *Thrown) {
	vm.meter.codeBytes += len(code)
	block := vm.heap.allocate(uintptr(len(code)))
	defer vm.heap.release(block)
	copy(bytesAt(block, len(code)), code)
	return vm.checked(lib.XJS_ReadObject(vm.tls, vm.context, block, lib.Tsize_t(len(code)), lib.MJS_READ_OBJ_BYTECODE))
}

// Run evaluates a script and returns its value. It runs no job.
func (vm *VM) Run(code Code) (Value, *Thrown) {
	return recordedPair(vm, "Run", func() (Value, *Thrown) {
		compiled, thrown := vm.read(code)
		if thrown != nil {
			return Undefined, thrown
		}
		return vm.checked(lib.XJS_EvalFunction(vm.tls, vm.context, compiled.raw))
	})
}

// A Loader finds and supplies ES modules.
type Loader interface {
	// Resolve gives the name under which a specifier is loaded, once per realm.
	Resolve(referrer, specifier string) (string, *Thrown)
	// Load gives a module compiled under that name, and fills in its import.meta.
	Load(name string) (code Code, fillMeta func(meta Value), thrown *Thrown)
}

// A Record is a module that has been loaded with all that it imports.
type Record struct{ module Value }

// Import loads a resolved name and its imports, unless they are loaded. It evaluates nothing.
func (vm *VM) Import(name string) (Record, *Thrown) {
	return recordedPair(vm, "Import", func() (Record, *Thrown) {
		address := vm.loaded(name)
		if address == 0 {
			address = vm.load(name)
			if address == 0 {
				return Record{}, vm.thrown()
			}
		}
		module := tagged(lib.EJS_TAG_MODULE, int64(address))
		if lib.XJS_ResolveModule(vm.tls, vm.context, module.raw) < 0 {
			return Record{}, vm.thrown()
		}
		return Record{module}, nil
	})
}

// Evaluate runs a module as far as its first await, and returns its promise.
func (vm *VM) Evaluate(record Record) (Value, *Thrown) {
	return recordedPair(vm, "Evaluate", func() (Value, *Thrown) {
		return vm.checked(lib.XJS_EvalFunction(vm.tls, vm.context, vm.Keep(record.module).raw))
	})
}

// Namespace returns the exports of an evaluated module.
func (vm *VM) Namespace(record Record) Value {
	return recorded(vm, "Namespace", func() Value {
		return Value{lib.XJS_GetModuleNamespace(vm.tls, vm.context, record.module.address())}
	})
}

func (vm *VM) loaded(name string) uintptr {
	for link := range links(vm.context + loadedModulesOffset) {
		if module := link - moduleLinkOffset; vm.atomText(at[lib.TJSModuleDef](module).Fmodule_name) == name {
			return module
		}
	}
	return 0
}

// load returns 0 with an exception pending when it fails.
func (vm *VM) load(name string) uintptr {
	var code Code
	var thrown *Thrown
	vm.callBack(func() { code, vm.fillMeta, thrown = vm.Modules.Load(name) })
	module := Undefined
	if thrown == nil {
		module, thrown = vm.read(code)
	}
	if thrown != nil {
		vm.Throw(thrown.Value)
		return 0
	}
	if vm.fillMeta != nil {
		meta := Value{lib.XJS_GetImportMeta(vm.tls, vm.context, module.address())}
		vm.callBack(func() { vm.fillMeta(meta) })
	}
	return module.address()
}

func onResolve(tls *libc.TLS, context, referrer, specifier, opaque uintptr) uintptr {
	vm := vmOf(opaque)
	if context != vm.context {
		return lib.Xjs_strdup(tls, context, specifier)
	}
	from, name := libc.GoString(referrer), ""
	wanted, thrown := libc.GoString(specifier), (*Thrown)(nil)
	vm.callBack(func() { name, thrown = vm.Modules.Resolve(from, wanted) })
	if thrown != nil {
		vm.Throw(thrown.Value)
		return 0
	}
	text := vm.cString(name)
	defer vm.heap.release(text)
	return lib.Xjs_strdup(tls, context, text)
}

func onLoad(tls *libc.TLS, context, name, opaque uintptr) uintptr {
	vm := vmOf(opaque)
	if context != vm.context {
		return lib.XJS_NewCModule(tls, context, name, 0)
	}
	return vm.load(libc.GoString(name))
}
