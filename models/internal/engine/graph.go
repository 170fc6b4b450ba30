package engine

import (
	"cmp"
	"slices"
	"time"
	"unsafe"

	lib "modernc.org/libquickjs"

	"evbench/models/internal/digest"
)

// This file reads the heap as a graph. A node is anything that has an identity: an object, a captured variable,
// a suspended call, a module or a function's code. Its description is all that a program could find out about it.
// The layouts are those of https://github.com/bellard/quickjs/blob/master/quickjs.c

// A graphReader adds the descriptions of nodes to a digest.
type graphReader struct {
	vm  *VM
	sum digest.Digest
	// byAddress names a node by where it is. Otherwise nodes are numbered as they are met, and join queue.
	byAddress bool
	named     uint32
	queue     []uintptr
	// opaque says that something was met whose state cannot be read.
	opaque bool

	// marks has a slot for each granule of the heap: a node's number, or for a shape its place in shapes. marked lists those in use.
	marks, marked []uint32
	shapes        []digest.Digest
	atoms         []uint64
	indexed       []indexedProperty
}

// granule is less than the distance between any two blocks.
const granule = 16

type indexedProperty struct {
	index, flags uint32
	address      uintptr
}

// reset forgets every node, shape and atom.
func (g *graphReader) reset(vm *VM, byAddress bool) {
	for _, slot := range g.marked {
		g.marks[slot] = 0
	}
	if slots := int(vm.heap.top-vm.heap.base)/granule + 1; slots > len(g.marks) {
		g.marks = make([]uint32, slots+slots/4)
	}
	atoms := int(at[lib.TJSRuntime](vm.runtime).Fatom_size)
	g.atoms = slices.Grow(g.atoms[:0], atoms)[:atoms]
	clear(g.atoms)
	g.vm, g.byAddress, g.named, g.opaque, g.sum = vm, byAddress, 0, false, digest.Digest{}
	g.queue, g.marked, g.shapes = g.queue[:0], g.marked[:0], g.shapes[:0]
}

// mark gives an address's slot, and whether this is the first time.
func (g *graphReader) mark(address uintptr) (slot *uint32, first bool) {
	index := uint32((address - g.vm.heap.base) / granule)
	slot = &g.marks[index]
	if *slot != 0 {
		return slot, false
	}
	g.marked = append(g.marked, index)
	return slot, true
}

// name gives a number that stands for what is at an address, and whether it is new.
func (g *graphReader) name(address uintptr) (name uint64, first bool) {
	if address == 0 || g.byAddress {
		return uint64(address), false
	}
	slot, first := g.mark(address)
	if first {
		g.named++
		*slot = g.named
	}
	return uint64(*slot), first
}

// edge adds a reference to a node, or to nothing.
func (g *graphReader) edge(address uintptr) {
	name, first := g.name(address)
	if first {
		g.queue = append(g.queue, address)
	}
	g.sum.Word(name)
}

func (g *graphReader) value(raw lib.TJSValue) {
	switch v := (Value{raw}); raw.Ftag {
	case lib.EJS_TAG_OBJECT, lib.EJS_TAG_MODULE, lib.EJS_TAG_FUNCTION_BYTECODE:
		g.edge(v.address())
		return
	case lib.EJS_TAG_STRING, lib.EJS_TAG_SYMBOL:
		g.sum.Word(g.text(v.address()))
		return
	case lib.EJS_TAG_STRING_ROPE:
		rope := at[lib.TJSStringRope](v.address())
		g.value(rope.Fleft)
		g.value(rope.Fright)
	case lib.EJS_TAG_BIG_INT:
		const limbSize = lib.MJS_LIMB_BITS / 8
		g.sum.Bytes(bytesAt(v.address()+limbSize, v.limbs()*limbSize))
	case lib.EJS_TAG_FLOAT64, lib.EJS_TAG_SHORT_BIG_INT:
		g.sum.Word(uint64(v.payload()))
	case lib.EJS_TAG_INT, lib.EJS_TAG_BOOL, lib.EJS_TAG_CATCH_OFFSET:
		g.sum.Word(uint64(raw.Ftag+1)<<56 | uint64(uint32(v.payload())))
		return
	}
	g.sum.Word(uint64(raw.Ftag)<<56 | 1<<48)
}

func (g *graphReader) values(address uintptr, count int) {
	g.sum.Int(count)
	for _, raw := range unsafe.Slice(at[lib.TJSValue](address), count) {
		g.value(raw)
	}
}

func (g *graphReader) edges(address uintptr, count int) {
	if address != 0 {
		for _, target := range unsafe.Slice(at[uintptr](address), count) {
			g.edge(target)
		}
	}
}

