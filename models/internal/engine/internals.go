package engine

import (
	"unsafe"

	lib "modernc.org/libquickjs"
)

// classData is where an object keeps what its class adds to it.
const classData = unsafe.Offsetof(lib.TJSObject{}.Fu)

// denseElements is that of an array or a typed array.
type denseElements struct {
	_        uintptr // the capacity
	elements uintptr
	count    uint32
}

func elementsOf(object uintptr) *denseElements { return at[denseElements](object + classData) }

// nativeFunction is that of a built-in or a host function. Several share one body, and differ in a number that it is given.
type nativeFunction struct {
	_     uintptr // the realm
	body  uintptr
	_, _  uint8 // the length and the signature
	magic int16
}

func objectAt(address uintptr) Value { return tagged(lib.EJS_TAG_OBJECT, int64(address)) }

// trailing gives the address of the values that follow a record.
func trailing[Record any](address uintptr) uintptr {
	var record Record
	return address + (unsafe.Sizeof(record)+7)&^7
}

func (vm *VM) isExtensible(object Value) bool {
	return object.class() != lib.EJS_CLASS_PROXY && lib.XJS_IsExtensible(vm.tls, vm.context, object.raw) > 0
}

// internals adds what the specification calls an object's internal slots.
func (g *graphReader) internals(node uintptr) {
	object := objectAt(node)
	class, data := object.class(), objectData(object)
	g.sum.Word(uint64(class))
	g.sum.Bool(g.vm.isExtensible(object))
	switch class {
	case lib.EJS_CLASS_OBJECT, lib.EJS_CLASS_ARRAY, lib.EJS_CLASS_ARGUMENTS, lib.EJS_CLASS_ERROR, lib.EJS_CLASS_MODULE_NS, lib.EJS_CLASS_ITERATOR, lib.EJS_CLASS_RAWJSON:
	case lib.EJS_CLASS_NUMBER, lib.EJS_CLASS_STRING, lib.EJS_CLASS_BOOLEAN, lib.EJS_CLASS_SYMBOL, lib.EJS_CLASS_BIG_INT, lib.EJS_CLASS_DATE, lib.EJS_CLASS_GLOBAL_OBJECT:
		g.values(node+classData, 1)
	case lib.EJS_CLASS_BYTECODE_FUNCTION, lib.EJS_CLASS_GENERATOR_FUNCTION, lib.EJS_CLASS_ASYNC_FUNCTION, lib.EJS_CLASS_ASYNC_GENERATOR_FUNCTION:
		closure := at[struct{ code, variables, home uintptr }](node + classData)
		g.edge(closure.code)
		g.edge(closure.home)
		if closure.code != 0 {
			g.edges(closure.variables, int(at[lib.TJSFunctionBytecode](closure.code).Fclosure_var_count))
		}
	case lib.EJS_CLASS_C_FUNCTION:
		native := at[nativeFunction](node + classData)
		g.sum.Int(int(native.body), int(native.magic))
	case lib.EJS_CLASS_C_FUNCTION_DATA:
		record := at[lib.TJSCFunctionDataRecord](data)
		g.sum.Int(int(record.Ffunc1), int(record.Fmagic))
		g.values(trailing[lib.TJSCFunctionDataRecord](data), int(record.Fdata_len))
	case lib.EJS_CLASS_BOUND_FUNCTION:
		g.values(data, 2)
		g.values(trailing[lib.TJSBoundFunction](data), int(at[lib.TJSBoundFunction](data).Fargc))
	case lib.EJS_CLASS_MAPPED_ARGUMENTS:
		g.edges(elementsOf(node).elements, int(elementsOf(node).count))
	case lib.EJS_CLASS_REGEXP:
		if compiled := at[lib.TJSRegExp](node + classData); compiled.Fpattern != 0 {
			g.sum.Word(g.text(compiled.Fpattern))
			g.sum.Word(g.text(compiled.Fbytecode))
		}
	case lib.EJS_CLASS_PROXY:
		g.values(data, 2)
		g.sum.Int(int(at[lib.TJSProxyData](data).Fis_revoked))
	case lib.EJS_CLASS_ARRAY_BUFFER, lib.EJS_CLASS_SHARED_ARRAY_BUFFER:
		buffer := at[lib.TJSArrayBuffer](data)
		g.sum.Int(int(buffer.Fdetached), int(buffer.Fmax_byte_length))
		g.sum.Bytes(bytesAt(buffer.Fdata, int(buffer.Fbyte_length)))
		g.vm.overhead += copyTime(int(buffer.Fbyte_length))
	case lib.EJS_CLASS_MAP, lib.EJS_CLASS_SET, lib.EJS_CLASS_WEAKMAP, lib.EJS_CLASS_WEAKSET:
		g.entries(data)
	case lib.EJS_CLASS_MAP_ITERATOR, lib.EJS_CLASS_SET_ITERATOR:
		g.entryIterator(at[lib.TJSMapIteratorData](data))
	case lib.EJS_CLASS_ARRAY_ITERATOR, lib.EJS_CLASS_STRING_ITERATOR:
		iterator := at[lib.TJSArrayIteratorData](data)
		g.value(iterator.Fobj)
		g.sum.Int(int(iterator.Fkind), int(iterator.Fidx))
	default:
		g.asynchronous(object, data)
	}
}

