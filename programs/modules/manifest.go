package modules

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
)

// A manifest is what resolution reads of a package.json.
type manifest struct {
	name, main string
	format     Format
	// exports and imports are nil if absent.
	exports, imports *target
	damage           error
}

// A scope is a folder that has a package.json.
type scope struct {
	folder string
	*manifest
}

func (s *scope) file() string { return filepath.Join(s.folder, "package.json") }

// manifestIn gives nil for a folder with no package.json.
func (r *Resolver) manifestIn(folder string) (*scope, *Error) {
	found := &scope{folder: filepath.Clean(folder)}
	if !r.files.IsFile(found.file()) {
		return nil, nil
	}
	text := r.files.Source(found.file())
	if r.manifests[text] == nil {
		r.manifests[text] = parseManifest(text)
	}
	found.manifest = r.manifests[text]
	if found.damage != nil {
		return nil, &Error{Code: "ERR_INVALID_PACKAGE_CONFIG", Message: fmt.Sprintf("Invalid package config %s: %v", found.file(), found.damage)}
	}
	return found, nil
}

// scopeOf finds the nearest package.json, without leaving an installed package.
func (r *Resolver) scopeOf(folder string) (*scope, *Error) {
	for ; filepath.Base(folder) != "node_modules"; folder = filepath.Dir(folder) {
		if found, err := r.manifestIn(folder); found != nil || err != nil || filepath.Dir(folder) == folder {
			return found, err
		}
	}
	return nil, nil
}

func parseManifest(text string) *manifest {
	// Node ignores a field of the wrong type, so each is read as a target, which takes any.
	var fields struct {
		Name, Main, Type target
		Exports, Imports *target
	}
	err := json.Unmarshal([]byte(strings.TrimPrefix(text, "\uFEFF")), &fields)
	m := &manifest{name: fields.Name.text, main: fields.Main.text, format: Ambiguous, exports: fields.Exports, imports: fields.Imports, damage: err}
	if format := Format(fields.Type.text); format == Module || format == CommonJS {
		m.format = format
	}
	return m
}

// A target is a value under "exports" or "imports": a path, fallbacks, an object or null.
type target struct {
	// kind is the first byte of its JSON.
	kind      byte
	text      string
	fallbacks []target
	// entries are in the order of the file, which decides between conditions.
	entries []entry
}

type entry struct {
	key string
	target
}

func (t *target) UnmarshalJSON(data []byte) error {
	t.kind = data[0]
	switch t.kind {
	case '"':
		return json.Unmarshal(data, &t.text)
	case '[':
		return json.Unmarshal(data, &t.fallbacks)
	case '{':
		decoder := json.NewDecoder(bytes.NewReader(data))
		_, err := decoder.Token()
		for err == nil && decoder.More() {
			key, _ := decoder.Token() // the caller has checked the syntax
			t.entries = append(t.entries, entry{key: fmt.Sprint(key)})
			err = decoder.Decode(&t.entries[len(t.entries)-1].target)
		}
		return err
	}
	return nil
}
