// Package browser models Chrome's event loop: HTML's, narrowed by what Blink's scheduler does.
package browser

import (
	"embed"
	"io/fs"
	"slices"
	"time"

	"evbench/internal/timeline"
	"evbench/models/clock"
	"evbench/models/engine"
	"evbench/models/execution"
	"evbench/programs"
)

//go:embed js
var library embed.FS

type model struct {
	realm  *execution.Realm
	code   engine.Code
	x      *execution.Execution
	timers []*execution.Callback
	ids    []*execution.Callback
}

// New loads a program into the model.
func New(program *programs.Program) (execution.Loop, error) {
	js, _ := fs.Sub(library, "js")
	realm, err := execution.NewRealm(execution.Setup{Program: program, Scale: clock.Scale{Grain: time.Microsecond}, Has: func(string) bool { return true }, Library: js})
	if err != nil {
		return nil, err
	}
	m := &model{realm: realm}
	realm.Define("startTimer", func(args engine.Args) engine.Value {
		timer := m.x.Hold("setTimeout", args.At(0))
		timer.Asked = time.Duration(args.At(1).Int()) * time.Millisecond
		m.x.Watch(timer, timeline.Timer)
		timer.Due = new(m.x.Arm(timer).Add(timer.Asked))
		m.timers, m.ids = append(m.timers, timer), append(m.ids, timer)
		return engine.Number(len(m.ids))
	})
	if _, err := realm.Boot("window"); err != nil {
		return nil, err
	}
	code, bad := realm.Compile(program.Path, engine.Script, func() string { return program.Source })
	if bad != nil {
		realm.Close()
		return nil, bad
	}
	m.code = code
	return m, nil
}

func (m *model) Realm() *execution.Realm { return m.realm }

func (m *model) Run(x *execution.Execution) {
	m.x, m.timers, m.ids = x, nil, nil
	x.Mark(timeline.Enter, timeline.Callback{Kind: timeline.Script})
	m.finish(x.Task("script", &execution.Callback{API: "script"}, func() *engine.Thrown {
		_, thrown := x.VM.Run(m.code)
		return thrown
	}))
	for len(m.timers) > 0 {
		slices.SortStableFunc(m.timers, func(a, b *execution.Callback) int { return int(x.Clock.Time(*a.Due) - x.Clock.Time(*b.Due)) })
		next := m.timers[0]
		m.timers = m.timers[1:]
		x.Clock.Wait(*next.Due)
		m.finish(x.Call("timers", next))
	}
}

func (m *model) finish(thrown *engine.Thrown) {
	for ; thrown != nil || m.x.VM.HasJobs(); thrown = m.x.Microtask("microtasks") {
		if thrown != nil {
			m.x.SetExit(1)
		}
		if !m.x.VM.HasJobs() {
			return
		}
	}
}
