package reports

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"evbench/results"
)

// A Folder receives the files of --out. Each appears whole or not at all.
// It replaces only files that evbench wrote, and never an input.
// The caller must catch interrupts, so that a save can finish or clean up.
type Folder struct {
	dir string
	// inputs are the files that the command reads.
	inputs []string
	// keepsResults says that the reports come from the folder's own results.json.
	keepsResults bool
}

// ResultsName is the file in a Folder from which all the others can be made again.
const ResultsName = "results.json"

// An entry is a file to write.
type entry struct {
	name  string
	write view
}

func reportFiles() []entry {
	return []entry{
		{"report.md", byCommand(writeMarkdown, writeHuntMarkdown, writeBenchMarkdown)},
		{"report.html", byCommand(writeHTML, writeHuntHTML, writeBenchHTML)},
		{"orderings.csv", byCommand(writeOrderingsCSV, writeHuntOrderingsCSV, writeOrderingsCSV)},
		{"delays.csv", byCommand(writeDelaysCSV, writeHuntDelaysCSV, writeBenchCSV)},
		{"junit.xml", byCommand(writeJUnit, writeHuntJUnit, writeBenchJUnit)},
		{ResultsName, writeJSON},
	}
}

// OpenFolder creates a folder and proves that a file can be saved in it.
func OpenFolder(dir string, inputs ...string) (*Folder, error) {
	folder := &Folder{dir: dir, inputs: inputs}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, folder.failure(err)
	}
	probe, err := folder.draft(textEntry("probe", "evbench"), results.File{})
	if err == nil {
		err = os.Remove(probe)
	}
	if err != nil {
		return nil, folder.failure(err)
	}
	return folder, nil
}

// RenderInPlace notes that the reports will come from this one file. If it is the folder's own, it is left as it is.
func (f *Folder) RenderInPlace(resultsFile string) {
	own, ownErr := os.Stat(filepath.Join(f.dir, ResultsName))
	given, err := os.Stat(resultsFile)
	f.keepsResults = ownErr == nil && err == nil && os.SameFile(own, given)
}

func (f *Folder) reports() []entry {
	return slices.DeleteFunc(reportFiles(), func(e entry) bool { return f.keepsResults && e.name == ResultsName })
}

// CheckSave finds, before any work is done, a file that Save would refuse to replace.
func (f *Folder) CheckSave() error { return f.check(f.reports()) }

// CheckAdd finds, before any work is done, that Add would refuse a name.
func (f *Folder) CheckAdd(name string) error { return f.check([]entry{{name: name}}) }

func (f *Folder) check(entries []entry) error {
	for _, entry := range entries {
		if err := f.mayReplace(entry.name); err != nil {
			return f.failure(err)
		}
	}
	return nil
}

// Save writes every report. It replaces no file until all are safely on disk.
func (f *Folder) Save(file results.File) error {
	return f.replace(f.reports(), file)
}

// Add saves one more file. Its name is relative to the folder, and may use slashes.
func (f *Folder) Add(name, text string) error {
	name = filepath.FromSlash(name)
	if !filepath.IsLocal(name) {
		return f.failure(fmt.Errorf("%q is outside it", name))
	}
	if err := os.MkdirAll(filepath.Join(f.dir, filepath.Dir(name)), 0o777); err != nil {
		return f.failure(err)
	}
	return f.replace([]entry{textEntry(name, text)}, results.File{})
}

func textEntry(name, text string) entry {
	return entry{name, func(out *bufio.Writer, _ results.File) error {
		_, err := out.WriteString(text)
		return err
	}}
}

func (f *Folder) replace(entries []entry, file results.File) error {
	if err := f.check(entries); err != nil {
		return err
	}
	var drafts []string
	defer func() {
		for _, draft := range drafts {
			_ = os.Remove(draft) // Gone already, unless the save failed.
		}
	}()
	for _, entry := range entries {
		draft, err := f.draft(entry, file)
		if err != nil {
			return f.failure(err)
		}
		drafts = append(drafts, draft)
	}
	for i, entry := range entries {
		if err := os.Rename(drafts[i], filepath.Join(f.dir, entry.name)); err != nil {
			return f.failure(err)
		}
	}
	return nil
}

// draft writes an entry under a name of its own. Unlike os.CreateTemp, it leaves
// the file's permissions to the umask.
func (f *Folder) draft(entry entry, file results.File) (string, error) {
	path := filepath.Join(f.dir, ".evbench-"+rand.Text()+".tmp")
	out, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return "", err
	}
	if err := errors.Join(buffered(out, file, entry.write), out.Sync(), out.Close()); err != nil {
		_ = os.Remove(path) // The failed write is the error to report.
		return "", err
	}
	return path, nil
}

// failure leaves out the name of a draft, which means nothing to the user.
func (f *Folder) failure(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return fmt.Errorf("cannot write reports to %s: %w", f.dir, err)
}
