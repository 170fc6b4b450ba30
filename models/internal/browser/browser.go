// Package browser models Chrome's event loop: HTML's, narrowed by what Blink's scheduler does.
//
// Every queue and decision is here. The JavaScript in js/ is only the surface of the APIs.
package browser

import (
	"embed"
	"io/fs"
	"strings"
	"time"

	"evbench/models/internal/clock"
	"evbench/models/internal/engine"
	"evbench/models/internal/execution"
	"evbench/programs"
)

// jitter covers the noise that Chrome adds to performance.now.
const jitter = 150 * time.Microsecond

//go:embed js
var library embed.FS

// A model is the browser loaded with one program.
type model struct {
	realm    *execution.Realm
	site     *site
	document *document
	// surface is what js/window.js exports.
	surface engine.Value
	page    *page
}

// New loads a program into the model. A syntax error is an *engine.SyntaxError.
func New(program *programs.Program) (execution.Loop, error) {
	scripts, err := fs.Sub(library, "js")
	if err != nil {
		return nil, err
	}
	realm, err := execution.NewRealm(execution.Setup{
		Program: program, Scale: clock.Scale{Grain: time.Microsecond}, Lag: jitter, Lead: jitter,
		Has: featuresFor(program), Library: scripts, FileOf: program.ServedFile,
	})
	if err != nil {
		return nil, err
	}
	m := &model{realm: realm, site: newSite(program)}
	if err := realm.Prepare(m.boot); err != nil {
		return nil, err
	}
	return m, nil
}

func (m *model) boot() (err error) {
	if m.document, err = readDocument(m.realm, m.site); err != nil {
		return err
	}
	vm := m.realm.VM
	vm.OnRejection = func(promise, reason engine.Value, handled bool) { m.page.noteRejection(promise, reason, handled) }
	m.realm.Define("globalNames", func(engine.Args) engine.Value { return vm.String(reachableGlobals(m.realm.Program)) })
	m.realm.Define("mentions", func(args engine.Args) engine.Value {
		return engine.Boolean(m.realm.Program.Page || strings.Contains(m.realm.Program.Source, vm.Text(args.At(0))))
	})
	m.realm.Define("names", func(args engine.Args) engine.Value { return vm.String(namesOf(vm.Text(args.At(0)))) })
	execution.Bind(m.realm, func() *page { return m.page }, map[string]func(*page, engine.Args) engine.Value{
		"post":          (*page).hostPost,
		"cancel":        (*page).hostCancel,
		"origin":        (*page).hostOrigin,
		"uncaught":      (*page).hostUncaught,
		"startTimer":    (*page).hostStartTimer,
		"stopTimer":     (*page).hostStopTimer,
		"requestFrame":  (*page).hostRequestFrame,
		"cancelFrame":   (*page).hostCancelFrame,
		"invalidate":    (*page).hostInvalidate,
		"requestIdle":   (*page).hostRequestIdle,
		"cancelIdle":    (*page).hostCancelIdle,
		"timeRemaining": (*page).hostTimeRemaining,
		"newGroup":      (*page).hostNewGroup,
		"setPriority":   (*page).hostSetPriority,
		"postTask":      (*page).hostPostTask,
		"context":       (*page).hostContext,
		"enterContext":  (*page).hostEnterContext,
		"currentSignal": (*page).hostCurrentSignal,
		"resume":        (*page).hostResume,
		"newPort":       (*page).hostNewPort,
		"startPort":     (*page).hostStartPort,
		"notifyPort":    (*page).hostNotifyPort,
		"respond":       (*page).hostRespond,
		"request":       (*page).hostRequest,
		"receive":       (*page).hostReceive,
		"block":         (*page).hostBlock,
		"parsedNodes":   (*page).hostParsedNodes,
		"parseFragment": (*page).hostParseFragment,
		"readyState":    (*page).hostReadyState,
		"importModule":  (*page).hostImportModule,
		"runModule":     (*page).hostRunModule,
		"namespace":     (*page).hostNamespace,
	})
	m.surface, err = m.realm.Boot("window")
	return err
}

// Realm is where the program runs.
func (m *model) Realm() *execution.Realm { return m.realm }

// Run loads the page once.
func (m *model) Run(x *execution.Execution) {
	m.page = &page{model: m, x: x, vm: x.VM}
	x.VM.Modules, x.Queues = m.page, m.page.describeQueues
	m.page.loop()
}
