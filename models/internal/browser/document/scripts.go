package document

import (
	"fmt"
	"slices"
	"strings"

	"evbench/models/internal/browser/site"
	"evbench/models/internal/engine"
	"evbench/models/internal/execution"
)

// A scriptReader compiles the scripts of a document.
type scriptReader struct {
	*Document
	realm  *execution.Realm
	server *site.Site
	// source is the page, in which the last inline script ended at offset.
	source string
	offset int
}

// read adds a node to the scripts, if it is one.
func (r *scriptReader) read(index int) *engine.SyntaxError {
	element := r.Nodes[index]
	if element.Name != "script" {
		return nil
	}
	s := &Script{Element: index, End: index + 1}
	text := r.textOf(index)
	if text != "" {
		s.End++
	}
	kind, _ := element.attribute("type")
	kind = strings.ToLower(strings.TrimSpace(kind))
	s.Module = kind == "module"
	_, legacy := element.attribute("nomodule")
	if kind == "importmap" {
		r.readImportMap(text, s.End)
	}
	if !s.Module && (legacy || kind != "" && !strings.HasSuffix(kind, "/javascript") && !strings.HasSuffix(kind, "/ecmascript")) {
		return nil
	}
	reference, external := element.attribute("src")
	if !external && text == "" {
		return nil
	}
	_, async := element.attribute("async")
	_, deferred := element.attribute("defer")
	s.Async = async && (external || s.Module)
	s.Deferred = !s.Async && (s.Module || deferred && external)
	r.Scripts = append(r.Scripts, s)
	if external {
		return r.readExternal(s, reference)
	}
	return r.readInline(s, text)
}

func (r *scriptReader) readImportMap(text string, end int) {
	r.Imports.End = end
	if slices.ContainsFunc(r.Scripts, func(s *Script) bool { return s.Module }) {
		r.Missing = "an import map after a module"
	}
	if !r.Imports.add(r.server.Main, text) {
		r.Missing = "an import map that is not valid, or that has integrity"
	}
}

func (s *Script) goal() engine.Goal {
	if s.Module {
		return engine.Module
	}
	return engine.Script
}

// readInline pads a script, so that its lines are those of the page.
func (r *scriptReader) readInline(s *Script, text string) *engine.SyntaxError {
	start := r.offset + strings.Index(r.source[r.offset:], ">"+text) + 1
	r.offset = min(start+len(text), len(r.source))
	padded := strings.Repeat("\n", strings.Count(r.source[:start], "\n")) + text
	code, bad := r.realm.CompilePart(padded, r.realm.Program.Path, s.goal())
	if s.Module {
		s.Name = fmt.Sprintf("inline:%d", s.Element)
		r.Inline[s.Name] = code
	} else {
		s.Code = code
	}
	return bad
}

func (r *scriptReader) readExternal(s *Script, reference string) *engine.SyntaxError {
	s.Address = site.Resolve(r.server.Main, reference)
	if s.Address == nil {
		r.Missing = "a script from " + reference
		return nil
	}
	found, file := r.server.Get(s.Address), r.server.FileName(s.Address)
	if !found.Found {
		return nil
	}
	code, bad := r.realm.Compile(file, s.goal(), func() string { return found.Body })
	switch {
	case bad != nil && file != r.realm.Program.Path:
		return &engine.SyntaxError{File: r.realm.Program.Path, Message: bad.Error()}
	case s.Module:
		s.Name = file
	default:
		s.Code = code
	}
	return bad
}