// text stands for a string by its content, and for a symbol by its identity too.
func (g *graphReader) text(address uintptr) uint64 {
	const wideShift, atomTypeShift = 31, 30
	header := at[[2]uint32](address)
	wide := header[0] >> wideShift
	var sum digest.Digest
	sum.Bytes(bytesAt(address+unsafe.Sizeof(lib.TJSString{}), int(header[0]&^(1<<wideShift))<<wide))
	if wide != 0 {
		sum.Word(1)
	}
	if header[1]>>atomTypeShift > lib.EJS_ATOM_TYPE_STRING {
		name, _ := g.name(address)
		sum.Word(name<<2 | uint64(header[1]>>atomTypeShift))
	}
	return sum.Short()
}

// indexAtom marks an atom that is an array index.
const indexAtom = 1 << 31

func (g *graphReader) atom(atom lib.TJSAtom) uint64 {
	if atom < lib.EJS_ATOM_END || atom&indexAtom != 0 {
		return uint64(atom)
	}
	if g.atoms[atom] == 0 {
		table := at[lib.TJSRuntime](g.vm.runtime).Fatom_array
		g.atoms[atom] = g.text(*at[uintptr](table + uintptr(atom)*unsafe.Sizeof(table)))
	}
	return g.atoms[atom]
}

func blockOf(node uintptr) *lib.TJSMallocBlockHeader {
	return at[lib.TJSMallocBlockHeader](node - unsafe.Sizeof(lib.TJSMallocBlockHeader{}))
}

// kindOf reads a bit field in the fourth byte of the block's header.
func kindOf(node uintptr) uint8 { return (*[4]uint8)(unsafe.Pointer(blockOf(node)))[3] & 0x7f }

// describe adds one node.
func (g *graphReader) describe(node uintptr) {
	switch kindOf(node) {
	case lib.EJS_GC_OBJ_TYPE_JS_OBJECT:
		g.properties(node)
		g.internals(node)
	case lib.EJS_GC_OBJ_TYPE_VAR_REF:
		g.value(*at[lib.TJSValue](at[lib.TJSVarRef](node).Fpvalue))
	case lib.EJS_GC_OBJ_TYPE_ASYNC_FUNCTION:
		g.suspendedCall(at[lib.TJSAsyncFunctionState](node))
	case lib.EJS_GC_OBJ_TYPE_FUNCTION_BYTECODE:
		g.code(at[lib.TJSFunctionBytecode](node))
	case lib.EJS_GC_OBJ_TYPE_MODULE:
		g.module(at[lib.TJSModuleDef](node))
	case lib.EJS_GC_OBJ_TYPE_JS_CONTEXT:
		g.realm(node)
	}
}

// A key is one entry of a shape. The engine has deleted one whose atom is 0.
type key struct {
	packed uint32
	atom   lib.TJSAtom
}

func (k key) flags() uint32 { return k.packed >> 26 }

func keysOf(address uintptr) []key {
	shape := at[lib.TJSShape](address)
	const bucketSize = 4
	return unsafe.Slice(at[key](address+unsafe.Sizeof(*shape)+uintptr(shape.Fprop_hash_mask+1)*bucketSize), shape.Fprop_count)
}

// namesOf is the digest of a shape's keys, without the indices.
func (g *graphReader) namesOf(shape uintptr) digest.Digest {
	slot, first := g.mark(shape)
	if first {
		var sum digest.Digest
		for _, k := range keysOf(shape) {
			if k.atom != 0 && k.atom&indexAtom == 0 {
				sum.Word(g.atom(k.atom) + uint64(k.flags())<<32)
			}
		}
		g.shapes = append(g.shapes, sum)
		*slot = uint32(len(g.shapes))
	}
	return g.shapes[*slot-1]
}

const valueSize = unsafe.Sizeof(lib.TJSValue{})

// properties takes indices in their order, as a program does, in whatever order they were added.
func (g *graphReader) properties(node uintptr) {
	object := at[lib.TJSObject](node)
	g.sum.Add(g.namesOf(object.Fshape))
	g.edge(at[lib.TJSShape](object.Fshape).Fproto)
	g.indexed = g.indexed[:0]
	for i, k := range keysOf(object.Fshape) {
		switch address := object.Fprop + uintptr(i)*valueSize; {
		case k.atom&indexAtom != 0:
			g.indexed = append(g.indexed, indexedProperty{k.atom &^ indexAtom, k.flags(), address})
		case k.atom != 0:
			g.property(k.flags(), address)
		}
	}
	if object.Fclass_id == lib.EJS_CLASS_ARRAY || object.Fclass_id == lib.EJS_CLASS_ARGUMENTS {
		dense := elementsOf(node)
		for i, raw := range unsafe.Slice(at[lib.TJSValue](dense.elements), dense.count) {
			g.sum.Word(uint64(i)<<8 | lib.MJS_PROP_C_W_E)
			g.value(raw)
		}
	}
	if len(g.indexed) > 1 {
		slices.SortFunc(g.indexed, func(a, b indexedProperty) int { return cmp.Compare(a.index, b.index) })
	}
	for _, p := range g.indexed {
		g.sum.Word(uint64(p.index)<<8 | uint64(p.flags))
		g.property(p.flags, p.address)
	}
}

