// Package programs loads a JavaScript program with the directives in its comments.
package programs

import (
	"fmt"
	"sync"
	"time"

	"evbench/runtimes"
)

// A Program is one input, ready for a model or a driver.
type Program struct {
	// Name is what reports call the program: the path as the user typed it.
	Name string
	// Path is absolute. It names no real file while InMemory is set.
	Path string
	// Source is what runs: JavaScript or HTML, in UTF-8 with no byte order mark.
	Source string
	// TypeScript is the text that Source was made from, if it was. Both have the same lines.
	TypeScript string
	// InMemory marks stdin, examples, Markdown blocks and generated programs.
	InMemory bool
	// Module marks an ES module, Page an HTML document.
	Module, Page bool
	// Ambiguous marks a file whose name and package.json leave Module to its syntax.
	Ambiguous bool
	// Flags come before the file name on Node's command line, and Args after it.
	Flags, Args []string

	// Runtimes holds the kinds that a runtimes directive names.
	Runtimes  []runtimes.Kind
	SlowFiles []SlowFile
	URLs      []URL
	Clicks    []Click
	Claims    []Claim
	Exits     Exits
	// Output is what a Markdown file says this block prints; nil elsewhere.
	Output *Output
	// audience is the family that its article is about. It decides where the code itself does not.
	audience runtimes.Kind

	learned *learned
}

// learned is what has been read from a program's other files. Its copies share it.
type learned struct {
	// sourceMaps is keyed by path, and mappedTexts, the sources that those hold, by the File of a place.
	sourceMaps, mappedTexts sync.Map
	graphOnce               sync.Once
	graph                   Graph
}

// memory is fresh each time for a Program that was not loaded.
func (p *Program) memory() *learned {
	if p.learned == nil {
		return &learned{}
	}
	return p.learned
}

// A URL is a path that the page's server answers after a declared time.
type URL struct {
	Path  string
	Takes time.Duration
	Body  string
}

// A Click is real user input, timed from the start of the program's first script.
type Click struct {
	Selector string
	At       time.Duration
	Line     int
}

// A Claim says that the lines with First always come before those with Second.
type Claim struct {
	First, Second string
	Line          int
}

// Exits holds the codes that a program may end with. With none, that is 0 alone.
type Exits struct {
	Codes []int
	Line  int
}

// An Error is a fault in the user's input. Line is 0 when no one line is at fault.
type Error struct {
	File    string
	Line    int
	Message string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("%s: %s", e.File, e.Message)
	}
	return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Message)
}
