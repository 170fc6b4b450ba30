package filesystem

import (
	"maps"
	"slices"
	"time"

	"evbench/models/internal/engine"
	"evbench/models/internal/execution"
)

// AddTo describes what has been written.
func (f *FileSystem) AddTo(s *execution.State) {
	s.Int(len(f.changed), len(f.inFlight))
	for _, path := range slices.Sorted(maps.Keys(f.changed)) {
		s.String(path)
		if e := f.changed[path]; e != nil {
			s.Bool(e.folder)
			s.Int(int(e.permissions))
			s.Bytes(e.data)
		}
	}
	for _, path := range slices.Sorted(maps.Keys(f.contested)) {
		s.String(path)
	}
}

// Checkpoint returns a function that takes back every later write.
func (f *FileSystem) Checkpoint() (undo func()) {
	changed, loaded := maps.Clone(f.changed), maps.Clone(f.loaded)
	return func() { f.changed, f.loaded = maps.Clone(changed), maps.Clone(loaded) }
}

// rehearse stands for a request whose callback a rehearsal will run.
func (f *FileSystem) rehearse(function engine.Value, accesses []access, takes time.Duration) {
	if takes > 0 {
		f.x.Rehearsal.Fail()
	}
	for _, a := range accesses {
		f.x.Rehearsal.Use(a.path, execution.Reads)
	}
	f.x.Rehearsal.Continue(function)
}

// listingOf names, for a rehearsal, the names in a folder.
func listingOf(folder string) string { return folder + "\x00" }
