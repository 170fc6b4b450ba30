// Package models predicts what a program can print. It searches the schedules
// of a modelled event loop, running the program's real source along each.
package models

import (
	"errors"
	"fmt"
	"strings"

	"evbench/models/internal/browser"
	"evbench/models/internal/engine"
	"evbench/models/internal/execution"
	"evbench/models/internal/node"
	"evbench/programs"
)

// A Model is one runtime's event loop.
type Model struct {
	// node is nil for the browser.
	node *node.Version
}

// Chrome is the browser's loop.
var Chrome = Model{}

// Node is the loop of one build of Node, given its own version and its libuv's.
func Node(version, libuv string) (Model, error) {
	build, err := node.Installed(version, libuv)
	return Model{&build}, err
}

// NewestNode is the loop of the newest Node that the model knows.
func NewestNode() Model { return Model{new(node.Newest())} }

// Parse reads "chrome", "node@MAJOR" or "node@MAJOR.MINOR.PATCH".
func Parse(name string) (Model, error) {
	if name == "chrome" {
		return Chrome, nil
	}
	if release, isNode := strings.CutPrefix(name, "node@"); isNode {
		if version, err := node.ParseVersion(release); err == nil {
			return Model{&version}, nil
		}
	}
	return Model{}, fmt.Errorf("unknown model %q: use chrome, node, or node@MAJOR with a major of 10 or more, such as node@20 or node@22.11.0", name)
}

// IsNode reports whether this is a model of Node.
func (m Model) IsNode() bool { return m.node != nil }

func (m Model) String() string {
	if m.node == nil {
		return "chrome"
	}
	return fmt.Sprintf("node@%d", m.node.Major())
}

// Release says which build a model of Node stands for, and is empty for any other.
func (m Model) Release() string {
	if m.node == nil {
		return ""
	}
	return m.node.Release()
}

// A Predictor is a model loaded with one program. It serves one goroutine at a time.
type Predictor struct {
	loop      execution.Loop
	notes     []string
	variation variation
	doubt     string
}

// Open loads a program into a model. A syntax error is a *programs.Error.
func Open(model Model, program *programs.Program) (_ *Predictor, err error) {
	defer refuseTooLarge(program, &err)
	p := &Predictor{variation: variation{}}
	if model.node == nil {
		p.loop, err = browser.New(program, browser.Build{})
	} else {
		p.loop, err = node.New(program, *model.node)
		p.notes = model.node.Caveats()
	}
	if syntax, ok := errors.AsType[*engine.SyntaxError](err); ok {
		return nil, program.SyntaxError(syntax.Line, syntax.Message)
	}
	if err != nil {
		return nil, err
	}
	return p, nil
}

// refuseTooLarge turns running out of memory while compiling into an error. It must be deferred.
func refuseTooLarge(program *programs.Program, err *error) {
	if stop := recover(); stop == engine.OutOfMemory {
		*err = &programs.Error{File: program.Name, Message: fmt.Sprintf("compiling it passed the model's memory limit of %d MB; cut it down", engine.HeapLimit>>20)}
	} else if stop != nil {
		panic(stop)
	}
}

// Close frees the engine.
func (p *Predictor) Close() { p.loop.Realm().Close() }
