package engine

import (
	"iter"
	"unsafe"

	"modernc.org/libc"
	lib "modernc.org/libquickjs"
)

const (
	jobListOffset       = unsafe.Offsetof(lib.TJSRuntime{}.Fjob_list)
	loadedModulesOffset = unsafe.Offsetof(lib.TJSContext{}.Floaded_modules)
	moduleLinkOffset    = unsafe.Offsetof(lib.TJSModuleDef{}.Flink)
	// A promise reaction's third argument is its handler.
	reactionArgs, handlerArg = 5, 2
	// The job that adopts a thenable has the promise, the thenable and its then.
	adoptionArgs = 3
)

// links walks one of the engine's circular lists.
func links(head uintptr) iter.Seq[uintptr] {
	return func(yield func(uintptr) bool) {
		for link := at[lib.Tlist_head](head).Fnext; link != head && yield(link); {
			link = at[lib.Tlist_head](link).Fnext
		}
	}
}

// HasJobs reports whether a microtask is waiting.
func (vm *VM) HasJobs() bool {
	if p := &vm.player; p.replaying() {
		return p.next > 0 && p.exchanges[p.next-1].hasJobs
	}
	return vm.hasJobs()
}

func (vm *VM) hasJobs() bool { return lib.XJS_IsJobPending(vm.tls, vm.runtime) != 0 }

// CountJobs counts the waiting microtasks, up to a limit.
func (vm *VM) CountJobs(limit int) int {
	return recorded(vm, "CountJobs", func() (count int) {
		for range links(vm.runtime + jobListOffset) {
			count++
			if count == limit {
				break
			}
		}
		return count
	})
}

// RunJob runs the oldest microtask. Only one given to Enqueue can throw.
func (vm *VM) RunJob() *Thrown {
	return recorded(vm, "RunJob", func() *Thrown {
		vm.enterNextJob()
		if lib.XJS_ExecutePendingJob(vm.tls, vm.runtime, 0) < 0 {
			return vm.thrown()
		}
		return nil
	})
}

// Enqueue adds a microtask that calls function.
func (vm *VM) Enqueue(function Value) {
	recordedCall(vm, "Enqueue", func() {
		const size = int(unsafe.Sizeof(function))
		args := vm.tls.Alloc(size)
		defer vm.tls.Free(size)
		*at[Value](args) = function
		lib.XJS_EnqueueJob(vm.tls, vm.context, pointerTo(onJob), 1, args)
	})
}

func onJob(tls *libc.TLS, context uintptr, _ int32, args uintptr) lib.TJSValue {
	return lib.XJS_Call(tls, context, at[Value](args).raw, Undefined.raw, 0, 0)
}

// A Job describes a waiting microtask.
type Job struct {
	// Enqueued is set for one given to Enqueue, and Await for one that resumes an async function.
	Enqueued, Await bool
	// Frame is where it will run. It is zero for a job that only settles a promise.
	Frame
	Purpose Purpose
	settles Value
}

// Jobs describes the waiting microtasks, oldest first.
func (vm *VM) Jobs() iter.Seq[Job] {
	return func(yield func(Job) bool) {
		head := vm.runtime + jobListOffset
		for link := head; ; {
			var job Job
			link, job = recordedPair(vm, "Jobs", func() (uintptr, Job) {
				if next := at[lib.Tlist_head](link).Fnext; next != head {
					return next, vm.describe(next)
				}
				return head, Job{}
			})
			if link == head || !yield(job) {
				return
			}
		}
	}
}

func jobArgs(link uintptr) []Value {
	const argsOffset = (unsafe.Sizeof(lib.TJSJobEntry{}) + 7) &^ 7
	return unsafe.Slice(at[Value](link+argsOffset), at[lib.TJSJobEntry](link).Fargc)
}

func (vm *VM) describe(link uintptr) Job {
	entry, args := at[lib.TJSJobEntry](link), jobArgs(link)
	switch {
	case entry.Fjob_func == pointerTo(onJob):
		return Job{Enqueued: true, Frame: vm.frameOf(args[0], 0), settles: Undefined}
	case len(args) == adoptionArgs:
		return Job{Purpose: Adopts, settles: args[0]}
	case len(args) != reactionArgs:
		return Job{settles: Undefined}
	}
	handler := args[handlerArg]
	job := Job{settles: vm.settledBy(handler, args[0])}
	job.Frame, job.Await = vm.handlerFrame(handler)
	if handler.IsUndefined() {
		job.Purpose = PassesOn
	} else if !vm.settledBy(handler).IsUndefined() {
		job.Purpose = Settles
	}
	return job
}
