package execution

import (
	"strings"

	"evbench/models/internal/dialect"
	"evbench/models/internal/engine"
	"evbench/programs"
	"evbench/timeline"
)

// Place is where the program is running, if it is.
func (r *Realm) Place() timeline.Place {
	return r.Program.Locate(func(yield func(programs.Frame) bool) {
		for frame := range r.VM.Stack() {
			if isProgramFrame(frame) && !yield(r.onDisk(frame)) {
				return
			}
		}
	})
}

// placeOf is unknown for a frame of the model's own JavaScript.
func (r *Realm) placeOf(frame engine.Frame) timeline.Place {
	if !isProgramFrame(frame) {
		return timeline.Place{}
	}
	return r.Program.Place(r.onDisk(frame))
}

func (r *Realm) fileOf(script string) string {
	if r.FileOf == nil {
		return script
	}
	return r.FileOf(script)
}

func (r *Realm) onDisk(frame engine.Frame) programs.Frame {
	found := programs.Frame{Path: r.fileOf(frame.File), Line: frame.Line}
	if lines := r.mappedLines[frame.File]; 0 < frame.Line && frame.Line <= len(lines) {
		found.Column = dialect.OriginalColumn(lines[frame.Line-1], frame.Column)
		if frame.Line == 1 && strings.HasPrefix(lines[0], programs.CommonJSOpening) {
			found.Column = max(found.Column-len(programs.CommonJSOpening), 1)
		}
	}
	return found
}

// noteMapped keeps a source as the engine sees it, if a source map will need its columns.
func (r *Realm) noteMapped(script, source string) {
	if strings.HasPrefix(script, libraryPrefix) || !strings.Contains(source, "sourceMappingURL") || !r.Program.IsMapped(r.fileOf(script)) {
		return
	}
	if r.mappedLines == nil {
		r.mappedLines = map[string][]string{}
	}
	lowered, _ := dialect.Lower(source, r.Has) // compiling reports the error
	r.mappedLines[script] = strings.Split(lowered, "\n")
}
