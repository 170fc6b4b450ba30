// Package browser models Chrome's event loop: HTML's, narrowed by what Blink's scheduler does.
//
// Each source of tasks is a type with a file of its own, and posts to the package scheduler, which picks
// the next task. The JavaScript in js/ is only the surface of the APIs.
package browser

import (
	"embed"
	"io/fs"
	"time"

	"evbench/models/internal/browser/document"
	"evbench/models/internal/browser/site"
	"evbench/models/internal/clock"
	"evbench/models/internal/costs"
	"evbench/models/internal/engine"
	"evbench/models/internal/execution"
	"evbench/programs"
)

//go:embed js
var library embed.FS

// A model is the browser loaded with one program.
type model struct {
	realm    *execution.Realm
	build    Build
	site     *site.Site
	document *document.Document
	// surface is what js/window.js exports.
	surface engine.Value
	page    *page
}

// New loads a program into the model. A syntax error is an *engine.SyntaxError.
func New(program *programs.Program, build Build) (execution.Loop, error) {
	scripts, err := fs.Sub(library, "js")
	if err != nil {
		return nil, err
	}
	realm, err := execution.NewRealm(execution.Setup{
		Program: program, Scale: clock.Scale{Grain: time.Microsecond}, Lag: costs.ClockJitter, Lead: costs.ClockJitter,
		Has: featuresFor(program), Library: scripts, FileOf: program.ServedFile, FirstUses: costs.ChromeFirstUses,
	})
	if err != nil {
		return nil, err
	}
	m := &model{realm: realm, build: build, site: site.New(program)}
	if err := realm.Prepare(m.boot); err != nil {
		return nil, err
	}
	return m, nil
}

func (m *model) boot() (err error) {
	m.document, err = document.Read(m.realm, m.site)
	if err != nil {
		return err
	}
	vm := m.realm.VM
	vm.OnRejection = func(promise, reason engine.Value, handled bool) { m.page.rejections.track(promise, reason, handled) }
	m.realm.Define("globalNames", func(engine.Args) engine.Value { return vm.String(reachableGlobals(m.realm.Graph)) })
	m.realm.Define("mentions", func(args engine.Args) engine.Value {
		return engine.Boolean(m.realm.Graph.MayUse(vm.Text(args.At(0))))
	})
	m.realm.Define("names", func(args engine.Args) engine.Value { return vm.String(namesOf(vm.Text(args.At(0)))) })
	m.realm.Define("callerPackage", func(engine.Args) engine.Value { return vm.String(m.realm.CallerPackage()) })
	m.realm.Define("isInside", func(args engine.Args) engine.Value {
		name := vm.Text(args.At(0))
		for frame := range vm.Stack() {
			if frame.Function == name {
				return engine.Boolean(true)
			}
		}
		return engine.Boolean(false)
	})
	m.bindPage()
	m.surface, err = m.realm.Boot("window")
	return err
}

// Realm is where the program runs.
func (m *model) Realm() *execution.Realm { return m.realm }

// Run loads the page once.
func (m *model) Run(x *execution.Execution) {
	m.page = m.newPage(x)
	x.VM.Modules, x.Queues = &m.page.modules, m.page.describeQueues
	m.page.loop()
}
