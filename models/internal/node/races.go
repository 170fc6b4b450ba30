package node

import (
	"path/filepath"
	"strings"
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
func (l *loop) track(r *request, accesses []access) {
	files := &l.files
	if files.inFlight == nil {
		files.inFlight, files.contested = map[*request][]access{}, map[string]bool{}
	}
	if accesses[len(accesses)-1].writes || l.Effects.WritesFiles || len(files.inFlight) < maxTrackedReads {
		files.inFlight[r] = accesses
		r.finish = func() { delete(files.inFlight, r) }
	}
}

// refuseRaces stops at a read that races a write. The model applies a request's
// effect when its callback runs, which is right only if nothing looks in between.
func (l *loop) refuseRaces(accesses []access) {
	for _, underWay := range l.files.inFlight {
		for _, earlier := range underWay {
			for _, later := range accesses {
				l.refuseRace(earlier, later)
				l.refuseRace(later, earlier)
			}
		}
	}
}

func (l *loop) refuseRace(write, other access) {
	switch {
	case !write.changes(other):
	case other.writes:
		l.files.contested[other.path] = true
	default:
		l.Unmodelled("a read that races a write to " + filepath.Base(write.path))
	}
}
