package reports

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
)

// searchedBytes is how much of a file is searched for its signature.
const searchedBytes = 1 << 20

// signature matches what every version of evbench has written under a name, and what a person's own
// file of that name is unlikely to hold. A list of files kept in the folder would know nothing
// of those that earlier versions wrote, nor of one that has since been replaced.
func signature(name string) *regexp.Regexp {
	const start = `^\x{feff}?`
	pattern := map[string]string{
		"report.md":     start + `# evbench report\s+[✓✗?] \**[A-Z]+\.`,
		"report.html":   `(?s)<title>evbench report</title>.*(<script type="application/json" id="summary">|<main id="(hunt|bench)">)`,
		"orderings.csv": start + `(program,model,runtime,version,run,|` + huntColumns + `)`,
		"delays.csv":    start + `(program,model,runtime,version,run,|` + huntColumns + `|` + benchColumns + `)`,
		"replay.json":   start + `\{\s*"replay_schema":`,
		"junit.xml":     start + `<\?xml[^>]*>\s*<testsuites name="evbench"`,
		ResultsName:     `(?s)^\{\s*"schema": ?\d+,.*("evbench": ?"|"program": ?".*"orderings":|"results": ?\[\])`,
	}[name]
	switch {
	case pattern != "":
	case path.Dir(name) == "repro":
		pattern = `^// Reproduces one ordering of a program\.|\nOpen this file in Chrome to see one ordering of a program\.`
	default:
		pattern = `\n// Program \d+ of seed \d+, in .* under the model ` // a finding of fuzz
	}
	return regexp.MustCompile(pattern)
}

// mayReplace refuses a name that stands for an input, or for a file that evbench did not write.
func (f *Folder) mayReplace(name string) error {
	file := filepath.Join(f.dir, name)
	if _, err := os.Lstat(file); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	refusal := func(why string) error {
		return fmt.Errorf("%s %s; move it, or give --out another folder", name, why)
	}
	switch info, err := os.Stat(file); {
	case err == nil && info.IsDir():
		return refusal("is a folder")
	case err == nil && f.isInput(info):
		return refusal("is an input of this command")
	case err != nil || !info.Mode().IsRegular() || !isEmptyOrSigned(file, signature(filepath.ToSlash(name))):
		return refusal("is there already, and evbench did not write it")
	}
	return nil
}

func (f *Folder) isInput(file fs.FileInfo) bool {
	for _, input := range f.inputs {
		if info, err := os.Stat(input); err == nil && os.SameFile(info, file) {
			return true
		}
	}
	return false
}

func isEmptyOrSigned(name string, signature *regexp.Regexp) bool {
	file, err := os.Open(name)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }() // it is only read
	head, err := io.ReadAll(io.LimitReader(file, searchedBytes))
	return err == nil && (len(head) == 0 || signature.Match(head))
}
