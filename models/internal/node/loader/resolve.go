package loader

import (
	"fmt"
	"path/filepath"

	"evbench/models/internal/engine"
	"evbench/programs"
	"evbench/programs/modules"
	"evbench/timeline"
)

// resolve gives the file that a specifier means in the file parent, or throws as Node does.
func (l *Loader) resolve(method, specifier, parent string) engine.Value {
	path, failure := l.resolver.Resolve(modules.Method(method), specifier, parent)
	if failure == nil {
		return l.x.VM.String(path)
	}
	thrown := l.errorFor(failure, parent)
	if failure.Uninstalled != "" {
		l.uninstalled[l.x.VM.Keep(thrown)] = l.x.Program.ErrorAt(l.placeOfLoad(specifier, parent),
			fmt.Sprintf("the package %s is not installed; run npm install", failure.Uninstalled))
	}
	return l.x.VM.Throw(thrown)
}

func (l *Loader) errorFor(failure *modules.Error, parent string) engine.Value {
	vm := l.x.VM
	_, thrown := l.x.CallLibrary("internal/modules", "throwResolutionError", vm.String(failure.Code), vm.String(failure.Message), vm.String(parent))
	return thrown.Value
}

func (l *Loader) placeOfLoad(specifier, parent string) timeline.Place {
	if place := l.x.Place(); place.Known() {
		return place
	}
	for _, load := range modules.Loads(l.source(parent)) {
		if load.Specifier == specifier {
			return l.x.Program.Place(programs.Frame{Path: parent, Line: load.Line})
		}
	}
	return timeline.Place{}
}

// checkInstalled hears of an error that ends the process. A missing package is a fault in the
// set-up only then, since programs also try for optional ones and catch the error.
func (l *Loader) checkInstalled(fatal engine.Value) {
	if advice := l.uninstalled[fatal]; advice != nil {
		l.x.Fail(advice)
	}
}

// formatOf never gives modules.Ambiguous.
func (l *Loader) formatOf(path string) engine.Value {
	format, failure := l.resolver.Format(path)
	switch {
	case failure != nil:
		return l.x.VM.Throw(l.errorFor(failure, path))
	case format == modules.Addon:
		l.x.Unmodelled("the native add-on " + filepath.Base(path))
	case format == modules.Ambiguous && !programs.IsTypeScript(path) && !l.x.Has("detectsModules"):
		format = modules.CommonJS
	case format == modules.Ambiguous:
		format = modules.Detect(func(reading modules.Format) int {
			_, bad := l.compile(path, reading == modules.Module)
			return bad.LineOrZero()
		})
	}
	return l.x.VM.String(string(format))
}

func (l *Loader) namedExports(path string) []string { return l.resolver.NamedExports(path) }
