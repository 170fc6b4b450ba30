package node

import (
	"path/filepath"
	"slices"
	"time"

	"evbench/models/internal/engine"
	"evbench/models/internal/execution"
	"evbench/programs"
	"evbench/timeline"
)

// readReach takes, from an index on, a path, whether its content is read, whether it is written, whether the
// call is deep, and a second path that is written or "". It gives the accesses, and a declared slow file's time.
func (l *loop) readReach(args engine.Args, at int) (accesses []access, takes time.Duration) {
	path := filepath.Clean(l.VM.Text(args.At(at)))
	accesses = []access{{path: path, writes: args.At(at + 2).True(), deep: args.At(at + 3).True()}}
	if target := l.VM.Text(args.At(at + 4)); target != "" {
		accesses = append(accesses, access{path: filepath.Clean(target), writes: true})
	}
	if slow, declared := l.Program.SlowFile(path); declared && args.At(at+1).True() {
		takes = slow.Takes
	}
	return accesses, takes
}

// hostSubmitFile takes a function, the API's name, the number of hops, whether
// a probe watches it, and its reach. It returns the request's serial number.
func (l *loop) hostSubmitFile(args engine.Args) engine.Value {
	r := &request{Callback: l.Hold(l.VM.Text(args.At(1)), args.At(0)), hops: args.At(2).Int()}
	accesses, takes := l.readReach(args, 4)
	l.refuseRaces(accesses)
	if args.At(3).True() {
		l.Watch(r.Callback, timeline.File)
	}
	now := l.Arm(r.Callback)
	if takes > 0 {
		r.shortest, r.longest = takes.Round(l.Scale.Grain), takes.Round(l.Scale.Grain)
		r.Due = new(now.Add(takes))
	}
	l.track(r, accesses)
	l.enqueue(r, now)
	return engine.Number(r.serial)
}

// hostTouchFile takes the reach of a synchronous call, which lasts as long on a slow file as any other.
func (l *loop) hostTouchFile(args engine.Args) engine.Value {
	accesses, takes := l.readReach(args, 0)
	l.refuseRaces(accesses)
	l.Clock.Spend(takes, 0)
	l.Unmeasured()
	return engine.Undefined
}

// hostAbortRead takes the serial number of a readFile, and the most hops that it can have left once its
// signal has aborted. It reports whether Node notices, which it does up to the start of the last read.
func (l *loop) hostAbortRead(args engine.Args) engine.Value {
	const readAndClose = 2
	r := l.pool.requests[slices.IndexFunc(l.pool.requests, func(r *request) bool { return r.serial == args.At(0).Int() })]
	if r.longest > 0 {
		l.Unmodelled("an abort while a slow file is being read")
	}
	// The hidden hops were taken as early as they could be, so the real read may be further behind.
	noticed := r.hops > readAndClose || l.Either(execution.Always, execution.Always, false)
	if noticed {
		r.hops = max(min(r.hops-1, args.At(1).Int()), readAndClose)
	}
	return engine.Boolean(noticed)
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
	case "modified":
		if !found.modified.IsZero() {
			return engine.Number(float64(found.modified.Unix())*1e3 + float64(found.modified.Nanosecond())/1e6)
		}
	case "permissions":
		return engine.Number(int(found.permissions))
	case "isLink":
		_, changed := l.files.changed[path]
		return engine.Boolean(!changed && isLink(path))
	case "real":
		return l.VM.String(programs.RealPath(path))
	case "list":
		return stringArray(l.VM, l.list(path))
	case "write", "append":
		data := l.VM.Bytes(args.At(2))
		if operation == "append" && found != nil {
			data = slices.Concat(found.data, data)
		}
		l.store(path, fileOf(data))
	case "mkdir":
		l.store(path, &entry{folder: true, permissions: newFolderPermissions})
	case "remove":
		l.store(path, nil)
	}
	return engine.Undefined
}
