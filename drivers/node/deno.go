package node

import (
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"evbench/programs"
)

// writeDenoPreload makes the module that loads a probe into Deno.
//
// Deno turns its loop between a preload and the main module, and that alone lets a zero timer beat an immediate
// that it otherwise never does. So the preload goes on to run the program, which Deno then finds loaded already.
// That would make import.meta.main false, so a module that reads it is left for Deno to run.
func (d *Driver) writeDenoPreload(probe string, program *programs.Program) (string, error) {
	quote := func(text string) []byte {
		quoted, _ := json.Marshal(text) // a string always encodes
		return quoted
	}
	address := func(path string) []byte {
		return quote((&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String())
	}
	text := fmt.Sprintf("import %s;\n", address(probe))
	switch extension := filepath.Ext(program.Path); {
	case !program.Module && (extension == ".js" || extension == ".cjs" || extension == ".cts"):
		// A script that throws is dropped from the cache, and must not run again.
		text += fmt.Sprintf("import Module from 'node:module';\nconst main = %s;\nModule._load(main, null, true);\n"+
			"Module._cache[main] ??= { exports: {}, loaded: true };\n", quote(programs.RealPath(program.Path)))
	case !strings.Contains(program.Source, "import.meta.main"):
		text += fmt.Sprintf("import %s;\n", address(program.Path))
	}
	path := d.newPath(".mjs")
	return path, os.WriteFile(path, []byte(text), 0o600)
}
