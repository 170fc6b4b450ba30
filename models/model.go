// Package models predicts what a program can print. It searches the schedules
// of a modelled event loop, running the program's real source along each.
package models

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"runtime"
	"strconv"
	"strings"

	"evbench/models/internal/browser"
	"evbench/models/internal/engine"
	"evbench/models/internal/execution"
	"evbench/models/internal/node"
	"evbench/programs"
	"evbench/runtimes"
)

// A Model is the event loop of one build of a runtime.
type Model interface {
	// String is the name that Parse takes.
	String() string
	// Family is runtimes.Node or runtimes.Chrome.
	Family() runtimes.Kind
	// Major is that of the runtime's version.
	Major() int
	// Release says which build a model of Node stands for, and is empty for any other.
	Release() string

	// open also gives the caveats that go with any prediction.
	open(program *programs.Program) (execution.Loop, []string, error)
}

type nodeModel struct{ version node.Version }

func (m nodeModel) String() string      { return fmt.Sprintf("node@%d", m.Major()) }
func (nodeModel) Family() runtimes.Kind { return runtimes.Node }
func (m nodeModel) Major() int          { return m.version.Major() }
func (m nodeModel) Release() string     { return m.version.Release() }

func (m nodeModel) open(program *programs.Program) (execution.Loop, []string, error) {
	loop, err := node.New(program, m.version)
	return loop, m.version.Caveats(), err
}

// Node is the loop of one build of Node, given its own version and its libuv's.
func Node(version, libuv string) (Model, error) {
	build, err := node.Installed(version, libuv)
	return nodeModel{build}, err
}

// NewestNode is the loop of the newest Node that the model knows.
func NewestNode() Model { return nodeModel{node.Newest()} }

type chromeModel struct{ build browser.Build }

func (chromeModel) String() string        { return string(runtimes.Chrome) }
func (chromeModel) Family() runtimes.Kind { return runtimes.Chrome }
func (m chromeModel) Major() int          { return cmp.Or(m.build.Major, math.MaxInt) }
func (chromeModel) Release() string       { return "" }

func (m chromeModel) open(program *programs.Program) (execution.Loop, []string, error) {
	loop, err := browser.New(program, m.build)
	return loop, nil, err
}

// Chrome is the loop of the newest Chrome, on this operating system.
var Chrome Model = chromeModel{browser.Build{OS: runtime.GOOS}}

// ChromeAt is the loop of one version of Chrome, on this operating system.
func ChromeAt(version string) (Model, error) {
	first, _, _ := strings.Cut(version, ".")
	major, err := strconv.Atoi(first)
	return chromeModel{browser.Build{Major: major, OS: runtime.GOOS}}, err
}

// Parse reads "chrome", "node@MAJOR" or "node@MAJOR.MINOR.PATCH".
func Parse(name string) (Model, error) {
	if name == Chrome.String() {
		return Chrome, nil
	}
	if release, isNode := strings.CutPrefix(name, "node@"); isNode {
		if version, err := node.ParseVersion(release); err == nil {
			return nodeModel{version}, nil
		}
	}
	return nil, fmt.Errorf("unknown model %q: use chrome, node, or node@MAJOR with a major of 10 or more, such as node@20 or node@22.11.0", name)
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
	p.loop, p.notes, err = model.open(program)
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
