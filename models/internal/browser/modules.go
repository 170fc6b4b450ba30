package browser

import (
	"strings"

	"evbench/models/internal/engine"
)

// unfetched is thrown for a module that the server does not have.
var unfetched = engine.Boolean(false)

// Resolve implements engine.Loader.
func (p *page) Resolve(referrer, specifier string) (string, *engine.Thrown) {
	relative := strings.HasPrefix(specifier, "/") || strings.HasPrefix(specifier, "./") || strings.HasPrefix(specifier, "../")
	if !relative && !strings.Contains(specifier, ":") {
		return "", &engine.Thrown{Value: p.ask("bareSpecifier", p.vm.String(specifier))}
	}
	return p.site.fileName(p.locate(p.site.addressOf(referrer), specifier)), nil
}

// Load implements engine.Loader.
func (p *page) Load(name string) (engine.Code, func(engine.Value), *engine.Thrown) {
	fillMeta := func(meta engine.Value) { p.ask("fillMeta", meta) }
	if code, ok := p.document.inline[name]; ok {
		return code, fillMeta, nil
	}
	found := p.site.get(p.site.addressOf(name))
	if !found.found {
		return nil, nil, &engine.Thrown{Value: unfetched}
	}
	code, bad := p.x.Compile(name, engine.Module, func() string { return found.Body })
	if bad != nil {
		p.x.Unmodelled("a module that does not parse (" + bad.Error() + ")")
	}
	return code, fillMeta, nil
}

// runModuleScript reports whether the module and its imports could be fetched.
func (p *page) runModuleScript(name string) (bool, *engine.Thrown) {
	record, thrown := p.vm.Import(name)
	if thrown != nil && thrown.Value == unfetched {
		return false, nil
	}
	if thrown == nil {
		var done engine.Value
		if done, thrown = p.evaluate(record); thrown == nil {
			p.ask("reportRejection", done)
		}
	}
	return true, thrown
}

// evaluate hides the promises that the engine rejects inside itself when a module throws.
func (p *page) evaluate(record engine.Record) (engine.Value, *engine.Thrown) {
	before := len(p.rejections.fresh)
	done, thrown := p.vm.Evaluate(record)
	if state, reason := p.vm.Promise(done); state == engine.Rejected {
		for _, r := range p.rejections.fresh[before:] {
			r.handled = r.handled || r.reason == reason
		}
	}
	return done, thrown
}

// hostImportModule takes a referrer, a specifier, and a function from the module's name to the steps that run it.
func (p *page) hostImportModule(args engine.Args) engine.Value {
	name, thrown := p.Resolve(p.vm.Text(args.At(0)), p.vm.Text(args.At(1)))
	steps := engine.Undefined
	if thrown == nil {
		steps, thrown = p.vm.Call(args.At(2), p.vm.String(name))
	}
	if thrown != nil {
		return p.vm.Throw(thrown.Value)
	}
	t := p.stepsTask("network", "import", steps)
	if earlier, known := p.imports[name]; known && earlier.left {
		p.post(t)
	} else if known {
		p.expect(t, earlier.at, earlier.latest)
		t.after, t.order = earlier, 0
	} else {
		p.request(t, p.site.addressOf(name), false)
	}
	if p.imports == nil {
		p.imports = map[string]*task{}
	}
	p.imports[name] = t
	return engine.Undefined
}

// hostRunModule takes a name, and returns the module's promise.
func (p *page) hostRunModule(args engine.Args) engine.Value {
	record, thrown := p.vm.Import(p.vm.Text(args.At(0)))
	done := engine.Undefined
	if thrown == nil {
		done, thrown = p.evaluate(record)
	}
	if thrown != nil {
		return p.vm.Throw(thrown.Value)
	}
	return done
}

// hostNamespace takes the name of a module that has run.
func (p *page) hostNamespace(args engine.Args) engine.Value {
	record, thrown := p.vm.Import(p.vm.Text(args.At(0)))
	if thrown != nil {
		return p.vm.Throw(thrown.Value)
	}
	return p.vm.Namespace(record)
}
