package execution

import (
	"fmt"

	"evbench/internal/cache"
	"evbench/models/internal/dialect"
	"evbench/models/internal/engine"
)

// worthCaching is the size from which the program's own file is cached. A smaller one is edited too often, and compiles at once.
const worthCaching = 16 << 10

type compileKey struct {
	file string
	goal engine.Goal
}

type compiled struct {
	code engine.Code
	err  *engine.SyntaxError
}

// Compile prepares a program's source to run as it does on V8. A file name is
// compiled once, so it must always stand for the same source.
func (r *Realm) Compile(file string, goal engine.Goal, source func() string) (engine.Code, *engine.SyntaxError) {
	key := compileKey{file, goal}
	result, done := r.compiled[key]
	if !done {
		result.code, result.err = r.CompilePart(source(), file, goal)
		r.compiled[key] = result
	}
	r.chargeFile(file, result.code)
	return result.code, result.err
}

// CompilePart is Compile for one of several sources in a file. It keeps nothing in the realm.
func (r *Realm) CompilePart(source, file string, goal engine.Goal) (engine.Code, *engine.SyntaxError) {
	r.noteSource(file, source)
	r.noteMapped(file, source)
	if file == r.Program.Path && len(source) < worthCaching {
		return r.lowerAndCompile(source, file, goal)
	}
	entry := cache.For("bytecode", file, fmt.Sprint(goal, dialect.Target(r.Has)), source)
	if code, found := entry.Read(); found {
		return code, nil
	}
	code, bad := r.lowerAndCompile(source, file, goal)
	if bad == nil {
		entry.Write(code)
	}
	return code, bad
}

func (r *Realm) lowerAndCompile(source, file string, goal engine.Goal) (engine.Code, *engine.SyntaxError) {
	// Compiling happens on one execution only, so it must not count as that one's work.
	defer r.VM.PauseMeter()()
	code, bad := r.VM.Compile(source, file, goal)
	if bad != nil {
		// V8 parses more than the engine does.
		if lowered, err := dialect.LowerUnparsed(source, r.Has); err == nil && lowered != source {
			return r.VM.Compile(lowered, file, goal)
		}
		return nil, bad
	}
	lowered, err := dialect.Lower(source, r.Has)
	switch {
	case err != nil:
		return nil, &engine.SyntaxError{File: file, Message: err.Error()}
	case lowered == source:
		return code, nil
	}
	return r.VM.Compile(lowered, file, goal)
}
