package programs

import (
	"cmp"
	"iter"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"evbench/timeline"
)

// A Frame is one call on a stack, as an engine reports it.
type Frame struct {
	// Path is absolute.
	Path string
	Line int
}

// Locate names the place that a stack stands for: the innermost call in the user's own
// code or, if it has none, in a package. The stack must hold none of the runtime's own frames.
func (p *Program) Locate(stack iter.Seq[Frame]) timeline.Place {
	var place timeline.Place
	for frame := range stack {
		if frame.Path == p.Path || !strings.Contains(filepath.ToSlash(frame.Path), "/node_modules/") {
			return p.Place(frame)
		}
		if !place.Known() {
			place = p.Place(frame)
		}
	}
	return place
}

// Place names one frame as reports do.
func (p *Program) Place(frame Frame) timeline.Place {
	if frame.Path == p.Path {
		return timeline.Place{Line: frame.Line}
	}
	name, err := filepath.Rel(workingDirectory(), frame.Path)
	if err != nil {
		name = frame.Path
	}
	return timeline.Place{File: filepath.ToSlash(name), Line: frame.Line}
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