func (g *graphReader) property(flags uint32, address uintptr) {
	switch flags & lib.MJS_PROP_TMASK {
	case lib.MJS_PROP_GETSET:
		g.edges(address, 2)
	case lib.MJS_PROP_VARREF:
		g.edges(address, 1)
	case lib.MJS_PROP_AUTOINIT:
		// The engine makes its value from the key when it is first read.
	default:
		g.value(*at[lib.TJSValue](address))
	}
}

func (g *graphReader) suspendedCall(call *lib.TJSAsyncFunctionState) {
	g.value(call.Fresolving_funcs[0])
	g.value(call.Fresolving_funcs[1])
	if call.Fis_completed != 0 {
		return
	}
	frame := &call.Fframe
	code := at[lib.TJSFunctionBytecode](objectData(Value{frame.Fcur_func}))
	g.value(frame.Fcur_func)
	g.value(call.Fthis_val)
	g.sum.Int(int(call.Fargc), int(frame.Fcur_pc-code.Fbyte_code_buf))
	g.values(frame.Farg_buf, int((frame.Fcur_sp-frame.Farg_buf)/valueSize))
	g.edges(frame.Fvar_refs, int(code.Fvar_ref_count))
}

// code stands for a function by its place, since one file name has one source. What eval made has no such name.
func (g *graphReader) code(code *lib.TJSFunctionBytecode) {
	debug := &code.Fdebug
	g.sum.Word(g.atom(debug.Ffilename))
	g.sum.Word(g.atom(code.Ffunc_name) + uint64(code.Fbyte_code_len))
	g.sum.Bytes(bytesAt(debug.Fpc2line_buf, int(debug.Fpc2line_len)))
	if debug.Ffilename == g.vm.evalName {
		g.sum.Bytes(bytesAt(debug.Fsource, int(debug.Fsource_len)))
		g.sum.Bytes(bytesAt(code.Fbyte_code_buf, int(code.Fbyte_code_len)))
		g.values(code.Fcpool, int(code.Fcpool_count))
	}
}

func (g *graphReader) module(module *lib.TJSModuleDef) {
	// The word after Finit_func holds the module's status.
	status := *at[uint32](uintptr(unsafe.Pointer(&module.Finit_func)) + unsafe.Sizeof(module.Finit_func))
	g.sum.Word(g.atom(module.Fmodule_name))
	g.sum.Int(int(status), int(module.Fpending_async_dependencies), int(module.Fasync_evaluation), int(module.Fasync_evaluation_timestamp))
	g.edges(module.Fasync_parent_modules, int(module.Fasync_parent_modules_count))
	for _, raw := range [...]lib.TJSValue{
		module.Fmodule_ns, module.Ffunc_obj, module.Fpromise, module.Fresolving_funcs[0], module.Fresolving_funcs[1], module.Feval_exception, module.Fmeta_obj,
	} {
		g.value(raw)
	}
}

func (g *graphReader) realm(node uintptr) {
	var layout lib.TJSContext
	g.values(at[lib.TJSContext](node).Fclass_proto, int(at[lib.TJSRuntime](g.vm.runtime).Fclass_count))
	// The built-ins that the engine holds lie side by side, and end with the globals.
	first, last := unsafe.Offsetof(layout.Ffunction_proto), unsafe.Offsetof(layout.Fglobal_var_obj)
	g.values(node+first, int((last-first)/valueSize)+1)
	for link := range links(node + loadedModulesOffset) {
		g.edge(link - moduleLinkOffset)
	}
}

// Fingerprint is a digest of everything that the globals and some other values lead to. Heaps with one fingerprint
// behave alike, wherever their objects lie. It reports false if it cannot tell. No code may be running.
func (vm *VM) Fingerprint(roots []Value) (digest.Digest, bool) {
	defer vm.Unrecorded()()
	g := &vm.reader
	g.reset(vm, false)
	g.edge(vm.context)
	for _, root := range roots {
		g.value(root.raw)
	}
	for i := 0; i < len(g.queue); i++ {
		g.describe(g.queue[i])
	}
	vm.overhead += time.Duration(len(g.queue)) * nodeTime
	return g.sum, !g.opaque && !vm.HasJobs() && !vm.HasContexts()
}
