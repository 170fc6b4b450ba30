// Package bundler builds the scripts that are preloaded into Node, and holds the modules that they share.
package bundler

import (
	"embed"
	"fmt"
	"maps"
	"slices"
	"strings"

	"evbench/internal/lazy"
)

//go:embed js/*.js
var shared embed.FS

// loader is the require that the parts see. It offers Module, as require('module')
// would load the ES module loader too.
const loader = `
const loaded = {};
function load(name) {
  if (!(name in parts)) return require(name);
  if (!(name in loaded)) parts[name](loaded[name] = {}, load);
  return loaded[name].exports;
}
load.isEntry = require.main === module;
load.Module = module.constructor;
`

var required = lazy.Regexp(`require\('\./(\w+)'\)`)

// Join makes one file of an entry script and the modules that it needs, as each further file would cost every process
// a look-up and a read. A constant is a module that exports the JavaScript expression given for its name.
func Join(scripts embed.FS, entry string, constants map[string]string) string {
	var text strings.Builder
	text.WriteString("'use strict';\n\nconst parts = {};\n")
	seen := map[string]bool{entry: true}
	for _, name := range slices.Sorted(maps.Keys(constants)) {
		seen[name] = true
		fmt.Fprintf(&text, "\nparts['./%s'] = (function (module) {\nmodule.exports = %s;\n});\n", name, constants[name])
	}
	for queue := []string{entry}; len(queue) > 0; queue = queue[1:] {
		source := Script(scripts, queue[0])
		fmt.Fprintf(&text, "\nparts['./%s'] = (function (module, require) {\n%s});\n", queue[0], source)
		for _, match := range required().FindAllStringSubmatch(source, -1) {
			if name := match[1]; !seen[name] {
				seen[name] = true
				queue = append(queue, name)
			}
		}
	}
	fmt.Fprintf(&text, "%sload('./%s');\n", loader, entry)
	return text.String()
}

// Script is js/NAME.js, from a driver's own scripts or else from the shared ones.
func Script(scripts embed.FS, name string) string {
	source, err := scripts.ReadFile("js/" + name + ".js")
	if err != nil {
		source, err = shared.ReadFile("js/" + name + ".js")
	}
	if err != nil {
		panic(err) // Only a misspelt name in a driver can cause it.
	}
	return string(source)
}
