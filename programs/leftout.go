package programs

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"evbench/programs/article"
	"evbench/results"
)

// maxSearched bounds the entries of a folder's tree that are searched for claims.
const maxSearched = 50_000

var (
	scriptExtensions   = []string{".js", ".mjs", ".cjs", ".ts", ".mts", ".cts"}
	compiledExtensions = []string{".tsx", ".jsx"}
	pageExtensions     = []string{".html", ".htm"}
	markdownExtensions = []string{".md", ".markdown", ".mdx"}
)

// LeftOut says what goes unchecked in the folders, Markdown files and imports behind some inputs.
func LeftOut(inputs []Input) []results.Omission {
	named := map[string]bool{}
	for _, input := range inputs {
		named[identity(input.file)], named[identity(input.folder)] = true, true
	}
	var all []results.Omission
	searched := map[string]bool{"": true}
	for _, input := range inputs {
		all = append(append(all, input.leftOut...), leftOutOfImports(input.Program, named)...)
		if !searched[input.folder] {
			searched[input.folder] = true
			all = append(all, leftOutOfFolder(input.folder, named)...)
		}
	}
	told := map[results.Omission]bool{}
	return slices.DeleteFunc(all, func(omission results.Omission) bool {
		again := told[omission]
		told[omission] = true
		return again
	})
}

// leftOutOfImports names the claims in files that a program loads, since only its own comments are read.
func leftOutOfImports(program *Program, named map[string]bool) (unchecked []results.Omission) {
	if program == nil {
		return nil
	}
	for _, file := range program.Graph().Files[1:] {
		if claimIn(cmp.Or(file.TypeScript, file.Source), false) != "" && !named[file.Path] {
			text := fmt.Sprintf("%s holds a claim, but is only loaded by %s; move the claim there", filepath.Base(file.Path), program.Name)
			unchecked = append(unchecked, results.Omission{Text: text, Unchecked: true})
		}
	}
	return unchecked
}

// identity is the same for every name of a file.
func identity(name string) string {
	if name == "" {
		return ""
	}
	path, _ := filepath.Abs(name) // without a working directory, nothing was loaded
	return RealPath(path)
}

func isSource(name string) bool {
	return slices.Contains(slices.Concat(scriptExtensions, compiledExtensions, pageExtensions, markdownExtensions), extension(name))
}

// leftOutOfFolder counts what is directly in a folder, and searches its whole tree for checks.
// Installed packages and dot-folders are not the user's own, so they are only counted.
func leftOutOfFolder(folder string, named map[string]bool) []results.Omission {
	var unchecked []results.Omission
	files, subfolders, visited := 0, 0, 0
	_ = fs.WalkDir(os.DirFS(folder), ".", func(relative string, entry fs.DirEntry, err error) error { // the function returns no error
		name := filepath.Join(folder, relative)
		visited++
		if visited > maxSearched {
			unchecked = append(unchecked, results.Omission{Text: fmt.Sprintf("%s is searched for claims only up to %d entries", folder, maxSearched)})
			return fs.SkipAll
		}
		if err != nil {
			unchecked = append(unchecked, results.Omission{Text: fmt.Sprintf("%s cannot be searched for claims: %v", name, errors.Unwrap(err))})
			return fs.SkipDir
		}
		if relative == "." || entry.Type().IsRegular() && !isSource(name) {
			return nil
		}
		info, err := os.Stat(name)
		switch direct := !strings.Contains(relative, "/"); {
		case err != nil || named[identity(name)]:
		case info.IsDir() && direct:
			subfolders++
		case info.Mode().IsRegular() && isSource(name):
			if direct {
				files++
			}
			if check := checkIn(name); check != "" {
				unchecked = append(unchecked, results.Omission{Text: fmt.Sprintf("%s holds %s; name the file to check it", name, check), Unchecked: true})
			}
		}
		if entry.IsDir() && (entry.Name() == "node_modules" || strings.HasPrefix(entry.Name(), ".")) {
			return fs.SkipDir
		}
		return nil
	})
	if files+subfolders == 0 {
		return unchecked
	}
	counts := slices.DeleteFunc([]string{count(files, "file"), count(subfolders, "subfolder")}, func(text string) bool { return text[0] == '0' })
	text := fmt.Sprintf("%s in %s; a folder stands for the JavaScript and TypeScript files directly in it", strings.Join(counts, " and "), folder)
	return append([]results.Omission{{Text: text}}, unchecked...)
}

// checkIn words what a file asks to have checked, or is empty.
func checkIn(name string) string {
	file, err := os.Open(name)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }() // it is only read
	source, _ := readSource(file)       // what cannot be read as a program holds no claim
	if !slices.Contains(markdownExtensions, extension(name)) {
		return claimIn(source, slices.Contains(pageExtensions, extension(name)))
	}
	blocks, check := article.Blocks(source), ""
	for i, block := range blocks {
		if block.Language == article.OutputLanguage && statesJavaScript(blocks[:i]) {
			return "an output block"
		}
		check = cmp.Or(check, claimInBlock(block))
	}
	return check
}

// claimIn returns "a claim" if a comment holds one, well written or not.
func claimIn(source string, page bool) string {
	for _, c := range directiveComments(source, page) {
		if strings.Contains(strings.ToLower(c.text), "always") || claimShape().MatchString(c.text) {
			return "a claim"
		}
	}
	return ""
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
