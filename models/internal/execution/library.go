package execution

import (
	"embed"
	"io/fs"
	"strings"

	"evbench/internal/jsformat"
	"evbench/models/internal/dialect"
	"evbench/models/internal/engine"
	"evbench/models/internal/web"
)

// libraryPrefix starts the file name of the model's own JavaScript.
const libraryPrefix = "evbench:"

//go:embed js/*.js
var common embed.FS

// expressions are the shared pieces of JavaScript that are not modules.
var expressions = map[string]string{"builtins": dialect.Builtins, "runtime": dialect.Runtime, "formatter": jsformat.Source, "cloner": web.Clone}

// librarySource is an expression: for a module, a function of require, module, exports and host.
func (r *Realm) librarySource(name string) string {
	if source, found := expressions[name]; found {
		return source
	}
	body, err := fs.ReadFile(r.Library, name+".js")
	if err != nil {
		body, err = common.ReadFile("js/" + strings.TrimPrefix(name, "internal/") + ".js")
	}
	switch {
	case err != nil:
		return "undefined"
	case name == "base":
		return string(body)
	}
	return "(function (require, module, exports, host) { 'use strict'; " + string(body) + "\n})"
}

func (r *Realm) loadLibrary(args engine.Args) engine.Value {
	name := r.VM.Text(args.At(0))
	if expressions[name] == "" {
		r.preloading.noteLoaded(name)
		if x := r.current; x != nil && x.Rehearsal != nil {
			x.Rehearsal.loaded = append(x.Rehearsal.loaded, name)
		}
	}
	value, thrown := r.VM.Run(r.libraryCode(name))
	if thrown != nil {
		return r.VM.Throw(thrown.Value)
	}
	return value
}

// isProgramFrame is false for the model's own JavaScript, and for code that eval made, which is named "<input>".
func isProgramFrame(frame engine.Frame) bool {
	return frame.File != "" && frame.File[0] != '<' && !strings.HasPrefix(frame.File, libraryPrefix)
}

// callerFile names the innermost file of the program that is running.
func (r *Realm) callerFile(engine.Args) engine.Value {
	for frame := range r.VM.Stack() {
		if isProgramFrame(frame) {
			return r.VM.String(frame.File)
		}
	}
	return r.VM.String(r.Program.Path)
}

func (r *Realm) libraryCode(name string) engine.Code {
	code, bad := r.Compile(libraryPrefix+name, engine.Script, func() string { return r.librarySource(name) })
	if bad != nil {
		panic("the model's own JavaScript does not compile: " + bad.Error())
	}
	return code
}
