package modules

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// throughExports is PACKAGE_EXPORTS_RESOLVE of Node's specification.
func (q request) throughExports(from *scope, subpath string) (string, *Error) {
	subpaths := from.exports.entries
	if len(subpaths) == 0 || !strings.HasPrefix(subpaths[0].key, ".") {
		subpaths = []entry{{".", *from.exports}}
	}
	if path, err := q.mapped(from, subpaths, subpath); path != "" || err != nil {
		return path, err
	}
	message := fmt.Sprintf(`Package subpath '%s' is not defined by "exports" in %s`, subpath, from.file())
	if subpath == "." {
		message = `No "exports" main defined in ` + from.file()
	}
	if q.method == Import {
		message += " imported from " + q.parent
	}
	return "", &Error{Code: "ERR_PACKAGE_PATH_NOT_EXPORTED", Message: message}
}

// throughImports is PACKAGE_IMPORTS_RESOLVE, for a specifier that starts with #.
func (q request) throughImports() (string, *Error) {
	own, err := q.scopeOf(filepath.Dir(q.parent))
	where := ""
	switch {
	case err != nil:
		return "", err
	case own != nil && own.imports != nil:
		if path, err := q.mapped(own, own.imports.entries, q.specifier); path != "" || err != nil {
			return path, err
		}
	case q.method == Require:
		return "", q.notFound()
	}
	if own != nil {
		where = " in package " + own.file()
	}
	return "", &Error{Code: "ERR_PACKAGE_IMPORT_NOT_DEFINED",
		Message: fmt.Sprintf("Package import specifier %q is not defined%s imported from %s", q.specifier, where, q.parent)}
}

// mapped follows the entry with the key, or else the most specific pattern. It gives "" if there is none.
func (q request) mapped(from *scope, entries []entry, key string) (string, *Error) {
	var best entry
	var star string
	for _, e := range entries {
		before, after, isPattern := strings.Cut(e.key, "*")
		if e.key == key && !isPattern {
			best, star = e, ""
			break
		}
		matches := isPattern && len(key) >= len(e.key) && strings.HasPrefix(key, before) && strings.HasSuffix(key, after)
		if matches && slices.Compare([]int{len(before), len(e.key)}, []int{strings.Index(best.key, "*"), len(best.key)}) > 0 {
			best, star = e, key[len(before):len(key)-len(after)]
		}
	}
	text, _, err := q.choose(from, best.target, strings.HasPrefix(key, "#"))
	text = strings.ReplaceAll(text, "*", star)
	switch {
	case text == "" || err != nil:
		return "", err
	case leavesPackage(star):
		return "", &Error{Code: "ERR_INVALID_MODULE_SPECIFIER", Message: fmt.Sprintf("Invalid module %q request is not a valid match in pattern %q", key, best.key)}
	case strings.HasPrefix(text, "./"):
		return q.exactly(joinURL(from.folder, text))
	case IsBuiltin(text):
		return "node:" + text, nil
	}
	return q.inPackage(text, from.folder)
}

// choose picks a target's path by the conditions that hold. A null decides that there is none, whereas
// an object with no condition that holds leaves that to the next one. Only "imports" may name a package.
func (q request) choose(from *scope, t target, mayNamePackage bool) (text string, decided bool, err *Error) {
	switch t.kind {
	case 0, 'n':
		return "", true, nil
	case '{':
		for _, e := range t.entries {
			if e.key != string(q.method) && !slices.Contains(q.conditions, e.key) {
				continue
			}
			if text, decided, err := q.choose(from, e.target, mayNamePackage); decided {
				return text, true, err
			}
		}
		return "", false, nil
	case '[':
		decided = len(t.fallbacks) == 0
		for _, fallback := range t.fallbacks {
			switch text, settled, invalid := q.choose(from, fallback, mayNamePackage); {
			case text != "":
				return text, true, nil
			case settled:
				decided, err = true, invalid
			}
		}
		return "", decided, err
	}
	inside, isLocal := strings.CutPrefix(t.text, "./")
	if isLocal && !leavesPackage(inside) || mayNamePackage && t.text != "" && !IsPath(t.text) && !strings.Contains(t.text, ":") {
		return t.text, true, nil
	}
	return "", true, &Error{Code: "ERR_INVALID_PACKAGE_TARGET", Message: fmt.Sprintf("Invalid target %q defined in the package config %s", t.text, from.file())}
}

func leavesPackage(subpath string) bool {
	return slices.ContainsFunc(strings.Split(subpath, "/"), func(part string) bool { return part == "." || part == ".." || part == "node_modules" })
}
