package filesystem

import (
	"io"
	"io/fs"
	"os"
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

// fileOf takes over the data.
func fileOf(data []byte) *entry {
	if data == nil {
		data = []byte{}
	}
	return &entry{size: int64(len(data)), data: data, permissions: newFilePermissions}
}

// A Disk is the real file system, read only, as it was when each path was first looked at.
type Disk struct {
	entries  map[string]*entry
	listings map[string][]string
}

// NewDisk adds the files that a program declares. All its executions share the result.
func NewDisk(program *programs.Program) Disk {
	d := Disk{map[string]*entry{}, map[string][]string{}}
	if program.InMemory {
		d.entries[program.Path] = fileOf([]byte(program.Text()))
	}
	for _, slow := range program.SlowFiles {
		for _, path := range slow.Paths {
			d.entries[path] = fileOf(slices.Clip(slow.Content))
		}
	}
	return d
}

func (d Disk) lookUp(path string) *entry {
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
func (Disk) load(path string, file *entry) {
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

func (d Disk) list(path string) []string {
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
