// Package loader finds and compiles the files of a program, and hands the engine the ES modules that it imports.
package loader

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"evbench/models/internal/engine"
	"evbench/models/internal/execution"
	"evbench/programs"
	"evbench/programs/modules"
)

// A Process is what the loader needs from the rest of the model.
type Process interface {
	// Files are as the program would find them now.
	modules.Files
	// MarkHandled keeps a rejection with this reason from being reported as unhandled.
	MarkHandled(reason engine.Value)
}

// A Loader serves one execution.
type Loader struct {
	x        *execution.Execution
	process  Process
	resolver *modules.Resolver
	// linked holds the ES modules that the engine has asked for, in that order.
	linked []string
	// uninstalled holds advice for each error that was thrown for a package that is not installed.
	uninstalled map[engine.Value]error
}

// New makes the loader of an execution. The resolver outlasts it, and must look at the same files.
func New(x *execution.Execution, process Process, resolver *modules.Resolver) *Loader {
	return &Loader{x: x, process: process, resolver: resolver, uninstalled: map[engine.Value]error{}}
}

// Bindings are the host functions of internal/modules.js and internal/esm.js.
var Bindings = map[string]execution.Binding[*Loader]{
	"resolve":         execution.Func3((*Loader).resolve),
	"formatOf":        execution.Func1((*Loader).formatOf),
	"namedExports":    execution.Func1((*Loader).namedExports),
	"lookupFolders":   execution.Func1(func(_ *Loader, folder string) []string { return modules.LookupFolders(folder) }),
	"checkInstalled":  execution.Proc1((*Loader).checkInstalled),
	"source":          execution.Func1((*Loader).source),
	"compile":         execution.Func1((*Loader).compileCommonJS),
	"linkModule":      execution.Func1((*Loader).link),
	"evaluateModule":  execution.Func1((*Loader).evaluate),
	"moduleNamespace": execution.Func1((*Loader).namespace),
	"unmodelledWord":  execution.Proc2((*Loader).unmodelledWord),
}

// CompileMain finds a syntax error in the main file before any execution.
func CompileMain(realm *execution.Realm) *engine.SyntaxError {
	_, bad := compile(realm, realm.Program.Path, realm.Program.Module, func() string { return realm.Program.Source })
	return bad
}

// compile prepares a file of the program: a module, or CommonJS as a function expression.
func compile(realm *execution.Realm, path string, module bool, source func() string) (engine.Code, *engine.SyntaxError) {
	if module {
		return realm.Compile(path, engine.Module, source)
	}
	return realm.Compile(path, engine.Script, func() string { return programs.AsCommonJS(source()) })
}

func (l *Loader) compile(path string, module bool) (engine.Code, *engine.SyntaxError) {
	return compile(l.x.Realm, path, module, func() string { return l.source(path) })
}

func (l *Loader) source(path string) string {
	if path == l.x.Program.Path {
		return l.x.Program.Source
	}
	text := strings.TrimPrefix(l.process.Source(path), "\uFEFF")
	if !programs.IsTypeScript(path) {
		return text
	}
	code, bad := programs.StripTypes(path, text)
	if bad != nil {
		l.x.Fail(bad)
	}
	// A driver can strip types only in the files that it knows of beforehand.
	if !l.x.Program.Reaches(path) {
		l.x.Unmodelled("TypeScript in node_modules, or in a file whose name is computed")
	}
	return code
}

func (l *Loader) syntaxError(bad *engine.SyntaxError) *engine.Thrown {
	_, thrown := l.x.CallLibrary("internal/modules", "throwSyntaxError", l.x.VM.String(bad.Message))
	return thrown
}

// compileCommonJS returns the function that Node would wrap a file in.
func (l *Loader) compileCommonJS(path string) engine.Value {
	code, bad := l.compile(filepath.Clean(path), false)
	if bad != nil {
		return l.x.VM.Throw(l.syntaxError(bad).Value)
	}
	return l.returnOrThrow(l.x.VM.Run(code))
}

func (l *Loader) returnOrThrow(value engine.Value, thrown *engine.Thrown) engine.Value {
	if thrown != nil {
		return l.x.VM.Throw(thrown.Value)
	}
	return value
}

// unmodelledWord stops at an API that the model lacks. While modules are being linked no code
// runs, so the place is then where the word stands in the latest of them that has it.
func (l *Loader) unmodelledWord(api, word string) {
	place := l.x.Place()
	pattern := regexp.MustCompile(`['"{(,\s]` + regexp.QuoteMeta(word) + `(['",(]|\s*}|\s+as\b)`)
	for _, path := range slices.Backward(l.linked) {
		source := l.source(path)
		if found := pattern.FindStringIndex(source); found != nil && !place.Known() {
			place = l.x.Program.Place(programs.Frame{Path: path, Line: 1 + strings.Count(source[:found[0]+1], "\n")})
		}
	}
	l.x.UnmodelledAt(api, place)
}
