// Package filesystem is the files that a program sees: the real disk, which is only read, under
// an overlay in memory that holds one execution's writes.
package filesystem

import (
	"path/filepath"
	"slices"
	"time"

	"evbench/models/internal/clock"
	"evbench/models/internal/execution"
	"evbench/models/internal/node/threadpool"
)

// A Pool runs the calls that are not synchronous.
type Pool interface {
	Submit(r *threadpool.Request, now clock.Instant)
	Find(id int) *threadpool.Request
}

// A FileSystem serves one execution.
type FileSystem struct {
	x    *execution.Execution
	pool Pool
	disk Disk
	// changed is the overlay. It holds nil for what has been removed.
	changed map[string]*entry
	// loaded holds the real files that have been read.
	loaded map[string]bool
	// inFlight holds the paths that the pool is working on.
	inFlight map[*threadpool.Request][]access
	// contested holds files written by two requests at once, whose content nobody can know.
	contested map[string]bool
}

// New starts with no writes.
func New(x *execution.Execution, disk Disk, pool Pool) *FileSystem {
	return &FileSystem{
		x: x, pool: pool, disk: disk,
		changed: map[string]*entry{}, loaded: map[string]bool{}, inFlight: map[*threadpool.Request][]access{}, contested: map[string]bool{},
	}
}

// IsFile reports whether a path holds anything but a folder.
func (f *FileSystem) IsFile(path string) bool {
	found := f.lookUp(path)
	return found != nil && !found.folder
}

// IsFolder reports whether a path holds a folder.
func (f *FileSystem) IsFolder(path string) bool {
	found := f.lookUp(path)
	return found != nil && found.folder
}

// Source gives the text of a file that exists.
func (f *FileSystem) Source(path string) string {
	file := f.lookUp(path)
	f.load(path, file)
	return string(file.data)
}

// load reads a file into memory. The disk keeps it, so each execution that uses it counts it once.
func (f *FileSystem) load(path string, file *entry) {
	f.disk.load(path, file)
	if f.changed[path] == nil && !f.loaded[path] {
		f.loaded[path] = true
		f.x.VM.Reserve(footprint(path, file))
	}
}

// footprint is the memory that the model needs for an entry.
func footprint(path string, e *entry) int {
	if e == nil {
		return 0
	}
	const bookkeeping = 128
	return bookkeeping + len(path) + len(e.data)
}

func (f *FileSystem) lookUp(path string) *entry {
	f.x.Rehearsal.Use(path, execution.Reads)
	if found, changed := f.changed[path]; changed {
		return found
	}
	return f.disk.lookUp(path)
}

func (f *FileSystem) store(path string, stored *entry) {
	f.x.Rehearsal.Use(path, execution.Writes)
	f.x.Rehearsal.Use(listingOf(filepath.Dir(path)), execution.AddsTo)
	f.x.VM.Reserve(footprint(path, stored) - footprint(path, f.changed[path]))
	f.changed[path] = stored
	if stored == nil && f.disk.lookUp(path) == nil {
		delete(f.changed, path)
	}
	f.x.Effects.WritesFiles, f.x.Effects.LeavesFiles = true, len(f.changed) > 0
}

func (f *FileSystem) list(folder string) []string {
	f.x.Rehearsal.Use(listingOf(folder), execution.Reads)
	const entryTime = 200 * time.Nanosecond
	names := slices.DeleteFunc(slices.Clone(f.disk.list(folder)), func(name string) bool {
		_, changed := f.changed[filepath.Join(folder, name)]
		return changed
	})
	f.x.VM.AddWork(time.Duration(len(names)+len(f.changed)) * entryTime)
	for path, changed := range f.changed {
		if changed != nil && filepath.Dir(path) == folder {
			names = append(names, filepath.Base(path))
		}
	}
	slices.Sort(names)
	return names
}
