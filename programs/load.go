package programs

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"evbench/programs/modules"
	"evbench/results"

	"golang.org/x/text/encoding/unicode"
)

// MaxSourceBytes is the largest input file.
const MaxSourceBytes = 4 << 20

// An Input is a program, or the reason why it could not be loaded. One bad input leaves the others usable.
type Input struct {
	Name    string
	Program *Program
	Err     error
	// Gathered marks one of a folder or of the examples, which the user did not pick by name.
	Gathered bool

	// file and folder are where it was read and gathered from, if it was.
	file, folder string
	// leftOut is set on the first block of a Markdown file.
	leftOut []results.Omission
}

// Load expands files, folders and "-" into programs.
func Load(paths []string, stdin io.Reader) []Input {
	var inputs []Input
	for _, path := range paths {
		if path == "-" {
			inputs = append(inputs, loadStdin(stdin))
		} else if info, err := os.Stat(path); err == nil && info.IsDir() {
			inputs = append(inputs, loadFolder(path)...)
		} else {
			inputs = append(inputs, loadFile(path)...)
		}
	}
	return inputs
}

func failed(name, format string, args ...any) []Input {
	return []Input{{Name: name, Err: &Error{File: name, Message: fmt.Sprintf(format, args...)}}}
}

func loadFolder(folder string) []Input {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return failed(folder, "cannot read the folder: %v", errors.Unwrap(err))
	}
	var inputs []Input
	for _, entry := range entries {
		name := entry.Name()
		if !entry.IsDir() && !strings.HasPrefix(name, ".") && !onlyDeclares(name) && slices.Contains(scriptExtensions, extension(name)) {
			inputs = append(inputs, loadFile(filepath.Join(folder, name))...)
		}
	}
	for i := range inputs {
		inputs[i].Gathered, inputs[i].folder = true, folder
	}
	if len(inputs) == 0 {
		return failed(folder, "no JavaScript or TypeScript file is directly in this folder; name a subfolder, or a Markdown or HTML file")
	}
	return inputs
}

// onlyDeclares knows a file of types, such as index.d.ts.
func onlyDeclares(name string) bool {
	return IsTypeScript(name) && strings.HasSuffix(strings.TrimSuffix(name, filepath.Ext(name)), ".d")
}

func extension(name string) string { return strings.ToLower(filepath.Ext(name)) }

func loadFile(name string) []Input {
	// FILE.md:LINE names one block of an article.
	line := 0
	if at := strings.LastIndexByte(name, ':'); at > 0 && slices.Contains(markdownExtensions, extension(name[:at])) {
		if number, err := strconv.Atoi(name[at+1:]); err == nil {
			name, line = name[:at], number
		}
	}
	inputs := readFile(name, line)
	for i := range inputs {
		inputs[i].file = name
	}
	return inputs
}

// File is the path that an input was read from, as the user gave it. It is empty for stdin and the examples.
func (i Input) File() string { return i.file }

func readFile(name string, line int) []Input {
	file, err := os.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return failed(name, "no such file; check the path, or give - to read a program from stdin")
	} else if err != nil {
		return failed(name, "cannot open the file: %v", errors.Unwrap(err))
	}
	defer func() { _ = file.Close() }() // it is only read
	source, err := readSource(file)
	if err != nil {
		return failed(name, "%v", err)
	}
	if slices.Contains(compiledExtensions, extension(name)) {
		return failed(name, "no runtime runs JSX; %s", compileFirst(name, source))
	}
	// Node runs a file under its real path.
	path, err := filepath.Abs(name)
	if err == nil {
		path, err = filepath.EvalSymlinks(path)
	}
	if info, statErr := file.Stat(); err != nil || statErr != nil || !info.Mode().IsRegular() {
		return []Input{fromPipe(name, "piped", source)}
	}
	if line > 0 {
		return loadBlock(name, path, source, line)
	}
	if slices.Contains(markdownExtensions, extension(name)) {
		return loadMarkdown(name, path, source)
	}
	return []Input{finish(&Program{Name: name, Path: path, Source: source})}
}

func loadStdin(stdin io.Reader) Input {
	source, err := readSource(stdin)
	if err != nil {
		return failed("stdin", "%v", err)[0]
	}
	return fromPipe("stdin", "stdin", source)
}

