// Package filesystem is the files that a program sees: the real disk, which is only read, under
// an overlay in memory that holds one execution's writes.
package filesystem

import (
	"path/filepath"
	"slices"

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
	// inFlight holds the paths that the pool is working on.
	inFlight map[*threadpool.Request][]access
	// contested holds files written by two requests at once, whose content nobody can know.
	contested map[string]bool
}

// New starts with no writes.
func New(x *execution.Execution, disk Disk, pool Pool) *FileSystem {
	return &FileSystem{
		x: x, pool: pool, disk: disk,
		changed: map[string]*entry{}, inFlight: map[*threadpool.Request][]access{}, contested: map[string]bool{},
	}
}

// Source gives the text of a file that exists.
func (f *FileSystem) Source(path string) string {
	file := f.lookUp(path)
	f.disk.load(path, file)
	return string(file.data)
}

func (f *FileSystem) lookUp(path string) *entry {
	if found, changed := f.changed[path]; changed {
		return found
	}
	return f.disk.lookUp(path)
}

func (f *FileSystem) store(path string, stored *entry) {
	f.changed[path] = stored
	if stored == nil && f.disk.lookUp(path) == nil {
		delete(f.changed, path)
	}
	f.x.Effects.WritesFiles, f.x.Effects.LeavesFiles = true, len(f.changed) > 0
}

func (f *FileSystem) list(folder string) []string {
	names := slices.Clone(f.disk.list(folder))
	for path, changed := range f.changed {
		if filepath.Dir(path) == folder {
			names = slices.DeleteFunc(names, func(name string) bool { return name == filepath.Base(path) })
			if changed != nil {
				names = append(names, filepath.Base(path))
			}
		}
	}
	slices.Sort(names)
	return names
}
