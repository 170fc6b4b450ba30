package harness

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"evbench/drivers"
	"evbench/programs"
)

// maxWatchedFiles bounds the time spent looking for writes that no probe sees.
const maxWatchedFiles = 5_000

// A footprint is what one program's trials have done to the disk, in all its runtimes.
type footprint struct {
	// writes says that a trial has gone to write.
	writes bool
	made   map[string]bool
	// foreign is the first path that it changed and had not made.
	foreign string
	// nearby holds the files that were near it before its first trial.
	nearby map[string]fs.FileInfo
}

// watch notes the present state of the files that unseen writes are most likely to reach.
// Nothing else may write from then until the last call of add.
func (f *footprint) watch(program *programs.Program) {
	if f.nearby == nil {
		f.made, f.nearby = map[string]bool{}, filesUnder(".", filepath.Dir(program.Path))
		return
	}
	for path := range f.nearby {
		if info, err := os.Lstat(path); err == nil {
			f.nearby[path] = info
		} else {
			delete(f.nearby, path)
		}
	}
}

// add takes in one trial's writes.
func (f *footprint) add(writes drivers.Writes) {
	for _, path := range writes.Made {
		f.made[path] = true
	}
	changed := writes.Changed
	if writes.Unseen {
		changed = slices.Concat(changed, slices.DeleteFunc(slices.Sorted(maps.Keys(f.nearby)), f.isUnchanged))
	}
	if i := slices.IndexFunc(changed, func(path string) bool { return !f.owns(path) }); i >= 0 {
		f.foreign = changed[i]
	}
}

func (f *footprint) owns(path string) bool {
	parent := filepath.Dir(path)
	return f.made[path] || parent != path && f.owns(parent)
}

func (f *footprint) isUnchanged(path string) bool {
	before := f.nearby[path]
	now, err := os.Lstat(path)
	return err == nil && now.Size() == before.Size() && now.ModTime().Equal(before.ModTime()) && now.Mode() == before.Mode()
}

// filesUnder goes breadth first. It leaves out packages, dot-folders, and what evbench itself is writing.
func filesUnder(folders ...string) map[string]fs.FileInfo {
	stdout, _ := os.Stdout.Stat() // no file is the same as nil
	stderr, _ := os.Stderr.Stat()
	files, visited := map[string]fs.FileInfo{}, 0
	for ; len(folders) > 0 && visited < maxWatchedFiles; folders = folders[1:] {
		folder, _ := filepath.Abs(folders[0])
		entries, _ := os.ReadDir(folder) // what cannot be read cannot be watched
		for _, entry := range entries[:min(len(entries), maxWatchedFiles-visited)] {
			visited++
			name, path := entry.Name(), filepath.Join(folder, entry.Name())
			switch info, err := entry.Info(); {
			case err != nil || os.SameFile(info, stdout) || os.SameFile(info, stderr):
			case !info.IsDir():
				files[path] = info
			case name != "node_modules" && !strings.HasPrefix(name, ".") && !strings.HasPrefix(name, "evbench-"):
				folders = append(folders, path)
			}
		}
	}
	return files
}