func fromPipe(name, stem, source string) Input {
	if onlyParsesAsTypeScript(source) {
		return FromText(name, stem+".ts", source)
	}
	return FromText(name, stem+".js", source)
}

// FromText makes a program that has no file, as if it were fileName in the working directory.
func FromText(name, fileName, source string) Input {
	path, err := filepath.Abs(fileName)
	if err != nil {
		return Input{Name: name, Err: err}
	}
	return finish(&Program{Name: name, Path: path, Source: source, InMemory: true})
}

func readSource(from io.Reader) (string, error) {
	data, err := io.ReadAll(io.LimitReader(from, MaxSourceBytes+1))
	switch {
	case err != nil:
		return "", fmt.Errorf("cannot read it: %w", err)
	case len(data) > MaxSourceBytes:
		return "", fmt.Errorf("it is larger than the limit of %d MB; cut it down to the code in question", MaxSourceBytes>>20)
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}), bytes.HasPrefix(data, []byte{0xfe, 0xff}):
		return "", errors.New("it is UTF-16, which Node cannot run; save it as UTF-8")
	case bytes.IndexByte(data, 0) >= 0:
		return "", errors.New("it holds NUL bytes, so it is binary or UTF-16; give JavaScript saved as UTF-8")
	}
	text, err := unicode.UTF8BOM.NewDecoder().Bytes(data)
	return string(text), err
}

// finish works out what kind of file a program is, and reads its directives.
func finish(p *Program) Input {
	p.learned = &learned{}
	format := modules.FormatByName(p.Path)
	p.Page = extension(p.Path) == ".html" || extension(p.Path) == ".htm"
	if !p.InMemory && !p.Page {
		var damaged *modules.Error
		format, damaged = modules.NewResolver(modules.Disk{}).Format(p.Path)
		if damaged != nil {
			return Input{Name: p.Name, Err: &Error{File: p.Name, Message: damaged.Message}}
		}
	}
	p.Module, p.Ambiguous = format == modules.Module, format == modules.Ambiguous && !p.Page
	if err := p.readDirectives(); err != nil {
		return Input{Name: p.Name, Err: err}
	}
	if IsTypeScript(p.Path) {
		code, bad := StripTypes(p.Path, p.Source)
		if bad != nil {
			return Input{Name: p.Name, Err: &Error{p.Name, bad.Line, bad.Message}}
		}
		p.TypeScript, p.Source = p.Source, code
	}
	return Input{Name: p.Name, Program: p}
}

// RealPath is the name by which a runtime knows a path, where a shell keeps the
// links that led to it. One that is not on the disk is left as it is.
func RealPath(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

// SaveIn gives an in-memory program a real file in a folder of its own, so that a runtime can run it.
func (p *Program) SaveIn(parent string) error {
	folder, err := os.MkdirTemp(parent, "")
	if err == nil {
		folder, err = filepath.EvalSymlinks(folder)
	}
	if err == nil && p.Graph().Opaque {
		folder, err = linkPackages(filepath.Dir(p.Path), folder)
	}
	if err != nil {
		return err
	}
	name := filepath.Base(p.Path)
	if p.Ambiguous && p.Module {
		name, p.Ambiguous = strings.TrimSuffix(name, filepath.Ext(name))+".m"+filepath.Ext(name)[1:], false
	}
	p.Path, p.InMemory = filepath.Join(folder, name), false
	for i := range p.SlowFiles {
		p.SlowFiles[i].countFrom(folder)
	}
	// An empty manifest shields the program from any package.json further up.
	return errors.Join(os.WriteFile(filepath.Join(folder, "package.json"), []byte("{}"), 0o600), os.WriteFile(p.Path, []byte(p.Text()), 0o600))
}

// linkPackages makes a folder inside another, from which Node finds the packages that it would find from the original.
func linkPackages(original, folder string) (string, error) {
	for _, store := range slices.Backward(modules.LookupFolders(original)) {
		if !(modules.Disk{}).IsFolder(store) {
			continue
		}
		inner := filepath.Join(folder, "in")
		if err := errors.Join(os.Symlink(store, filepath.Join(folder, "node_modules")), os.Mkdir(inner, 0o700)); err != nil {
			return "", err
		}
		folder = inner
	}
	return folder, nil
}
