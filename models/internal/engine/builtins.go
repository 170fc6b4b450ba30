package engine

import (
	"math/bits"
	"time"
	"unsafe"

	"modernc.org/libc"
	lib "modernc.org/libquickjs"
)

// The engine counts a call of a built-in as one step, however long it runs. This file counts what goes on inside.

// longEnough is the length from which a string, array or BigInt makes a built-in cost more than a step.
const longEnough = 64

// bytesAtOnce discounts filling and copying memory that a typed array already has, as no page is touched for the first time.
const bytesAtOnce = 8

// A builtinCall is a call of a built-in function. Its lengths were taken before it ran.
type builtinCall struct {
	this, result     Value
	args             Args
	length, argument int
}

// A builtinRule counts a built-in's work: before it runs where that is possible, so that a limit can forestall it.
type builtinRule struct {
	before, after func(builtinCall) Counts
	// extra is how many times over this engine takes longer than for other work of the kind.
	extra int
}

// builtinRules has, by name, the built-ins whose work does not show in what they allocate or call.
var builtinRules = map[string]builtinRule{}

func init() {
	for _, row := range []struct {
		rule  builtinRule
		names []string
	}{
		{builtinRule{before: moveWork}, []string{"shift", "reverse", "split", "replace", "replaceAll"}},
		{builtinRule{before: moveWork, extra: 4}, []string{"unshift"}},
		{builtinRule{before: spliceWork, extra: 4}, []string{"splice"}},
		{builtinRule{before: rangeWork}, []string{"fill", "copyWithin"}},
		{builtinRule{before: sortWork}, []string{"sort", "toSorted"}},
		{builtinRule{before: joinWork}, []string{"join"}},
		{builtinRule{before: passWork}, []string{"flat", "normalize", "toLowerCase", "toUpperCase"}},
		{builtinRule{before: holeWork}, []string{"forEach", "map", "flatMap", "filter", "reduce", "reduceRight", "some", "every"}},
		{builtinRule{before: argumentWork}, []string{"get", "set", "has", "add", "delete"}},
		{builtinRule{before: parseWork}, []string{"parse", "encodeURI", "encodeURIComponent", "decodeURI", "decodeURIComponent"}},
		{builtinRule{before: digitWork}, []string{"toString", "String", "concat", "BigInt"}},
		{builtinRule{before: endlessSearchWork, after: indexOfWork}, []string{"indexOf"}},
		{builtinRule{before: endlessSearchWork, after: lastIndexOfWork}, []string{"lastIndexOf"}},
		{builtinRule{before: endlessSearchWork, after: includesWork}, []string{"includes"}},
		{builtinRule{after: stringifyWork, extra: 3}, []string{"stringify"}},
		{builtinRule{after: repeatWork}, []string{"repeat", "padStart", "padEnd"}},
		{builtinRule{after: failedMatchWork}, []string{"exec", "test"}},
	} {
		for _, name := range row.names {
			builtinRules[name] = row.rule
		}
	}
}

func moveWork(c builtinCall) Counts { return Counts{Moves: c.length} }

func spliceWork(c builtinCall) Counts { return Counts{Moves: c.length - c.index(0, 0)} }

func rangeWork(c builtinCall) Counts {
	elements := max(c.index(2, c.length)-c.index(1, 0), 0)
	if c.this.isTypedArray() {
		return Counts{Bytes: elements / bytesAtOnce}
	}
	return Counts{Scans: elements}
}

func sortWork(c builtinCall) Counts { return Counts{Conversions: c.length * bits.Len(uint(c.length))} }

func joinWork(c builtinCall) Counts {
	const charactersEach = 8
	return Counts{Conversions: c.length * charactersEach}
}

func passWork(c builtinCall) Counts { return Counts{Scans: 2 * c.length} }

// holeWork is for a method that calls back for each element, which is a step, but looks each hole up in the prototypes.
func holeWork(c builtinCall) Counts {
	if c.this.class() != lib.EJS_CLASS_ARRAY {
		return Counts{}
	}
	return Counts{Lookups: c.length - c.this.storedElements()}
}

