package programs

import (
	"slices"
	"strings"

	"evbench/programs/modules"
)

// A Graph is the files that a program's text shows it to load. It tells models and
// drivers what they need not prepare for, so any doubt counts as "it may".
type Graph struct {
	// Files holds the program's own file, and then those that it reaches by a path, and the TypeScript of its workspace's packages.
	Files []File
	// Builtins names Node's own modules, without "node:".
	Builtins []string
	// Opaque says that other code may run too: a package, a page's script, or a file whose name is computed.
	Opaque bool
}

// A File is one source of a program.
type File struct {
	// Source and TypeScript are as in a Program.
	Path, Source, TypeScript string
}

// Graph reads the program's files from the disk as it is now.
func (p *Program) Graph() Graph {
	graph := Graph{Files: []File{{p.Path, p.Source, p.TypeScript}}, Opaque: p.Page}
	resolver, seen := modules.NewResolver(modules.Disk{}), map[string]bool{p.Path: true}
	for next := 0; next < len(graph.Files) && !p.Page; next++ {
		file := graph.Files[next]
		for _, load := range modules.Loads(withoutShebang(file.Source)) {
			if modules.IsBuiltin(load.Specifier) {
				graph.Builtins = append(graph.Builtins, strings.TrimPrefix(load.Specifier, "node:"))
				continue
			}
			isPath := modules.IsPath(load.Specifier)
			path, err := resolver.Resolve(load.Method, load.Specifier, file.Path)
			graph.Opaque = graph.Opaque || err != nil || !isPath
			if err == nil && !seen[path] && (isPath || IsTypeScript(path) && packageOf(path) == "") {
				seen[path] = true
				graph.Files = append(graph.Files, readCode(path))
			}
		}
	}
	slices.Sort(graph.Builtins)
	graph.Builtins = slices.Compact(graph.Builtins)
	return graph
}

// Reaches reports whether a file was in the graph when this was first asked.
func (p *Program) Reaches(path string) bool {
	known := p.memory()
	known.graphOnce.Do(func() { known.graph = p.Graph() })
	return slices.ContainsFunc(known.graph.Files, func(file File) bool { return file.Path == path })
}

func readCode(path string) File {
	text := strings.TrimPrefix(modules.Disk{}.Source(path), "\uFEFF")
	code, bad := StripTypes(path, text)
	if bad != nil || !IsTypeScript(path) { // the model reports a syntax error if the file is ever loaded
		return File{Path: path, Source: text}
	}
	return File{path, code, text}
}

// Text joins the sources of the files.
func (g Graph) Text() string {
	var text strings.Builder
	for _, file := range g.Files {
		text.WriteString(file.Source + "\n")
	}
	return text.String()
}

// MayUse reports whether a word could be in any code that the program runs.
func (g Graph) MayUse(word string) bool {
	return g.Opaque || slices.ContainsFunc(g.Files, func(file File) bool { return strings.Contains(file.Source, word) })
}

// MayLoad reports whether the program could load a module of Node's own.
func (g Graph) MayLoad(builtin string) bool { return g.Opaque || slices.Contains(g.Builtins, builtin) }
