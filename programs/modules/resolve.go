// Package modules holds Node's rules for where a specifier leads and what kind of file is there.
// They follow https://nodejs.org/api/modules.html#all-together and
// https://nodejs.org/api/esm.html#resolution-algorithm-specification.
package modules

import (
	"cmp"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Files is the file system that a resolver looks at.
type Files interface {
	IsFile(path string) bool
	IsFolder(path string) bool
	// Source gives the text of a file that exists.
	Source(path string) string
}

// Disk is the real file system.
type Disk struct{}

// IsFile follows links.
func (Disk) IsFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// IsFolder follows links.
func (Disk) IsFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Source is empty for a file that cannot be read.
func (Disk) Source(path string) string {
	content, _ := os.ReadFile(path)
	return string(content)
}

// A Method is how a module is asked for. It is also the name of a condition in package.json.
type Method string

// The methods.
const (
	Require Method = "require"
	Import  Method = "import"
)

// An Error is what Node throws for a specifier that leads nowhere.
type Error struct {
	Code, Message string
	// Uninstalled names the package, if no node_modules folder holds it.
	Uninstalled string
}

func (e *Error) Error() string { return e.Message }

// A Resolver serves one goroutine at a time.
type Resolver struct {
	files      Files
	conditions []string
	// manifests is keyed by text, as a program may rewrite a package.json.
	manifests map[string]*manifest
	realPaths map[string]string
}

// NewResolver takes the conditions that hold besides "node", "default" and the method.
func NewResolver(files Files, conditions ...string) *Resolver {
	return &Resolver{files, append([]string{"node", "node-addons", "default"}, conditions...), map[string]*manifest{}, map[string]string{}}
}

// A request is one specifier being resolved.
type request struct {
	*Resolver
	method            Method
	specifier, parent string
}

// Resolve gives the real path that a specifier means in the file parent. The caller deals with
// built-in modules; if a package's "imports" lead to one, its name comes back with "node:" before it.
func (r *Resolver) Resolve(method Method, specifier, parent string) (string, *Error) {
	q := request{r, method, specifier, parent}
	var path string
	var err *Error
	switch {
	case strings.HasPrefix(specifier, "#"):
		path, err = q.throughImports()
	case !IsPath(specifier):
		path, err = q.inPackage(specifier, filepath.Dir(parent))
	case method == Import:
		path, err = q.exactly(joinURL(filepath.Dir(parent), specifier))
	default:
		path, err = q.byGuessing(join(filepath.Dir(parent), specifier))
	}
	if err != nil || strings.HasPrefix(path, "node:") {
		return path, err
	}
	return r.realPath(path), nil
}

// IsPath tells a file's specifier from a package's or a built-in module's.
func IsPath(specifier string) bool {
	first, _, _ := strings.Cut(filepath.ToSlash(specifier), "/")
	return first == "." || first == ".." || first == "file:" || filepath.IsAbs(specifier)
}

// join keeps a final slash, which rules out a file of that name.
func join(folder, specifier string) string {
	if filepath.IsAbs(specifier) {
		folder = ""
	}
	path := filepath.Join(folder, specifier)
	if last := specifier[strings.LastIndexByte(specifier, '/')+1:]; last == "" || last == "." || last == ".." {
		return path + string(filepath.Separator)
	}
	return path
}

func joinURL(folder, reference string) string {
	if strings.HasPrefix(reference, "file:") {
		return PathOfURL(reference)
	}
	if plain, err := url.PathUnescape(reference); err == nil {
		reference = plain
	}
	return join(folder, reference)
}

// PathOfURL gives the file that a file: URL names, and leaves any other text as it is.
func PathOfURL(text string) string {
	address, err := url.Parse(text)
	if err != nil || address.Scheme != "file" {
		return text
	}
	if onWindows := strings.TrimPrefix(address.Path, "/"); filepath.VolumeName(onWindows) != "" {
		return filepath.FromSlash(onWindows)
	}
	return address.Path
}

// realPath is how pnpm's links and a workspace's lead to one copy of a module.
func (r *Resolver) realPath(path string) string {
	if r.realPaths[path] == "" {
		r.realPaths[path] = path
		if resolved, err := filepath.EvalSymlinks(path); err == nil {
			r.realPaths[path] = resolved
		}
	}
	return r.realPaths[path]
}

// exactly is the rule of import, and of a package's "exports": no extension or index is tried.
func (q request) exactly(path string) (string, *Error) {
	switch {
	case q.files.IsFile(path):
		return path, nil
	case q.method == Require:
		return "", &Error{Code: "MODULE_NOT_FOUND", Message: fmt.Sprintf("Cannot find module '%s'", path)}
	case q.files.IsFolder(filepath.Clean(path)):
		return "", &Error{Code: "ERR_UNSUPPORTED_DIR_IMPORT",
			Message: fmt.Sprintf("Directory import '%s' is not supported resolving ES modules imported from %s", path, q.parent)}
	}
	return "", &Error{Code: "ERR_MODULE_NOT_FOUND", Message: fmt.Sprintf("Cannot find module '%s' imported from %s", path, q.parent)}
}

// byGuessing is the rule of require: the file, then with an extension, then as a folder.
func (q request) byGuessing(path string) (string, *Error) {
	if found := q.withExtension(path, ""); found != "" {
		return found, nil
	}
	folder, err := q.manifestIn(path)
	if err != nil {
		return "", err
	}
	var found string
	if folder != nil && folder.main != "" {
		main := filepath.Join(path, folder.main)
		found = cmp.Or(q.withExtension(main, ""), q.withExtension(filepath.Join(main, "index")))
	}
	found = cmp.Or(found, q.withExtension(filepath.Join(path, "index")))
	if found != "" {
		return found, nil
	}
	return "", q.notFound()
}

func (q request) withExtension(path string, first ...string) string {
	if os.IsPathSeparator(path[len(path)-1]) {
		return ""
	}
	for _, extension := range append(first, ".js", ".json", ".node") {
		if q.files.IsFile(path + extension) {
			return path + extension
		}
	}
	return ""
}

func (q request) notFound() *Error {
	if q.method == Import {
		return &Error{Code: "ERR_MODULE_NOT_FOUND", Message: fmt.Sprintf("Cannot find package '%s' imported from %s", PackageName(q.specifier), q.parent)}
	}
	return &Error{Code: "MODULE_NOT_FOUND", Message: fmt.Sprintf("Cannot find module '%s'", q.specifier)}
}

// PackageName is the start of a specifier: "lodash" of "lodash/fp", and "@scope/name" of "@scope/name/part".
func PackageName(specifier string) string {
	parts := strings.SplitN(specifier, "/", 3)
	if strings.HasPrefix(specifier, "@") && len(parts) > 1 {
		return parts[0] + "/" + parts[1]
	}
	return parts[0]
}

// inPackage looks in the package that holds a folder, if that has the name, and then in each node_modules above it.
func (q request) inPackage(specifier, from string) (string, *Error) {
	name := PackageName(specifier)
	subpath := "." + specifier[len(name):]
	own, err := q.scopeOf(from)
	if err != nil {
		return "", err
	}
	if own != nil && own.name == name && own.exports != nil {
		return q.throughExports(own, subpath)
	}
	missing := q.notFound()
	missing.Uninstalled = name
	for _, store := range q.stores(from) {
		root := filepath.Join(store, name)
		found, err := q.manifestIn(root)
		installed := q.files.IsFolder(root)
		switch {
		case err != nil:
			return "", err
		case found != nil && found.exports != nil:
			return q.throughExports(found, subpath)
		case q.method == Require:
			if path, err := q.byGuessing(join(store, specifier)); err == nil {
				return path, nil
			}
		case installed && subpath == ".":
			return q.byGuessing(join(root, "."))
		case installed:
			return q.exactly(joinURL(root, subpath))
		}
		if installed {
			missing.Uninstalled = ""
		}
	}
	return "", missing
}

// stores lists the folders that may hold a package, nearest first.
func (q request) stores(from string) []string {
	stores := LookupFolders(from)
	if q.method == Require {
		stores = append(stores, filepath.SplitList(os.Getenv("NODE_PATH"))...)
	}
	return slices.DeleteFunc(stores, func(store string) bool { return !q.files.IsFolder(store) })
}

// LookupFolders gives the node_modules of a folder and of each above it, as module.paths does.
func LookupFolders(folder string) []string {
	var all []string
	for ; ; folder = filepath.Dir(folder) {
		if filepath.Base(folder) != "node_modules" {
			all = append(all, filepath.Join(folder, "node_modules"))
		}
		if filepath.Dir(folder) == folder {
			return all
		}
	}
}