// argumentWork is for hashing a key, and for copying into a typed array.
func argumentWork(c builtinCall) Counts {
	switch source := c.args.At(0); {
	case source.isString():
		return Counts{Moves: c.argument}
	case !c.this.isTypedArray():
		return Counts{}
	case source.class() == c.this.class():
		return Counts{Bytes: c.argument / bytesAtOnce}
	}
	return Counts{Lookups: c.argument}
}

func parseWork(c builtinCall) Counts { return Counts{Conversions: c.argument} }

func stringifyWork(c builtinCall) Counts { return Counts{Conversions: c.result.length()} }

func repeatWork(c builtinCall) Counts { return Counts{Moves: c.result.length()} }

// digitWork is for a BigInt that becomes decimal text, which takes time with the square of its length.
func digitWork(c builtinCall) Counts {
	limbs := max(c.this.limbs(), c.args.At(0).limbs())
	if radix := c.args.At(0).Int(); bits.OnesCount(uint(radix)) == 1 {
		return Counts{Scans: limbs}
	}
	return Counts{Scans: limbs * limbs}
}

// endlessSearchWork forestalls a search of an array that has more holes than memory could hold elements.
func endlessSearchWork(c builtinCall) Counts {
	if c.length > HeapLimit {
		return holeWork(c)
	}
	return Counts{}
}

func indexOfWork(c builtinCall) Counts {
	end := c.result.Int()
	if end < 0 {
		end = c.length
	}
	return c.searched(end - c.index(1, 0))
}

func lastIndexOfWork(c builtinCall) Counts {
	work := c.searched(c.index(1, c.length) - max(c.result.Int(), 0))
	return Counts{Moves: work.Moves, Lookups: work.Scans}
}

func includesWork(c builtinCall) Counts {
	if c.result.True() {
		return c.searched((c.length - c.index(1, 0)) / 2) // it does not say where
	}
	return c.searched(c.length - c.index(1, 0))
}

// failedMatchWork covers a search that is too short for the regular expression engine to poll.
func failedMatchWork(c builtinCall) Counts {
	matched := c.result.True() || c.result.class() != 0
	if matched || c.this.class() != lib.EJS_CLASS_REGEXP || c.this.isSticky() {
		return Counts{}
	}
	return Counts{Scans: min(c.argument, stepsPerPoll)}
}

func (c builtinCall) searched(elements int) Counts {
	if c.this.class() == lib.EJS_CLASS_ARRAY {
		return Counts{Scans: max(elements, 0)}
	}
	return Counts{Moves: max(elements, 0)}
}

// index reads an argument as a place in the receiver, counted from the end if it is negative.
func (c builtinCall) index(argument, otherwise int) int {
	if c.args.At(argument).IsUndefined() {
		return otherwise
	}
	index := c.args.At(argument).Int()
	if index < 0 {
		index += c.length
	}
	return min(max(index, 0), c.length)
}

type callHandler = func(tls *libc.TLS, context uintptr, function, this lib.TJSValue, count int32, args uintptr, flags int32) lib.TJSValue

// countBuiltins puts onBuiltin in front of the engine's own handler for calls of native functions.
func (vm *VM) countBuiltins() {
	class := at[lib.TJSClass](at[lib.TJSRuntime](vm.runtime).Fclass_array + lib.EJS_CLASS_C_FUNCTION*unsafe.Sizeof(lib.TJSClass{}))
	vm.callBuiltin, vm.rules = *(*callHandler)(unsafe.Pointer(&class.Fcall)), map[nativeID]builtinRule{}
	class.Fcall = pointerTo(onBuiltin)
}

