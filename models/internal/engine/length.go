package engine

import (
	"unsafe"

	lib "modernc.org/libquickjs"
)

// These read the engine's own structures, so they run no getter and cost next to nothing.

// class is an object's class, and 0 for anything else.
func (v Value) class() uint16 {
	if v.raw.Ftag != lib.EJS_TAG_OBJECT {
		return 0
	}
	return at[lib.TJSObject](v.address()).Fclass_id
}

func (v Value) isString() bool {
	return v.raw.Ftag == lib.EJS_TAG_STRING || v.raw.Ftag == lib.EJS_TAG_STRING_ROPE
}

func (v Value) isTypedArray() bool {
	class := v.class()
	return lib.EJS_CLASS_UINT8C_ARRAY <= class && class <= lib.EJS_CLASS_FLOAT64_ARRAY
}

// length is that of a string, an array, a typed array or a long BigInt, and 0 for anything else.
func (v Value) length() int {
	switch v.raw.Ftag {
	case lib.EJS_TAG_STRING, lib.EJS_TAG_STRING_ROPE:
		const wideFlag = 1 << 31
		return int(*at[uint32](v.address()) &^ wideFlag)
	case lib.EJS_TAG_BIG_INT:
		return v.limbs()
	case lib.EJS_TAG_OBJECT:
		if v.class() == lib.EJS_CLASS_ARRAY {
			return at[Value](at[lib.TJSObject](v.address()).Fprop).Int() // an array's first property is its length
		} else if v.isTypedArray() {
			return v.storedElements()
		}
	}
	return 0
}

// storedElements counts what an array or a typed array holds side by side. A sparse array has none.
func (v Value) storedElements() int { return int(elementsOf(v.address()).count) }

// limbs counts the words of a BigInt, and is 0 for anything else.
func (v Value) limbs() int {
	switch v.raw.Ftag {
	case lib.EJS_TAG_SHORT_BIG_INT:
		return 1
	case lib.EJS_TAG_BIG_INT:
		return int(at[lib.TJSBigInt](v.address()).Flen1)
	}
	return 0
}

// isSticky reports whether a regular expression has the y flag. Its compiled form is a string that starts with the flags.
func (v Value) isSticky() bool {
	compiled := at[lib.TJSRegExp](v.address() + unsafe.Offsetof(lib.TJSObject{}.Fu)).Fbytecode
	return compiled != 0 && lib.Xlre_get_flags(nil, compiled+unsafe.Sizeof(lib.TJSString{}))&lib.MLRE_FLAG_STICKY != 0
}
