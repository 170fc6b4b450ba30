package filesystem

import (
	"path/filepath"
	"strings"

	"evbench/models/internal/node/threadpool"
)

// maxTrackedReads keeps the test for races cheap in a program that has written nothing.
const maxTrackedReads = 256

// An access is one path that a call looks at or changes.
type access struct {
	path   string
	writes bool
	// deep says that it lists a folder or, if it writes, removes all that lies below.
	deep bool
}

// changes reports whether a write can alter what another access finds.
func (a access) changes(other access) bool {
	return a.writes && (a.path == other.path ||
		a.deep && strings.HasPrefix(other.path, a.path+string(filepath.Separator)) ||
		other.deep && filepath.Dir(a.path) == other.path)
}

// track holds a request's accesses against later ones, until its callback runs.
func (f *FileSystem) track(r *threadpool.Request, accesses []access) {
	if accesses[len(accesses)-1].writes || f.x.Effects.WritesFiles || len(f.inFlight) < maxTrackedReads {
		f.inFlight[r] = accesses
		r.Finish = func() { delete(f.inFlight, r) }
	}
}

// Tracks reports whether a request is one of those.
func (f *FileSystem) Tracks(r *threadpool.Request) bool { return f.inFlight[r] != nil }

// refuseRaces stops at a read that races a write. The model applies a request's
// effect when its callback runs, which is right only if nothing looks in between.
func (f *FileSystem) refuseRaces(accesses []access) {
	for _, underWay := range f.inFlight {
		for _, earlier := range underWay {
			for _, later := range accesses {
				f.refuseRace(earlier, later)
				f.refuseRace(later, earlier)
			}
		}
	}
}

func (f *FileSystem) refuseRace(write, other access) {
	switch {
	case !write.changes(other):
	case other.writes:
		f.contested[other.path] = true
	default:
		f.x.Unmodelled("a read that races a write to " + filepath.Base(write.path))
	}
}
