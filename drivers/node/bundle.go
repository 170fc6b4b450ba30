package node

import (
	"embed"
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"evbench/drivers"
	"evbench/timeline"
)

//go:embed js/*.js
var scripts embed.FS

// settings is what the probe knows of a job: its module ./settings.
type settings struct {
	Runtime        string     `json:"runtime"`
	Main           string     `json:"main"`
	Module         bool       `json:"module"`
	Mentions       mentions   `json:"mentions"`
	ConsoleMethods []string   `json:"consoleMethods"`
	SlowFiles      []slowFile `json:"slowFiles"`
	FifosAhead     int        `json:"fifosAhead"`
	Timeout        float64    `json:"timeout"`
	MaxMarks       int        `json:"maxMarks"`
	MaxDraws       int        `json:"maxDraws"`
	ReadingsKept   int        `json:"readingsKept"`
}

type slowFile struct {
	Paths []string `json:"paths"`
}

func newSettings(kind string, job drivers.Job, code sources) (settings, error) {
	// Stack frames name the file that a link leads to.
	main, err := filepath.EvalSymlinks(job.Program.Path)
	if err != nil {
		return settings{}, err
	}
	slow := []slowFile{}
	for _, file := range job.Program.SlowFiles {
		slow = append(slow, slowFile{Paths: file.Paths})
	}
	return settings{
		Runtime: kind, Main: main, Module: job.Program.Module,
		Mentions: code.mentions(), ConsoleMethods: code.consoleMethods(),
		SlowFiles: slow, FifosAhead: fifosAhead, Timeout: milliseconds(job.Timeout),
		MaxMarks: drivers.MaxMarks, MaxDraws: drivers.MaxDraws, ReadingsKept: timeline.ReadingsKept,
	}, nil
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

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

// A constant is a module that only exports a value.
type constant struct {
	name, value string
}

// newConstant lays a value out for reading, with each innermost object on one line.
func newConstant[T settings | sharing | plan | savedProgram](name string, value T) constant {
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(value) // Strings and finite numbers always encode.
	oneLine := strings.NewReplacer("\n      ", " ", "\n    }", " }")
	return constant{name, oneLine.Replace(strings.TrimSpace(encoded.String()))}
}

// bundle joins an entry script and the modules that it needs into one file, as
// each further file would cost every trial a look-up and a read.
func bundle(entry string, constants ...constant) string {
	var text strings.Builder
	text.WriteString("'use strict';\n\nconst parts = {};\n")
	seen := map[string]bool{entry: true}
	for _, c := range constants {
		seen[c.name] = true
		fmt.Fprintf(&text, "\nparts['./%s'] = (function (module) {\nmodule.exports = %s;\n});\n", c.name, c.value)
	}
	required := regexp.MustCompile(`require\('\./(\w+)'\)`)
	for queue := []string{entry}; len(queue) > 0; queue = queue[1:] {
		source := script(queue[0])
		fmt.Fprintf(&text, "\nparts['./%s'] = (function (module, require) {\n%s});\n", queue[0], source)
		for _, match := range required.FindAllStringSubmatch(source, -1) {
			if name := match[1]; !seen[name] {
				seen[name] = true
				queue = append(queue, name)
			}
		}
	}
	fmt.Fprintf(&text, "%sload('./%s');\n", loader, entry)
	return text.String()
}

func script(name string) string {
	source, err := scripts.ReadFile("js/" + name + ".js")
	if err != nil {
		panic(err) // Only a misspelt name in this package can cause it.
	}
	return string(source)
}