// asynchronous adds the internal slots of promises and of what can be suspended.
func (g *graphReader) asynchronous(object Value, data uintptr) {
	switch class := object.class(); class {
	case lib.EJS_CLASS_PROMISE:
		promise := at[lib.TJSPromiseData](data)
		g.sum.Int(int(promise.Fpromise_state), int(promise.Fis_handled))
		g.value(promise.Fpromise_result)
		for i := range promise.Fpromise_reactions {
			for link := range links(uintptr(unsafe.Pointer(&promise.Fpromise_reactions[i]))) {
				g.values(link+unsafe.Offsetof(lib.TJSPromiseReactionData{}.Fresolving_funcs), 3)
			}
		}
	case lib.EJS_CLASS_PROMISE_RESOLVE_FUNCTION, lib.EJS_CLASS_PROMISE_REJECT_FUNCTION:
		resolver := at[lib.TJSPromiseFunctionData](data)
		g.value(resolver.Fpromise)
		g.sum.Int(int(at[lib.TJSPromiseFunctionDataResolved](resolver.Fpresolved).Falready_resolved))
	case lib.EJS_CLASS_ASYNC_FUNCTION_RESOLVE, lib.EJS_CLASS_ASYNC_FUNCTION_REJECT:
		g.edge(data)
	case lib.EJS_CLASS_ASYNC_FROM_SYNC_ITERATOR:
		g.values(data, 2)
	case lib.EJS_CLASS_GENERATOR:
		generator := at[lib.TJSGeneratorData](data)
		g.sum.Int(int(generator.Fstate))
		g.edge(generator.Ffunc_state)
	case lib.EJS_CLASS_ASYNC_GENERATOR:
		generator := at[lib.TJSAsyncGeneratorData](data)
		g.sum.Int(int(generator.Fstate))
		g.edge(generator.Ffunc_state)
		for link := range links(uintptr(unsafe.Pointer(&generator.Fqueue))) {
			g.sum.Int(int(at[lib.TJSAsyncGeneratorRequest](link).Fcompletion_type))
			g.values(link+unsafe.Offsetof(lib.TJSAsyncGeneratorRequest{}.Fresult), 4)
		}
	default:
		if !object.isTypedArray() && class != lib.EJS_CLASS_DATAVIEW {
			g.opaque = true
			return
		}
		view := at[lib.TJSTypedArray](data)
		g.edge(view.Fbuffer)
		g.sum.Int(int(view.Foffset), int(view.Flength), int(view.Ftrack_rab))
	}
}

const (
	entriesOffset   = unsafe.Offsetof(lib.TJSMapState{}.Frecords)
	entryLinkOffset = unsafe.Offsetof(lib.TJSMapRecord{}.Flink)
)

// isPresent is false for an entry that was deleted under an iterator, or whose weak key has gone.
func isPresent(link uintptr) bool {
	entry := link - entryLinkOffset
	key := Value{at[lib.TJSMapRecord](entry).Fkey}
	deleted := at[[5]uint8](entry)[4]&1 != 0
	return !deleted && (key.raw.Ftag >= 0 || blockOf(key.address()).Fref_count > 0)
}

func (g *graphReader) entries(table uintptr) {
	for link := range links(table + entriesOffset) {
		if isPresent(link) {
			g.values(link-entryLinkOffset+unsafe.Offsetof(lib.TJSMapRecord{}.Fkey), 2)
		}
	}
}

func (g *graphReader) entryIterator(iterator *lib.TJSMapIteratorData) {
	g.value(iterator.Fobj)
	g.sum.Int(int(iterator.Fkind))
	if g.byAddress || iterator.Fcur_record == 0 {
		g.sum.Int(int(iterator.Fcur_record))
		return
	}
	head := objectData(Value{iterator.Fobj}) + entriesOffset
	for link := iterator.Fcur_record + entryLinkOffset; link != head; link = previous(link) {
		g.sum.Bool(isPresent(link))
	}
}
