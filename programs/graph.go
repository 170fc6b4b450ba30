package programs

import (
	"slices"
	"strings"

	"evbench/programs/modules"
)

// A Graph is the files that a program's text shows it to load. It tells models and
// drivers what they need not prepare for, so any doubt counts as "it may".
type Graph struct {
	// Files holds the program's own file, and then those that it reaches by a path.
	Files []File
	// Builtins names Node's own modules, without "node:".
	Builtins []string
	// Opaque says that other code may run too: a package, a page's script, or a file whose name is computed.
	Opaque bool
}

// A File is one source of a program.
type File struct{ Path, Source string }

// Graph reads the program's files from the disk as it is now.
func (p *Program) Graph() Graph {
	graph := Graph{Files: []File{{p.Path, p.Source}}, Opaque: p.Page}
	resolver, seen := modules.NewResolver(modules.Disk{}), map[string]bool{p.Path: true}
	for next := 0; next < len(graph.Files) && !p.Page; next++ {
		file := graph.Files[next]
		for _, load := range modules.Loads(withoutShebang(file.Source)) {
			if modules.IsBuiltin(load.Specifier) {
				graph.Builtins = append(graph.Builtins, strings.TrimPrefix(load.Specifier, "node:"))
				continue
			}
			if !modules.IsPath(load.Specifier) {
				graph.Opaque = true
				continue
			}
			path, err := resolver.Resolve(load.Method, load.Specifier, file.Path)
			graph.Opaque = graph.Opaque || err != nil
			if err == nil && !seen[path] {
				seen[path] = true
				graph.Files = append(graph.Files, File{path, modules.Disk{}.Source(path)})
			}
		}
	}
	slices.Sort(graph.Builtins)
	graph.Builtins = slices.Compact(graph.Builtins)
	return graph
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
