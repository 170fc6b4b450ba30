package programs

import (
	"encoding/base64"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/go-sourcemap/sourcemap"

	"evbench/programs/modules"
)

const mapComment = "//# sourceMappingURL="

// A sourceMap leads from a compiled file to what its author wrote.
type sourceMap struct {
	*sourcemap.Consumer
	folder string
}

// IsMapped reports whether places in a file are found through a source map, and so need their columns.
func (p *Program) IsMapped(path string) bool { return p.mapOf(path) != nil }

// mapOf is nil for a package's file, whose own name says more than its sources' would.
func (p *Program) mapOf(path string) *sourceMap {
	found, known := p.memory().sourceMaps.Load(path)
	if !known {
		var text string
		if path == p.Path && !p.Page {
			text = p.Source
		} else if path != p.Path && packageOf(path) == "" {
			text = modules.Disk{}.Source(path)
		}
		found, _ = p.memory().sourceMaps.LoadOrStore(path, readMap(path, text))
	}
	return found.(*sourceMap)
}

// readMap gives nil for a missing or damaged map, which leaves the compiled lines, as in Node's own stack traces.
func readMap(path, text string) *sourceMap {
	at := strings.LastIndex(text, mapComment)
	if at < 0 {
		return nil
	}
	address, _, _ := strings.Cut(text[at+len(mapComment):], "\n")
	address = strings.TrimSpace(address)
	var content []byte
	if _, encoded, inline := strings.Cut(address, ";base64,"); inline {
		content, _ = base64.StdEncoding.DecodeString(encoded)
	} else if file := fileAt(filepath.Dir(path), address); (modules.Disk{}).IsFile(file) {
		path, content = file, []byte(modules.Disk{}.Source(file))
	}
	consumer, err := sourcemap.Parse("", content)
	if err != nil {
		return nil
	}
	return &sourceMap{consumer, filepath.Dir(path)}
}

// fileAt reads an address in a map. One such as webpack://app/./src/a.ts counts from the project's folder.
func fileAt(folder, address string) string {
	parsed, err := url.Parse(address)
	switch {
	case filepath.IsAbs(address):
		return address
	case err != nil:
		return filepath.Join(folder, address)
	case parsed.Scheme == "file":
		return modules.PathOfURL(address)
	case parsed.Scheme != "":
		folder = workingDirectory()
	}
	return filepath.Join(folder, parsed.Path)
}

// original follows a frame through its file's source map, if it has one.
func (p *Program) original(frame Frame) Frame {
	m := p.mapOf(frame.Path)
	if m == nil {
		return frame
	}
	column := frame.Column - 1
	if frame.Column == 0 {
		column = 1 << 30 // the line's last mapping, since its indentation may belong to the line before
	}
	source, _, line, _, found := m.Source(frame.Line, column)
	if !found || source == "" {
		return frame
	}
	path := fileAt(m.folder, source)
	if content := m.SourceContent(source); content != "" {
		p.memory().mappedTexts.Store(shownPath(path), content)
	}
	return Frame{Path: path, Line: line}
}

// TextOf gives the source of a file that a place has named, or nothing if it cannot be read.
func (p *Program) TextOf(file string) string {
	if text, found := p.memory().mappedTexts.Load(file); found {
		return text.(string)
	}
	if !(modules.Disk{}).IsFile(file) {
		return ""
	}
	return strings.TrimPrefix(modules.Disk{}.Source(file), "\uFEFF")
}
