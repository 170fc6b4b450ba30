package browser

import (
	"fmt"
	"strings"

	"evbench/models/internal/engine"
	"evbench/models/internal/execution"
)

// A scriptReader compiles the scripts of a document.
type scriptReader struct {
	*document
	realm *execution.Realm
	site  *site
	// source is the page, in which the last inline script ended at offset.
	source string
	offset int
}

// read adds a node to the scripts, if it is one.
func (r *scriptReader) read(index int) *engine.SyntaxError {
	element := r.nodes[index]
	if element.Name != "script" {
		return nil
	}
	s := &script{element: index, end: index + 1}
	text := ""
	if s.end < len(r.nodes) && r.nodes[s.end].Parent == index {
		text = r.nodes[s.end].Text
		s.end++
	}
	kind, _ := element.attribute("type")
	kind = strings.ToLower(strings.TrimSpace(kind))
	s.module = kind == "module"
	_, legacy := element.attribute("nomodule")
	if kind == "importmap" {
		r.missing = "an import map"
	}
	if !s.module && (legacy || kind != "" && !strings.HasSuffix(kind, "/javascript") && !strings.HasSuffix(kind, "/ecmascript")) {
		return nil
	}
	reference, external := element.attribute("src")
	if !external && text == "" {
		return nil
	}
	_, async := element.attribute("async")
	_, deferred := element.attribute("defer")
	s.soon = async && (external || s.module)
	s.deferred = !s.soon && (s.module || deferred && external)
	r.scripts = append(r.scripts, s)
	if external {
		return r.readExternal(s, reference)
	}
	return r.readInline(s, text)
}

func (s *script) goal() engine.Goal {
	if s.module {
		return engine.Module
	}
	return engine.Script
}

// readInline pads a script, so that its lines are those of the page.
func (r *scriptReader) readInline(s *script, text string) *engine.SyntaxError {
	start := r.offset + strings.Index(r.source[r.offset:], ">"+text) + 1
	r.offset = min(start+len(text), len(r.source))
	padded := strings.Repeat("\n", strings.Count(r.source[:start], "\n")) + text
	code, bad := r.realm.CompilePart(padded, r.realm.Program.Path, s.goal())
	if s.module {
		s.name = fmt.Sprintf("inline:%d", s.element)
		r.inline[s.name] = code
	} else {
		s.code = code
	}
	return bad
}

func (r *scriptReader) readExternal(s *script, reference string) *engine.SyntaxError {
	if s.address = resolve(r.site.main, reference); s.address == nil {
		r.missing = "a script from " + reference
		return nil
	}
	found, file := r.site.get(s.address), r.site.fileName(s.address)
	if !found.found {
		return nil
	}
	code, bad := r.realm.Compile(file, s.goal(), func() string { return found.Body })
	switch {
	case bad != nil && file != r.realm.Program.Path:
		return &engine.SyntaxError{File: r.realm.Program.Path, Message: bad.Error()}
	case s.module:
		s.name = file
	default:
		s.code = code
	}
	return bad
}
