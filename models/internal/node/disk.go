package node

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"evbench/programs"
)

const (
	// maxFileBytes is the largest file that the model reads.
	maxFileBytes = 32 << 20

	newFilePermissions, newFolderPermissions = 0o644, 0o755
)

// An entry is a file or a folder. A nil *entry is nothing.
type entry struct {
	folder      bool
	size        int64
	permissions fs.FileMode
	// modified is zero for what is not on the real disk.
	modified time.Time
	// data is nil until the file has been read.
	data []byte
	// oddity names what makes the entry more than the model can stand for.
	oddity string
}

func fileOf(data []byte) *entry {
	return &entry{size: int64(len(data)), data: append([]byte{}, data...), permissions: newFilePermissions}
}

// A disk is the real file system, read only, as it was when each path was first looked at.
type disk struct {
	entries  map[string]*entry
	listings map[string][]string
}

func newDisk(program *programs.Program) disk {
	d := disk{map[string]*entry{}, map[string][]string{}}
	if program.InMemory {
		d.entries[program.Path] = fileOf([]byte(program.Source))
	}
	for _, slow := range program.SlowFiles {
		for _, path := range slow.Paths {
			d.entries[path] = fileOf(slow.Content)
		}
	}
	return d
}

func (d disk) lookUp(path string) *entry {
	found, known := d.entries[path]
	if known {
		return found
	}
	switch info, err := os.Stat(path); {
	case os.IsPermission(err):
		found = &entry{oddity: "a file that may not be read"}
	case err != nil:
	case info.Mode()&^fs.ModeDir&fs.ModeType != 0:
		found = &entry{oddity: "a device, pipe or socket"}
	default:
		found = &entry{folder: info.IsDir(), size: info.Size(), permissions: info.Mode().Perm(), modified: info.ModTime()}
	}
	d.entries[path] = found
	return found
}

func isLink(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.Mode()&fs.ModeSymlink != 0
}

// load fills in a file's data, or its oddity.
func (disk) load(path string, file *entry) {
	if file.data != nil || file.oddity != "" {
		return
	}
	opened, err := os.Open(path)
	if err == nil {
		file.data, err = io.ReadAll(io.LimitReader(opened, maxFileBytes+1))
		_ = opened.Close() // it was only read
	}
	if err != nil || len(file.data) > maxFileBytes {
		file.oddity = "a file that is unreadable or over 32 MB"
	}
}

func (d disk) list(path string) []string {
	names, known := d.listings[path]
	if !known {
		children, _ := os.ReadDir(path) // a folder made in the model has none on disk
		for _, child := range children {
			names = append(names, child.Name())
		}
		d.listings[path] = names
	}
	return names
}

// An overlay is one execution's writes, and the paths that the thread pool is working on.
type overlay struct {
	changed  map[string]*entry
	inFlight map[*request][]access
	// contested holds files written by two requests at once, whose content nobody can know.
	contested map[string]bool
}

func (l *loop) lookUp(path string) *entry {
	if found, changed := l.files.changed[path]; changed {
		return found
	}
	return l.model.disk.lookUp(path)
}

func (l *loop) store(path string, stored *entry) {
	if l.files.changed == nil {
		l.files.changed = map[string]*entry{}
	}
	l.files.changed[path] = stored
	if stored == nil && l.model.disk.lookUp(path) == nil {
		delete(l.files.changed, path)
	}
	l.Effects.WritesFiles, l.Effects.LeavesFiles = true, len(l.files.changed) > 0
}

func (l *loop) list(folder string) []string {
	names := slices.Clone(l.model.disk.list(folder))
	for path, changed := range l.files.changed {
		if filepath.Dir(path) == folder {
			names = slices.DeleteFunc(names, func(name string) bool { return name == filepath.Base(path) })
			if changed != nil {
				names = append(names, filepath.Base(path))
			}
		}
	}
	slices.Sort(names)
	return names
}
