package node

import (
	"strings"

	"evbench/models/internal/engine"
	"evbench/programs/modules"
)

// newResolver takes the conditions of package.json that this Node and its flags add.
func (m *Model) newResolver() *modules.Resolver {
	var conditions []string
	if m.realm.Has("requiresModules") {
		conditions = append(conditions, "module-sync")
	}
	for _, flag := range m.realm.Program.Flags {
		if name, found := strings.CutPrefix(flag, "--conditions="); found {
			conditions = append(conditions, name)
		}
	}
	return modules.NewResolver(process{m}, conditions...)
}

// process is the current execution, as the loader and the resolver see it.
type process struct{ model *Model }

func (p process) IsFile(path string) bool         { return p.model.loop.files.IsFile(path) }
func (p process) IsFolder(path string) bool       { return p.model.loop.files.IsFolder(path) }
func (p process) Source(path string) string       { return p.model.loop.files.Source(path) }
func (p process) MarkHandled(reason engine.Value) { p.model.loop.rejections.MarkHandled(reason) }
