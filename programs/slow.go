package programs

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// A SlowFile is a file whose read takes a declared time.
type SlowFile struct {
	// Paths are the absolute paths that the directive can mean: from the
	// working directory and from the program's folder.
	Paths []string
	Takes time.Duration
	// Content is the real file's, or empty when there is none.
	Content []byte

	// name is the path as the directive has it.
	name string
}

// SlowFile returns the declaration for an absolute path.
func (p *Program) SlowFile(path string) (SlowFile, bool) {
	for _, file := range p.SlowFiles {
		if slices.Contains(file.Paths, path) {
			return file, true
		}
	}
	return SlowFile{}, false
}

func (p *Program) addSlowFile(groups []string, _ int) error {
	takes, err := parseWait(groups[1])
	here, hereErr := os.Getwd()
	if err := errors.Join(err, hereErr); err != nil {
		return err
	}
	file := SlowFile{name: unquote(groups[0]), Takes: takes}
	file.countFrom(here)
	file.countFrom(filepath.Dir(p.Path))
	file.Content, err = file.read()
	if err != nil {
		return err
	}
	p.SlowFiles = append(p.SlowFiles, file)
	return nil
}

// countFrom adds what the name means in a folder, under both of the folder's names.
func (f *SlowFile) countFrom(folder string) {
	for _, folder := range []string{folder, RealPath(folder)} {
		path := filepath.Clean(f.name)
		if !filepath.IsAbs(path) {
			path = filepath.Join(folder, path)
		}
		if !slices.Contains(f.Paths, path) {
			f.Paths = append(f.Paths, path)
		}
	}
}

// read returns the content of the first path that holds a file.
func (f *SlowFile) read() ([]byte, error) {
	for _, path := range f.Paths {
		switch info, err := os.Stat(path); {
		case err != nil || !info.Mode().IsRegular():
		case info.Size() > MaxSourceBytes:
			return nil, fmt.Errorf("%s is larger than the limit of %d MB for a slow file", f.name, MaxSourceBytes>>20)
		default:
			return os.ReadFile(path)
		}
	}
	return nil, nil
}
