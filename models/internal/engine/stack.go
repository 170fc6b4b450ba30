package engine

import (
	"encoding/binary"
	"iter"
	"unsafe"

	lib "modernc.org/libquickjs"
)

// A Frame is a place in JavaScript source.
type Frame struct {
	Function, File string
	Line, Column   int
}

// Stack yields the JavaScript frames under way, innermost first.
func (vm *VM) Stack() iter.Seq[Frame] {
	return func(yield func(Frame) bool) {
		address := recorded(vm, "Stack", func() uintptr { return at[lib.TJSRuntime](vm.runtime).Fcurrent_stack_frame })
		for address != 0 {
			var frame Frame
			frame, address = recordedPair(vm, "Frame", func() (Frame, uintptr) {
				raw := at[lib.TJSStackFrame](address)
				return vm.frameOf(Value{raw.Fcur_func}, raw.Fcur_pc), raw.Fprev_frame
			})
			if frame.File != "" && !yield(frame) {
				return
			}
		}
	}
}

// Site identifies the chain of calls under way. It is far cheaper than Stack,
// and the same after every Restore.
func (vm *VM) Site() uint64 {
	return recorded(vm, "Site", func() uint64 {
		var site uint64
		for address := at[lib.TJSRuntime](vm.runtime).Fcurrent_stack_frame; address != 0; {
			raw := at[lib.TJSStackFrame](address)
			if code := vm.bytecodeOf(Value{raw.Fcur_func}); code != nil {
				site = site*1_000_003 + uint64(raw.Fcur_pc-code.Fbyte_code_buf)<<20 + uint64(code.Fbyte_code_len)
			}
			address = raw.Fprev_frame
		}
		return site
	})
}

// objectData reads the first word of the data that an object's class adds.
func objectData(object Value) uintptr {
	return *at[uintptr](object.address() + unsafe.Offsetof(lib.TJSObject{}.Fu))
}

func (vm *VM) bytecodeOf(function Value) *lib.TJSFunctionBytecode {
	switch lib.XJS_GetClassID(vm.tls, function.raw) {
	case lib.EJS_CLASS_BYTECODE_FUNCTION, lib.EJS_CLASS_GENERATOR_FUNCTION,
		lib.EJS_CLASS_ASYNC_FUNCTION, lib.EJS_CLASS_ASYNC_GENERATOR_FUNCTION:
		return at[lib.TJSFunctionBytecode](objectData(function))
	}
	return nil
}

// frameOf places a program counter in a function; 0 stands for its first line.
func (vm *VM) frameOf(function Value, counter uintptr) Frame {
	code := vm.bytecodeOf(function)
	if code == nil || code.Fdebug.Fpc2line_buf == 0 {
		return Frame{}
	}
	offset := -1
	if counter != 0 {
		offset = int(counter-code.Fbyte_code_buf) - 1
	}
	frame := Frame{
		Function: vm.atomText(code.Ffunc_name),
		File:     vm.atomText(code.Fdebug.Ffilename),
	}
	frame.Line, frame.Column = positionAt(bytesAt(code.Fdebug.Fpc2line_buf, int(code.Fdebug.Fpc2line_len)), offset)
	if frame.Function == "<eval>" {
		frame.Function = ""
	}
	return frame
}

// positionAt decodes the engine's table from bytecode offsets to lines and columns.
func positionAt(table []byte, offset int) (line, column int) {
	unsigned := func() int {
		value, length := binary.Uvarint(table)
		table = table[length:]
		return int(value)
	}
	signed := func() int {
		value, length := binary.Varint(table)
		table = table[length:]
		return int(value)
	}
	line, column = unsigned()+1, unsigned()+1
	for reached := 0; len(table) > 0; {
		packed := int(table[0]) - lib.MPC2LINE_OP_FIRST
		table = table[1:]
		advance, lines := packed/lib.MPC2LINE_RANGE, packed%lib.MPC2LINE_RANGE-1
		if packed < 0 {
			advance, lines = unsigned(), signed()
		}
		columns := signed()
		reached += advance
		if offset < reached {
			break
		}
		line, column = line+lines, column+columns
	}
	return line, column
}

func (vm *VM) atomText(atom lib.TJSAtom) string {
	if atom == 0 {
		return ""
	}
	text := Value{lib.XJS_AtomToString(vm.tls, vm.context, atom)}
	defer vm.Release(text)
	return vm.Text(text)
}