func onBuiltin(tls *libc.TLS, context uintptr, function, this lib.TJSValue, count int32, args uintptr, flags int32) lib.TJSValue {
	vm := vmOf(at[lib.TJSRuntime](at[lib.TJSContext](context).Frt).Fuser_opaque)
	vm.meter.builtinCalls++
	call := builtinCall{this: Value{this}, args: unsafe.Slice(at[Value](args), count)}
	call.length, call.argument = call.this.length(), call.args.At(0).length()
	var rule builtinRule
	long := call.length >= longEnough || call.argument >= longEnough
	if long {
		rule = vm.ruleFor(Value{function})
	}
	if rule.before != nil {
		vm.countRule(rule, rule.before(call))
	}
	call.result = Value{vm.callBuiltin(tls, context, function, this, count, args, flags)}
	if !long && call.result.isString() && call.result.length() >= longEnough {
		rule = vm.ruleFor(Value{function})
	}
	if rule.after != nil {
		vm.countRule(rule, rule.after(call))
	}
	return call.result.raw
}

func (vm *VM) countRule(rule builtinRule, work Counts) {
	vm.count(work)
	vm.AddWork(time.Duration(rule.extra) * work.engineTime())
}

// A nativeID tells native functions apart.
type nativeID uint64

func (vm *VM) ruleFor(function Value) builtinRule {
	native := at[nativeFunction](function.address() + classData)
	id := nativeID(native.body)<<16 | nativeID(uint16(native.magic))
	rule, known := vm.rules[id]
	if !known {
		if name := vm.Get(function, "name"); name.isString() && native.body != pointerTo(onCall) {
			rule = builtinRules[vm.Text(name)]
			vm.Release(name)
		}
		vm.rules[id] = rule
	}
	return rule
}

// countBigIntOperator counts *, /, % and ** on long BigInts. They are no calls, and show only as the allocation of a result.
func (vm *VM) countBigIntOperator(size int) {
	const limbSize = lib.MJS_LIMB_BITS / 8
	// An allocation holds a few words besides the limbs.
	near := func(limbs int) bool { return limbs*limbSize <= size && size <= (limbs+8)*limbSize }
	operator, operands := vm.runningOperator()
	if operator != lib.EOP_mul && operator != lib.EOP_div && operator != lib.EOP_mod && operator != lib.EOP_pow {
		return
	}
	for i := 1; i < len(operands); i++ {
		left, right := vm.limbsIfLive(operands[i-1]), vm.limbsIfLive(operands[i])
		switch {
		case left == 0 || right == 0:
			continue
		case operator == lib.EOP_mul && near(left+right):
			vm.count(Counts{Moves: left * right})
		case operator == lib.EOP_pow && size > arenaSize:
			vm.count(Counts{Moves: (size / limbSize / 2) * (size / limbSize / 2)})
		case (operator == lib.EOP_div || operator == lib.EOP_mod) && near(left):
			vm.count(Counts{Moves: right * max(left-right, 1)})
		default:
			continue
		}
		return
	}
}

// runningOperator gives the innermost frame's last instruction and its whole operand stack, of which the top is stale.
func (vm *VM) runningOperator() (operator byte, operands []Value) {
	address := at[lib.TJSRuntime](vm.runtime).Fcurrent_stack_frame
	if address == 0 {
		return 0, nil
	}
	frame := at[lib.TJSStackFrame](address)
	code := vm.bytecodeOf(Value{frame.Fcur_func})
	if code == nil || frame.Fcur_pc <= code.Fbyte_code_buf || frame.Fcur_pc > code.Fbyte_code_buf+uintptr(code.Fbyte_code_len) {
		return 0, nil
	}
	return *at[byte](frame.Fcur_pc - 1), unsafe.Slice(at[Value](frame.Fvar_buf), int(code.Fvar_count)+int(code.Fstack_size))[code.Fvar_count:]
}

// limbsIfLive is limbs for a value that may be stale, and so may point anywhere.
func (vm *VM) limbsIfLive(v Value) int {
	if v.raw.Ftag == lib.EJS_TAG_BIG_INT && (v.address() < vm.heap.base || v.address() >= vm.heap.top) {
		return 0
	}
	return v.limbs()
}
