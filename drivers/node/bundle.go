package node

import (
	"embed"
	"encoding/json"
	"path/filepath"
	"strings"

	"evbench/drivers"
	"evbench/drivers/internal/bundler"
	"evbench/programs"
	"evbench/runtimes"
	"evbench/timeline"
)

//go:embed js/*.js
var scripts embed.FS

// settings is what the probe knows of a job: its module ./settings.
type settings struct {
	Runtime        runtimes.Kind `json:"runtime"`
	Main           string        `json:"main"`
	Module         bool          `json:"module"`
	Mentions       mentions      `json:"mentions"`
	ConsoleMethods []string      `json:"consoleMethods"`
	SlowFiles      []slowFile    `json:"slowFiles"`
	URLs           []string      `json:"urls"`
	FifosAhead     int           `json:"fifosAhead"`
	Timeout        float64       `json:"timeout"`
	MaxMarks       int           `json:"maxMarks"`
	MaxMessages    int           `json:"maxMessages"`
	MaxDraws       int           `json:"maxDraws"`
	ReadingsKept   int           `json:"readingsKept"`
	// Stripped is empty unless the runtime needs TypeScript turned into JavaScript.
	Stripped map[string]strippedFile `json:"stripped"`
}

type slowFile struct {
	Paths []string `json:"paths"`
}

func newSettings(kind runtimes.Kind, job drivers.Job, code programs.Graph) (settings, error) {
	// Stack frames name the file that a link leads to.
	main, err := filepath.EvalSymlinks(job.Program.Path)
	if err != nil {
		return settings{}, err
	}
	slow := []slowFile{}
	for _, file := range job.Program.SlowFiles {
		slow = append(slow, slowFile{Paths: file.Paths})
	}
	urls := []string{}
	for _, declared := range job.Program.URLs {
		urls = append(urls, declared.Path)
	}
	return settings{
		Runtime: kind, Main: main, Module: job.Program.Module,
		Mentions: mentionsOf(code), ConsoleMethods: consoleMethods(code),
		SlowFiles: slow, URLs: urls, FifosAhead: fifosAhead, Timeout: timeline.Milliseconds(job.Timeout),
		MaxMarks: drivers.MaxMarks, MaxDraws: drivers.MaxDraws, MaxMessages: timeline.MessagesKept, ReadingsKept: timeline.ReadingsKept,
	}, nil
}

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

// bundle makes one file of an entry script and all that it needs.
func bundle(entry string, constants ...constant) string {
	values := map[string]string{}
	for _, c := range constants {
		values[c.name] = c.value
	}
	return bundler.Join(scripts, entry, values)
}

func script(name string) string { return bundler.Script(scripts, name) }
