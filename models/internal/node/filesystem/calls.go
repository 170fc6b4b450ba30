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
	"evbench/models/internal/search"
	"evbench/programs"
	"evbench/timeline"
)

// Bindings are the host functions of the fs module.
var Bindings = map[string]execution.Binding[*FileSystem]{
	"submitFile": execution.Func5((*FileSystem).hostSubmitFile),
	"touchFile":  execution.Proc1((*FileSystem).hostTouchFile),
	"abortRead":  execution.Func2((*FileSystem).hostAbortRead),
	"file":       execution.Func3((*FileSystem).hostFile),
}

// needThreads lists the calls that libuv never gives to io_uring.
var needThreads = strings.Fields("access exists readdir opendir copyFile mkdtemp rmdir realpath readlink chmod utimes truncate ftruncate")

// readReach takes what reachOf in file_system.js gives. It returns the accesses, and a declared slow file's time.
func (f *FileSystem) readReach(reach engine.Value) (accesses []access, takes time.Duration) {
	field := func(name string) engine.Value { return f.x.VM.Get(reach, name) }
	path := filepath.Clean(f.x.VM.Text(field("path")))
	accesses = []access{{path: path, writes: field("writes").True(), deep: field("deep").True()}}
	if target := f.x.VM.Text(field("target")); target != "" {
		accesses = append(accesses, access{path: filepath.Clean(target), writes: true})
	}
	if slow, declared := f.x.Program.SlowFile(path); declared && field("reads").True() {
		takes = slow.Takes
	}
	return accesses, takes
}

// hostSubmitFile starts an asynchronous call, which a probe may watch, and returns the request's ID.
func (f *FileSystem) hostSubmitFile(function engine.Value, api string, trips int, watched bool, reach engine.Value) int {
	accesses, takes := f.readReach(reach)
	if f.x.Rehearsal != nil {
		f.rehearse(function, accesses, takes)
		return 0
	}
	r := &threadpool.Request{Callback: f.x.Hold(api, function), Trips: trips}
	r.FitsIOURing = !slices.Contains(needThreads, r.API)
	f.refuseRaces(accesses)
	if watched {
		f.x.Watch(r.Callback, timeline.File)
	}
	now := f.x.Arm(r.Callback)
	if takes > 0 {
		r.Shortest, r.Longest = takes.Round(f.x.Scale.Grain), takes.Round(f.x.Scale.Grain)
		r.Due = new(now.Add(takes))
	}
	f.track(r, accesses)
	f.pool.Submit(r, now)
	return r.ID
}

// hostTouchFile takes the reach of a synchronous call, which lasts as long on a slow file as any other.
func (f *FileSystem) hostTouchFile(reach engine.Value) {
	accesses, takes := f.readReach(reach)
	f.refuseRaces(accesses)
	f.x.Clock.Spend(takes, 0)
	if accesses[len(accesses)-1].writes {
		f.x.Clock.Charge(costs.FileWrite)
	} else {
		f.x.Clock.Charge(costs.FileRead)
	}
	f.x.Unmeasured()
}

// hostAbortRead takes the ID of a readFile, and the most trips that it can have left once its
// signal has aborted. It reports whether Node notices, which it does up to the start of the last read.
// See https://github.com/nodejs/node/blob/v20.20.2/lib/internal/fs/read/context.js
func (f *FileSystem) hostAbortRead(id, tripsLeft int) bool {
	const readAndClose = 2
	r := f.pool.Find(id)
	if r.Longest > 0 {
		f.x.Unmodelled("an abort while a slow file is being read")
	}
	// The hidden trips were taken as early as they could be, so the real read may be further behind.
	noticed := r.Trips > readAndClose || f.x.Either(search.Always, search.Always, false)
	if noticed {
		r.Trips = max(min(r.Trips-1, tripsLeft), readAndClose)
	}
	return noticed
}

// hostFile is the virtual file system. It takes an operation, an absolute path,
// and for some a third argument. An absent entry gives undefined.
func (f *FileSystem) hostFile(operation, name string, content engine.Value) engine.Value {
	path := filepath.Clean(name)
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
		data := f.x.VM.Bytes(content)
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
