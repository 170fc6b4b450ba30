package engine

import (
	"math"
	"unsafe"

	lib "modernc.org/libquickjs"
)

// A Value is a JavaScript value. Values are equal when they are the same object.
// Releasing one is optional, since Restore and Close reclaim them all.
type Value struct{ raw lib.TJSValue }

// Undefined is JavaScript's undefined.
var Undefined = Value{lib.TJSValue{Ftag: lib.EJS_TAG_UNDEFINED}}

func tagged(tag, payload int64) Value {
	value := Value{lib.TJSValue{Ftag: tag}}
	*(*int64)(unsafe.Pointer(&value)) = payload
	return value
}

func (v Value) payload() int64   { return *(*int64)(unsafe.Pointer(&v)) }
func (v Value) address() uintptr { return uintptr(v.payload()) }

// Number makes a number.
func Number[N int | float64](n N) Value {
	if whole := int32(n); N(whole) == n {
		return tagged(lib.EJS_TAG_INT, int64(uint32(whole)))
	}
	return tagged(lib.EJS_TAG_FLOAT64, int64(math.Float64bits(float64(n))))
}

// Boolean makes a boolean.
func Boolean(truth bool) Value {
	if truth {
		return tagged(lib.EJS_TAG_BOOL, 1)
	}
	return tagged(lib.EJS_TAG_BOOL, 0)
}

// Float is the value of a number, and NaN for anything else.
func (v Value) Float() float64 {
	switch v.raw.Ftag {
	case lib.EJS_TAG_INT:
		return float64(int32(v.payload()))
	case lib.EJS_TAG_FLOAT64:
		return math.Float64frombits(uint64(v.payload()))
	}
	return math.NaN()
}

// Int is the value of a whole number, and 0 for anything but a number.
func (v Value) Int() int {
	if number := v.Float(); !math.IsNaN(number) {
		return int(number)
	}
	return 0
}

// True reports whether the value is the boolean true.
func (v Value) True() bool { return v.raw.Ftag == lib.EJS_TAG_BOOL && int32(v.payload()) != 0 }

// IsUndefined reports whether the value is undefined.
func (v Value) IsUndefined() bool { return v.raw.Ftag == lib.EJS_TAG_UNDEFINED }

// Keep lets Go hold on to a value that it was only lent.
func (vm *VM) Keep(v Value) Value {
	return recorded(vm, "Keep", func() Value { return Value{lib.XDupValue(vm.tls, vm.context, v.raw)} })
}

// Release gives up a value that Go made or kept.
func (vm *VM) Release(v Value) {
	recordedCall(vm, "Release", func() { lib.XFreeValue(vm.tls, vm.context, v.raw) })
}

// String makes a string.
func (vm *VM) String(text string) Value {
	return recorded(vm, "String", func() Value {
		block := vm.cString(text)
		defer vm.heap.release(block)
		return Value{lib.XJS_NewStringLen(vm.tls, vm.context, block, lib.Tsize_t(len(text)))}
	})
}

// Text converts as String() does, and gives "" if that throws.
func (vm *VM) Text(v Value) string {
	return recorded(vm, "Text", func() string {
		length := vm.tls.Alloc(8)
		defer vm.tls.Free(8)
		text := lib.XJS_ToCStringLen2(vm.tls, vm.context, length, v.raw, 0)
		if text == 0 {
			vm.Release(vm.thrown().Value)
			return ""
		}
		defer lib.XJS_FreeCString(vm.tls, vm.context, text)
		size := int(*at[lib.Tsize_t](length))
		vm.countBytes(size)
		return string(bytesAt(text, size))
	})
}

// ArrayBuffer makes an ArrayBuffer that holds a copy of data.
func (vm *VM) ArrayBuffer(data []byte) Value {
	return recorded(vm, "ArrayBuffer", func() Value {
		block := vm.cString(string(data))
		defer vm.heap.release(block)
		return Value{lib.XJS_NewArrayBufferCopy(vm.tls, vm.context, block, lib.Tsize_t(len(data)))}
	})
}

// Bytes copies the content of an ArrayBuffer, and gives nil for anything else.
func (vm *VM) Bytes(v Value) []byte {
	return recorded(vm, "Bytes", func() []byte {
		length := vm.tls.Alloc(8)
		defer vm.tls.Free(8)
		data := lib.XJS_GetArrayBuffer(vm.tls, vm.context, length, v.raw)
		if data == 0 {
			vm.Release(vm.thrown().Value)
			return nil
		}
		size := int(*at[lib.Tsize_t](length))
		vm.countBytes(size)
		return append([]byte{}, bytesAt(data, size)...)
	})
}

// Object makes an empty object.
func (vm *VM) Object() Value {
	return recorded(vm, "Object", func() Value { return Value{lib.XJS_NewObject(vm.tls, vm.context)} })
}

// Array makes an array that takes over the items.
func (vm *VM) Array(items ...Value) Value {
	return recorded(vm, "Array", func() Value {
		array := lib.XJS_NewArray(vm.tls, vm.context)
		for index, item := range items {
			lib.XJS_SetPropertyUint32(vm.tls, vm.context, array, uint32(index), item.raw)
		}
		return Value{array}
	})
}

// Get reads a property, and gives Undefined if that throws.
func (vm *VM) Get(object Value, name string) Value {
	return recorded(vm, "Get", func() Value {
		key := vm.cString(name)
		defer vm.heap.release(key)
		value, _ := vm.checked(lib.XJS_GetPropertyStr(vm.tls, vm.context, object.raw, key))
		return value
	})
}

// Set writes a property of a plain object, which takes over the value.
func (vm *VM) Set(object Value, name string, value Value) {
	recordedCall(vm, "Set", func() {
		key := vm.cString(name)
		defer vm.heap.release(key)
		lib.XJS_SetPropertyStr(vm.tls, vm.context, object.raw, key, value.raw)
	})
}

// A PromiseState is the state of a promise.
type PromiseState int

// The states, in the engine's numbering.
const (
	NotAPromise PromiseState = iota - 1
	Pending
	Fulfilled
	Rejected
)

// Promise looks into a promise without running anything.
func (vm *VM) Promise(promise Value) (PromiseState, Value) {
	return recordedPair(vm, "Promise", func() (PromiseState, Value) {
		state := PromiseState(lib.XJS_PromiseState(vm.tls, vm.context, promise.raw))
		return state, Value{lib.XJS_PromiseResult(vm.tls, vm.context, promise.raw)}
	})
}
