package browser

import (
	"evbench/models/internal/browser/document"
	"evbench/models/internal/browser/scheduler"
	"evbench/models/internal/engine"
)

// modules loads a page's ES modules.
// https://html.spec.whatwg.org/multipage/webappapis.html#hostloadimportedmodule
type modules struct {
	*agent
	network *network
	parser  *parser
	// inline holds the page's own by name, and imports the latest task of import() for each name.
	inline  map[string]engine.Code
	imports map[string]*scheduler.Task
}

// unfetched is thrown for a module that the server does not have.
var unfetched = engine.Boolean(false)

// Resolve implements engine.Loader.
func (m *modules) Resolve(referrer, specifier string) (string, *engine.Thrown) {
	if m.parser.parsed < m.parser.document.Imports.End {
		m.x.Unmodelled("an import ahead of an import map")
	}
	base := m.network.site.AddressOf(referrer)
	reference := m.parser.document.Imports.Resolve(base, specifier)
	if !document.IsAddress(reference) {
		return "", &engine.Thrown{Value: m.ask("bareSpecifier", m.vm.String(specifier))}
	}
	return m.network.site.FileName(m.network.locate(base, reference)), nil
}

// Load implements engine.Loader.
func (m *modules) Load(name string) (engine.Code, func(engine.Value), *engine.Thrown) {
	fillMeta := func(meta engine.Value) { m.ask("fillMeta", meta) }
	if code, ok := m.inline[name]; ok {
		return code, fillMeta, nil
	}
	found := m.network.site.Get(m.network.site.AddressOf(name))
	if !found.Found {
		return nil, nil, &engine.Thrown{Value: unfetched}
	}
	code, bad := m.x.Compile(name, engine.Module, func() string { return found.Body })
	if bad != nil {
		m.x.Unmodelled("a module that does not parse (" + bad.Error() + ")")
	}
	return code, fillMeta, nil
}

// runScript reports whether the module and its imports could be fetched.
func (m *modules) runScript(name string) (bool, *engine.Thrown) {
	record, thrown := m.vm.Import(name)
	if thrown != nil && thrown.Value == unfetched {
		return false, nil
	}
	if thrown == nil {
		var done engine.Value
		done, thrown = m.evaluate(record)
		if thrown == nil {
			m.ask("reportRejection", done)
		}
	}
	return true, thrown
}

// evaluate hides the promises that the engine rejects inside itself when a module throws.
func (m *modules) evaluate(record engine.Record) (engine.Value, *engine.Thrown) {
	before := len(m.rejections.fresh)
	done, thrown := m.vm.Evaluate(record)
	if state, reason := m.vm.Promise(done); state == engine.Rejected {
		for _, r := range m.rejections.fresh[before:] {
			r.handled = r.handled || r.reason == reason
		}
	}
	return done, thrown
}

// hostImport takes a referrer, a specifier, and a function from the module's name to the steps that run it.
func (m *modules) hostImport(referrer, specifier string, stepsFor engine.Value) engine.Value {
	name, thrown := m.Resolve(referrer, specifier)
	steps := engine.Undefined
	if thrown == nil {
		steps, thrown = m.vm.Call(stepsFor, m.vm.String(name))
	}
	if thrown != nil {
		return m.vm.Throw(thrown.Value)
	}
	t := m.stepsTask("network", "import", steps)
	if earlier, known := m.imports[name]; known && earlier.Done() {
		m.tasks.Post(t)
	} else if known {
		m.tasks.Expect(t, earlier.At, earlier.Latest)
		t.After = earlier
		t.Backdate()
	} else {
		m.network.request(t, m.network.site.AddressOf(name), false)
	}
	if m.imports == nil {
		m.imports = map[string]*scheduler.Task{}
	}
	m.imports[name] = t
	return engine.Undefined
}

// hostRun takes a name, and returns the module's promise.
func (m *modules) hostRun(name string) engine.Value {
	record, thrown := m.vm.Import(name)
	done := engine.Undefined
	if thrown == nil {
		done, thrown = m.evaluate(record)
	}
	if thrown != nil {
		return m.vm.Throw(thrown.Value)
	}
	return done
}

// hostNamespace takes the name of a module that has run.
func (m *modules) hostNamespace(name string) engine.Value {
	record, thrown := m.vm.Import(name)
	if thrown != nil {
		return m.vm.Throw(thrown.Value)
	}
	return m.vm.Namespace(record)
}
