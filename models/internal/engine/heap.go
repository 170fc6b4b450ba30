package engine

import (
	"math/bits"
	"unsafe"

	"modernc.org/libc"
	lib "modernc.org/libquickjs"
	"modernc.org/memory"
)

// HeapLimit is the most memory that one VM may use, in bytes.
const HeapLimit = 256 << 20

// Each block is preceded by its size class, padded to keep 16-byte alignment.
const blockHeader = 16

// A heap is one contiguous region that holds all of a VM's state. That makes a
// snapshot one copy, and lets the VM be abandoned in the middle of a call.
type heap struct {
	region memory.Allocator
	base   uintptr
	saved  snapshot
	// checkpoint is kept only so that the next can use its memory.
	checkpoint []byte
	heapState
}

type heapState struct {
	top  uintptr
	free [128]uintptr
	// reserved is held for the program outside the heap.
	reserved uintptr
}

func (h *heap) open() (err error) {
	h.base, err = h.region.UintptrMalloc(HeapLimit)
	h.top = h.base
	return err
}

func (h *heap) used() []byte { return bytesAt(h.base, int(h.top-h.base)) }

// sizeClass rounds up to one of four sizes per doubling.
func sizeClass(size uintptr) (class int, capacity uintptr) {
	size = max(size, 65) - 1
	shift := bits.Len(uint(size)) - 3
	steps := size >> shift
	return shift*4 + int(steps&3), (steps + 1) << shift
}

func capacityOf(block uintptr) uintptr { return *at[uintptr](block - blockHeader) }

func (h *heap) allocate(size uintptr) uintptr {
	if size > HeapLimit {
		panic(OutOfMemory)
	}
	class, capacity := sizeClass(size)
	if block := h.free[class]; block != 0 {
		h.free[class] = *at[uintptr](block)
		return block
	}
	block := h.top + blockHeader
	if block+capacity+h.reserved > h.base+HeapLimit {
		panic(OutOfMemory)
	}
	*at[uintptr](h.top) = capacity
	h.top = block + capacity
	return block
}

func (h *heap) release(block uintptr) {
	capacity := capacityOf(block)
	if block+capacity == h.top {
		h.top = block - blockHeader
		return
	}
	class, _ := sizeClass(capacity)
	*at[uintptr](block) = h.free[class]
	h.free[class] = block
}

// Reserve counts against HeapLimit memory that Go holds for the program, such as a file that it
// has written. A negative size gives some back. Passing the limit panics with OutOfMemory.
func (vm *VM) Reserve(size int) {
	if vm.player.replaying() {
		return
	}
	h := &vm.heap
	h.reserved = uintptr(max(int(h.reserved)+size, 0))
	if h.top+h.reserved > h.base+HeapLimit {
		panic(OutOfMemory)
	}
}

func allocator(state uintptr) (*lib.TJSMallocState, *VM) {
	accounts := at[lib.TJSMallocState](state)
	return accounts, vmOf(accounts.Fopaque)
}

func onMalloc(_ *libc.TLS, state uintptr, size lib.Tsize_t) uintptr {
	accounts, vm := allocator(state)
	block := vm.heap.allocate(uintptr(size))
	accounts.Fmalloc_count++
	accounts.Fmalloc_size += lib.Tsize_t(capacityOf(block))
	vm.countAllocation(int(size), int(accounts.Fmalloc_size))
	return block
}

func onFree(_ *libc.TLS, state, block uintptr) {
	if block == 0 {
		return
	}
	accounts, vm := allocator(state)
	accounts.Fmalloc_count--
	accounts.Fmalloc_size -= lib.Tsize_t(capacityOf(block))
	vm.heap.release(block)
}

func onRealloc(tls *libc.TLS, state, block uintptr, size lib.Tsize_t) uintptr {
	switch {
	case size == 0:
		onFree(tls, state, block)
		return 0
	case block == 0:
		return onMalloc(tls, state, size)
	case uintptr(size) <= capacityOf(block):
		return block
	}
	moved := onMalloc(tls, state, size)
	copy(bytesAt(moved, int(size)), bytesAt(block, int(capacityOf(block))))
	onFree(tls, state, block)
	return moved
}

func onUsableSize(_ *libc.TLS, block uintptr) lib.Tsize_t {
	if block == 0 {
		return 0
	}
	return lib.Tsize_t(capacityOf(block))
}

// A snapshot is kept beside the heap. On Go's own, two would bring on a collection in the smallest prediction.
type snapshot struct {
	state heapState
	bytes []byte
}

// Snapshot saves a VM that is running no code, in place of any earlier one.
// Values made so far stay valid after every Restore.
func (vm *VM) Snapshot() {
	h := &vm.heap
	bytes, err := h.region.Malloc(len(h.used()))
	if err != nil || h.region.Free(h.saved.bytes) != nil {
		panic(OutOfMemory)
	}
	copy(bytes, h.used())
	h.saved = snapshot{h.heapState, bytes}
}

// Restore returns the VM to its snapshot, even after a panic has unwound through it.
func (vm *VM) Restore() {
	vm.restoreTo(vm.heap.saved)
	vm.resetMeter()
	vm.contexts = contexts{}
}

func (vm *VM) restoreTo(saved snapshot) {
	vm.heap.heapState, vm.player, vm.overhead = saved.state, player{}, copyTime(len(saved.bytes))
	copy(vm.heap.used(), saved.bytes)
}

func at[T any](address uintptr) *T { return (*T)(unsafe.Add(nil, address)) }

func bytesAt(address uintptr, length int) []byte { return unsafe.Slice(at[byte](address), length) }

// pointerTo gives the C function pointer for a top-level Go function.
func pointerTo[F any](function F) uintptr { return *(*uintptr)(unsafe.Pointer(&function)) }
