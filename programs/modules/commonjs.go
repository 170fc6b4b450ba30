package modules

import (
	"slices"

	"evbench/programs/internal/tokens"
)

// NamedExports lists what an ES module can import by name from a CommonJS file. Node finds the names
// in the text before the file runs, by the patterns of https://github.com/nodejs/cjs-module-lexer#grammar.
func (r *Resolver) NamedExports(path string) []string {
	var names []string
	for files, next := []string{path}, 0; next < len(files); next++ {
		found := scanExports(r.files.Source(files[next]))
		names = append(names, found.names...)
		for _, specifier := range found.reexports {
			file, err := r.Resolve(Require, specifier, files[next])
			if format := FormatByName(file); err == nil && !IsBuiltin(specifier) && format != JSON && format != Addon && !slices.Contains(files, file) {
				files = append(files, file)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

type exported struct {
	names []string
	// reexports are the specifiers of the files whose names are this one's too.
	reexports []string
}

func scanExports(source string) exported {
	var found exported
	// required holds the specifier behind each variable that a require call has set.
	required := map[string]string{}
	code := tokens.Code(source)
	for i, token := range code {
		if i > 0 && code[i-1].Text == "." && token.Text != "__exportStar" {
			continue
		}
		rest := code[i+1:]
		switch token.Text {
		case "exports", "module":
			found.scanAssignment(code[i:])
		case "__export", "__exportStar":
			rest, _ = rest.Cut("(")
			found.scanRequire(rest)
		case "var", "let", "const":
			variable, rest, _ := rest.CutName()
			rest, _ = rest.Cut("=")
			rest, _ = rest.Cut("_interopRequireWildcard (")
			if specifier, _, isRequire := cutRequire(rest); isRequire {
				required[variable] = specifier
			}
		case "Object":
			found.scanDefinition(rest)
			// This is how Babel writes export *.
			rest, listsKeys := rest.Cut(". keys (")
			if variable, rest, _ := rest.CutName(); listsKeys && required[variable] != "" && rest.StartsWith(") . forEach ( function (") {
				found.reexports = append(found.reexports, required[variable])
			}
		}
	}
	return found
}

func cutExports(code tokens.List) (tokens.List, bool) {
	code, _ = code.Cut("module .")
	return code.Cut("exports")
}

func cutRequire(code tokens.List) (specifier string, rest tokens.List, found bool) {
	rest, isCall := code.Cut("require (")
	specifier, rest, isLiteral := rest.CutLiteral()
	rest, isClosed := rest.Cut(")")
	if !isCall || !isLiteral || !isClosed {
		return "", code, false
	}
	return specifier, rest, true
}

func (e *exported) scanRequire(code tokens.List) (rest tokens.List, found bool) {
	specifier, rest, found := cutRequire(code)
	if found {
		e.reexports = append(e.reexports, specifier)
	}
	return rest, found
}

// scanAssignment reads exports.name =, exports['name'] = and module.exports =.
func (e *exported) scanAssignment(code tokens.List) {
	if value, replaces := code.Cut("module . exports ="); replaces {
		e.reexports = nil
		e.scanRequire(value)
		e.scanObject(value)
		return
	}
	rest, isExports := cutExports(code)
	if !isExports || len(rest) == 0 {
		return
	}
	if name, after, found := rest[1:].CutName(); found && rest.StartsWith(".") && startsWithEquals(after) {
		e.names = append(e.names, name)
	}
	name, after, found := rest[1:].CutLiteral()
	if after, closed := after.Cut("]"); found && closed && rest.StartsWith("[") && startsWithEquals(after) {
		e.names = append(e.names, name)
	}
}

// startsWithEquals holds for a comparison too, since Node looks at only one character.
func startsWithEquals(code tokens.List) bool { return len(code) > 0 && code[0].Text[0] == '=' }

// scanObject reads an object literal as far as its first value that is more than a name.
func (e *exported) scanObject(code tokens.List) {
	for code, more := code.Cut("{"); more; code, more = code.Cut(",") {
		if spread, isSpread := code.Cut("..."); isSpread {
			rest, isRequire := e.scanRequire(spread)
			if !isRequire {
				_, rest, _ = spread.CutName()
			}
			code = rest
			continue
		}
		key, rest, found := code.CutName()
		if !found {
			key, rest, found = code.CutLiteral()
		}
		if value, hasValue := rest.Cut(":"); found && hasValue {
			_, rest, found = value.CutName()
		}
		if !found {
			return
		}
		e.names, code = append(e.names, key), rest
	}
}

// scanDefinition reads Object.defineProperty(exports, 'name', …) with a value, or with a getter that only returns a variable or its member.
func (e *exported) scanDefinition(code tokens.List) {
	code, defines := code.Cut(". defineProperty (")
	code, isExports := cutExports(code)
	code, _ = code.Cut(",")
	name, code, isNamed := code.CutLiteral()
	code, _ = code.Cut(", {")
	code, _ = code.Cut("enumerable : true ,")
	if defines && isExports && isNamed && (code.StartsWith("value :") || isPlainGetter(code)) {
		e.names = append(e.names, name)
	}
}

func isPlainGetter(code tokens.List) bool {
	code, isGetter := code.Cut("get")
	code, _ = code.Cut(": function")
	_, code, _ = code.CutName()
	code, returns := code.Cut("( ) { return")
	_, code, _ = code.CutName()
	if member, isMember := code.Cut("."); isMember {
		_, code, _ = member.CutName()
	} else if member, isMember := code.Cut("["); isMember {
		_, code, _ = member.CutLiteral()
		code, _ = code.Cut("]")
	}
	code, _ = code.Cut(";")
	return isGetter && returns && code.StartsWith("}")
}
