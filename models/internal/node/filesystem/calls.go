package filesystem

import (
	"path/filepath"
	"slices"
	"strings"
	"time"

	"evbench/models/internal/costs"
	"evbench/models/internal/engine"
	"evbench/models/internal/execution"
	"evbench/models/internal/node/threadpool"
	"evbench/programs"
	"evbench/timeline"
)

// Bindings are the host functions of the fs module.
var Bindings = map[string]func(*FileSystem, engine.Args) engine.Value{
	"submitFile": (*FileSystem).hostSubmitFile,
	"touchFile":  (*FileSystem).hostTouchFile,
	"abortRead":  (*FileSystem).hostAbortRead,
	"file":       (*FileSystem).hostFile,
}

// needThreads lists the calls that libuv never gives to io_uring.
var needThreads = strings.Fields("access exists readdir opendir copyFile mkdtemp rmdir realpath readlink chmod utimes truncate ftruncate")

// readReach takes, from an index on, a path, whether its content is read, whether it is written, whether the
// call is deep, and a second path that is written or "". It gives the accesses, and a declared slow file's time.
func (f *FileSystem) readReach(args engine.Args, at int) (accesses []access, takes time.Duration) {
	path := filepath.Clean(f.x.VM.Text(args.At(at)))
	accesses = []access{{path: path, writes: args.At(at + 2).True(), deep: args.At(at + 3).True()}}
	if target := f.x.VM.Text(args.At(at + 4)); target != "" {
		accesses = append(accesses, access{path: filepath.Clean(target), writes: true})
	}
	if slow, declared := f.x.Program.SlowFile(path); declared && args.At(at+1).True() {
		takes = slow.Takes
	}
	return accesses, takes
}

// hostSubmitFile takes a function, the API's name, the number of trips, whether
// a probe watches it, and its reach. It returns the request's ID.
func (f *FileSystem) hostSubmitFile(args engine.Args) engine.Value {
	r := &threadpool.Request{Callback: f.x.Hold(f.x.VM.Text(args.At(1)), args.At(0)), Trips: args.At(2).Int()}
	r.FitsIOURing = !slices.Contains(needThreads, r.API)
	accesses, takes := f.readReach(args, 4)
	f.refuseRaces(accesses)
	if args.At(3).True() {
		f.x.Watch(r.Callback, timeline.File)
	}
	now := f.x.Arm(r.Callback)
	if takes > 0 {
		r.Shortest, r.Longest = takes.Round(f.x.Scale.Grain), takes.Round(f.x.Scale.Grain)
		r.Due = new(now.Add(takes))
	}
	f.track(r, accesses)
	f.pool.Submit(r, now)
	return engine.Number(r.ID)
}

// hostTouchFile takes the reach of a synchronous call, which lasts as long on a slow file as any other.
func (f *FileSystem) hostTouchFile(args engine.Args) engine.Value {
	accesses, takes := f.readReach(args, 0)
	f.refuseRaces(accesses)
	f.x.Clock.Spend(takes, 0)
	if accesses[len(accesses)-1].writes {
		f.x.Clock.Charge(costs.FileWrite)
	} else {
		f.x.Clock.Charge(costs.FileRead)
	}
	f.x.Unmeasured()
	return engine.Undefined
}

// hostAbortRead takes the ID of a readFile, and the most trips that it can have left once its
// signal has aborted. It reports whether Node notices, which it does up to the start of the last read.
// See https://github.com/nodejs/node/blob/v20.20.2/lib/internal/fs/read/context.js
func (f *FileSystem) hostAbortRead(args engine.Args) engine.Value {
	const readAndClose = 2
	r := f.pool.Find(args.At(0).Int())
	if r.Longest > 0 {
		f.x.Unmodelled("an abort while a slow file is being read")
	}
	// The hidden trips were taken as early as they could be, so the real read may be further behind.
	noticed := r.Trips > readAndClose || f.x.Either(execution.Always, execution.Always, false)
	if noticed {
		r.Trips = max(min(r.Trips-1, args.At(1).Int()), readAndClose)
	}
	return engine.Boolean(noticed)
}

// hostFile is the virtual file system. It takes an operation, an absolute path,
// and for some a third argument. An absent entry gives undefined.
func (f *FileSystem) hostFile(args engine.Args) engine.Value {
	operation, path := f.x.VM.Text(args.At(0)), filepath.Clean(f.x.VM.Text(args.At(1)))
	found := f.lookUp(path)
	if found != nil && !found.folder && (operation == "read" || operation == "append") {
		f.load(path, found)
	}
	if found != nil && found.oddity != "" {
		f.x.Unmodelled("fs on " + found.oddity)
	}
	switch operation {
	case "size":
		if found != nil && found.folder {
			return engine.Number(-1)
		} else if found != nil {
			return engine.Number(int(found.size))
		}
	case "read":
		if f.contested[path] {
			f.x.Unmodelled("the content of " + filepath.Base(path) + " after two writes at once")
		}
		return f.x.VM.ArrayBuffer(found.data)
	case "modified":
		if !found.modified.IsZero() {
			return engine.Number(float64(found.modified.Unix())*1e3 + float64(found.modified.Nanosecond())/1e6)
		}
	case "permissions":
		return engine.Number(int(found.permissions))
	case "isLink":
		_, changed := f.changed[path]
		return engine.Boolean(!changed && isLink(path))
	case "real":
		return f.x.VM.String(programs.RealPath(path))
	case "list":
		return f.x.Strings(f.list(path))
	case "write", "append":
		data := f.x.VM.Bytes(args.At(2))
		if operation == "append" && found != nil {
			data = append(found.data, data...) // this writes only past the end of what the disk's own entry shows
		}
		f.store(path, fileOf(data))
	case "mkdir":
		f.store(path, &entry{folder: true, permissions: newFolderPermissions})
	case "remove":
		f.store(path, nil)
	}
	return engine.Undefined
}
