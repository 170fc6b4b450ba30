package programs

import (
	"cmp"
	"iter"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"evbench/programs/modules"
	"evbench/timeline"
)

// A Frame is one call on a stack, as an engine reports it.
type Frame struct {
	// Path is absolute.
	Path string
	// Line and Column count from 1. Only a source map needs the column, which is 0 if unknown.
	Line, Column int
}

// Locate names the place that a stack stands for: the innermost call in the user's own code, with
// the package that it called or, if there is no such call, the innermost in a package.
// The stack must hold none of the runtime's own frames.
func (p *Program) Locate(stack iter.Seq[Frame]) timeline.Place {
	var innermost timeline.Place
	var called string
	for frame := range stack {
		place := p.Place(frame)
		if called != "" && p.IsMapped(frame.Path) && p.original(frame) == frame {
			continue // a bundler's own code, such as its require, which nobody wrote
		}
		if place.Package == "" {
			place.Package = called
			return place
		}
		innermost, called = cmp.Or(innermost, place), place.Package
	}
	return innermost
}

// Place names one frame as reports do.
func (p *Program) Place(frame Frame) timeline.Place {
	frame = p.original(frame)
	if frame.Path == p.Path {
		return timeline.Place{Line: frame.Line}
	}
	return timeline.Place{File: shownPath(frame.Path), Line: frame.Line, Package: packageOf(frame.Path)}
}

// packageOf names the installed package that holds a file, if one does.
func packageOf(path string) string {
	const store = "/node_modules/"
	path = filepath.ToSlash(path)
	if at := strings.LastIndex(path, store); at >= 0 {
		return modules.PackageName(path[at+len(store):])
	}
	return ""
}

func shownPath(path string) string {
	if relative, err := filepath.Rel(workingDirectory(), path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

var workingDirectory = sync.OnceValue(func() string {
	folder, _ := os.Getwd() // without one, files keep their absolute names
	return RealPath(folder)
})

// ServedFile is the file that the page's server gives for a URL.
func (p *Program) ServedFile(address string) string {
	parsed, err := url.Parse(address)
	if err != nil || address == p.Path {
		return address
	}
	return filepath.Join(filepath.Dir(p.Path), filepath.FromSlash(parsed.Path))
}

// ErrorAt is a fault in the user's input at a place in one of the program's files.
func (p *Program) ErrorAt(place timeline.Place, message string) *Error {
	return &Error{cmp.Or(place.File, p.Name), place.Line, message}
}
