package node

import (
	"path/filepath"
	"slices"

	"evbench/internal/timeline"
	"evbench/models/engine"
)

// hostSubmitFile takes a function, the API's name, a path, the number of hops,
// whether it writes, whether it reads content, and whether a probe watches it.
func (l *loop) hostSubmitFile(args engine.Args) engine.Value {
	r := &request{Callback: l.Hold(l.VM.Text(args.At(1)), args.At(0)), hops: args.At(3).Int()}
	touched := access{filepath.Clean(l.VM.Text(args.At(2))), args.At(4).True()}
	l.refuseRaces(touched)
	if args.At(6).True() {
		l.Watch(r.Callback, timeline.File)
	}
	now := l.Arm(r.Callback)
	if slow, declared := l.Program.SlowFile(touched.path); declared && args.At(5).True() {
		r.shortest, r.longest = slow.Takes.Round(l.Scale.Grain), slow.Takes.Round(l.Scale.Grain)
		r.Due = new(now.Add(slow.Takes))
	}
	if l.files.inFlight == nil {
		l.files.inFlight, l.files.contested = map[*request]access{}, map[string]bool{}
	}
	if touched.writes || l.Effects.WritesFiles || len(l.files.inFlight) < maxTrackedReads {
		l.files.inFlight[r] = touched
	}
	r.finish = func() { delete(l.files.inFlight, r) }
	l.enqueue(r, now)
	return engine.Undefined
}

// maxTrackedReads keeps the test for races cheap in a program that has written nothing.
const maxTrackedReads = 256

// refuseRaces stops at a read that races a write. The model applies a request's
// effect when its callback runs, which is right only if nothing looks in between.
func (l *loop) refuseRaces(touched access) {
	for _, other := range l.files.inFlight {
		switch {
		case other.path != touched.path:
		case other.writes && touched.writes:
			l.files.contested[touched.path] = true
		case other.writes || touched.writes:
			l.Unmodelled("a read that races a write to " + filepath.Base(touched.path))
		}
	}
}

// hostFile is the virtual file system. It takes an operation, an absolute path,
// and for some a third argument. An absent entry gives undefined.
func (l *loop) hostFile(args engine.Args) engine.Value {
	operation, path := l.VM.Text(args.At(0)), filepath.Clean(l.VM.Text(args.At(1)))
	found := l.lookUp(path)
	if found != nil && !found.folder && (operation == "read" || operation == "append") {
		l.model.disk.load(path, found)
	}
	if found != nil && found.oddity != "" {
		l.Unmodelled("fs on " + found.oddity)
	}
	switch operation {
	case "touch":
		// A synchronous call, which takes as long on a slow file as any other.
		l.refuseRaces(access{path, args.At(2).True()})
		if slow, declared := l.Program.SlowFile(path); declared && args.At(3).True() {
			l.Clock.Spend(slow.Takes, 0)
		}
		l.Unmeasured()
	case "size":
		if found != nil && found.folder {
			return engine.Number(-1)
		} else if found != nil {
			return engine.Number(int(found.size))
		}
	case "read":
		if l.files.contested[path] {
			l.Unmodelled("the content of " + filepath.Base(path) + " after two writes at once")
		}
		return l.VM.ArrayBuffer(found.data)
	case "real":
		if target, err := filepath.EvalSymlinks(path); err == nil {
			path = target
		}
		return l.VM.String(path)
	case "list":
		return stringArray(l.VM, l.list(path))
	case "write", "append":
		data := l.VM.Bytes(args.At(2))
		if operation == "append" && found != nil {
			data = slices.Concat(found.data, data)
		}
		l.store(path, &entry{size: int64(len(data)), data: append([]byte{}, data...)})
	case "mkdir":
		l.store(path, &entry{folder: true})
	case "remove":
		l.store(path, nil)
	}
	return engine.Undefined
}
