package programs

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"

	"evbench/programs/internal/typescript"
	"evbench/programs/modules"
)

var typeScriptExtensions = []string{".ts", ".mts", ".cts"}

// IsTypeScript goes by a file's name.
func IsTypeScript(path string) bool { return slices.Contains(typeScriptExtensions, extension(path)) }

// Text is the program as its author wrote it.
func (p *Program) Text() string { return cmp.Or(p.TypeScript, p.Source) }

// stripped remembers what StripTypes gave, since each model and driver asks again.
var stripped sync.Map

// StripTypes gives the JavaScript of a TypeScript file, with every token on its own line. Other files come back as they are.
func StripTypes(path, text string) (string, *Error) {
	if !IsTypeScript(path) {
		return text, nil
	}
	key := [2]string{path, text}
	if code, found := stripped.Load(key); found {
		return code.(string), nil
	}
	code, bad := typescript.Strip(withoutShebang(text))
	if bad != nil {
		return "", &Error{shownPath(path), bad.Line, "syntax error: " + bad.Message + "; fix the program so that it parses"}
	}
	code = withRealNames(path, code)
	stripped.Store(key, code)
	return code, nil
}

// withRealNames completes the paths that only the TypeScript compiler understands: "./store" and "./store.js" for store.ts.
func withRealNames(path, code string) string {
	resolver := modules.NewResolver(modules.Disk{})
	for _, load := range slices.Backward(modules.Loads(code)) {
		if !modules.IsPath(load.Specifier) {
			continue
		}
		if _, missing := resolver.Resolve(load.Method, load.Specifier, path); missing == nil {
			continue
		}
		name := load.Specifier
		for _, guess := range []string{strings.TrimSuffix(name, "js") + "ts", name + ".ts", name + ".js", name + "/index.ts", name + "/index.js"} {
			if (modules.Disk{}).IsFile(filepath.Join(filepath.Dir(path), guess)) {
				code = code[:load.Offset] + guess + code[load.Offset+len(name):]
				break
			}
		}
	}
	return code
}

// NeedsCompiler reports whether a TypeScript file imports in a way that Node's own stripping of types cannot follow.
func (f File) NeedsCompiler() bool {
	text := withoutShebang(f.TypeScript)
	code, _ := typescript.Strip(text)
	return code != f.Source || typescript.DropsImportedNames(text)
}

// onlyParsesAsTypeScript is for a program with no file name to go by.
func onlyParsesAsTypeScript(source string) bool {
	for _, inFunction := range []bool{true, false} {
		if _, err := js.Parse(parse.NewInputString(withoutShebang(source)), js.Options{Inline: inFunction}); err == nil {
			return false
		}
	}
	_, bad := typescript.Strip(withoutShebang(source))
	return bad == nil
}
