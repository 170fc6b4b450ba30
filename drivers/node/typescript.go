package node

import (
	"context"
	"time"

	"evbench/programs"
	"evbench/programs/modules"
	"evbench/runtimes"
)

// exposeInternals lets js/types.js into the ES module loader of a Node that has no hooks on its own thread.
const exposeInternals = "--expose-internals"

// A strippedFile is what the probe gives Node in place of a TypeScript file's text.
type strippedFile struct {
	Format modules.Format `json:"format"`
	Code   string         `json:"code"`
}

// strippedFiles holds a program's TypeScript files by path. It is empty where plain `node FILE` runs them.
func (d *Driver) strippedFiles(code programs.Graph) (map[string]strippedFile, error) {
	files, paths, needsCompiler := map[string]strippedFile{}, []string{}, false
	for _, file := range code.Files {
		if file.TypeScript != "" && d.runtime.Kind == runtimes.Node {
			format, _ := modules.NewResolver(modules.Disk{}).Format(file.Path) // Node reports a damaged package.json
			files[file.Path], paths = strippedFile{format, file.Source}, append(paths, file.Path)
			needsCompiler = needsCompiler || file.NeedsCompiler()
		}
	}
	if len(files) == 0 || needsCompiler {
		return files, nil
	}
	itself, err := d.stripsItself(paths)
	if itself {
		clear(files)
	}
	return files, err
}

// stripsItself asks the runtime, since that depends on its release, its flags and the syntax in the files. The first path is the program's.
func (d *Driver) stripsItself(paths []string) (bool, error) {
	if answer, known := d.stripping.Load(paths[0]); known {
		return answer.(bool), nil
	}
	file, err := d.writeScript(script("strips"))
	if err != nil {
		return false, err
	}
	result, err := execute(context.Background(), d.command(nil, file, false, paths), 20*time.Second)
	answer := result.stdout == "yes\n"
	d.stripping.Store(paths[0], answer)
	return answer, err
}
