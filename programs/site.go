package programs

import (
	"cmp"
	"encoding/json"
	"mime"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"
)

// A Resource is what a page's server answers for one address.
type Resource struct {
	Body string
	// Takes is the time that a url directive declares.
	Takes time.Duration

	declared  bool
	extension string
}

// ContentType is worked out only when asked, as loading the system's table of types takes as long as a small prediction.
func (r Resource) ContentType() string {
	const text = "text/plain; charset=utf-8"
	switch {
	case r.extension == ".css":
		return "text/css; charset=utf-8"
	case r.declared && json.Valid([]byte(r.Body)):
		return "application/json"
	case r.declared, r.extension == "":
		return text
	case IsTypeScript(r.extension):
		return "text/javascript; charset=utf-8"
	}
	return cmp.Or(mime.TypeByExtension(r.extension), text)
}

// Resource is the answer that the directive declares.
func (u URL) Resource() Resource {
	name, _, _ := strings.Cut(u.Path, "?")
	return Resource{Body: u.Body, Takes: u.Takes, declared: true, extension: path.Ext(name)}
}

// ServedPath is where a page's server has the program's own file.
func (p *Program) ServedPath() string { return "/" + filepath.Base(p.Path) }

// Serve answers a page's request from the declared URLs, and then from the files in the program's folder.
func (p *Program) Serve(address *url.URL) (Resource, bool) {
	if resource, declared := p.Declared(address); declared {
		return resource, true
	}
	body, found := p.Source, true
	if address.Path != p.ServedPath() {
		body, found = readVisible(filepath.Dir(p.Path), strings.TrimPrefix(address.Path, "/"))
	}
	if !found {
		return Resource{}, false
	}
	if IsTypeScript(address.Path) && address.Path != p.ServedPath() {
		if code, bad := StripTypes(p.ServedFile(address.String()), body); bad == nil {
			body = code
		}
	}
	return Resource{Body: body, extension: path.Ext(address.Path)}, true
}

// readVisible reads a regular file inside a folder. Neither its name nor the one that its links
// lead to may have a part that starts with a dot, which keeps a page from .env and .git.
func readVisible(folder, name string) (string, bool) {
	if isHidden(name) || strings.Contains(name, `\`) {
		return "", false
	}
	folder, err := filepath.EvalSymlinks(folder)
	if err != nil {
		return "", false
	}
	target, err := filepath.EvalSymlinks(filepath.Join(folder, name))
	if err != nil {
		return "", false
	}
	// A target outside the folder starts with two dots.
	inside, err := filepath.Rel(folder, target)
	if err != nil || isHidden(filepath.ToSlash(inside)) {
		return "", false
	}
	if info, err := os.Stat(target); err != nil || !info.Mode().IsRegular() {
		return "", false
	}
	content, err := os.ReadFile(target)
	return string(content), err == nil
}

// isHidden makes an exception of the folder in which pnpm keeps the packages that it links to.
func isHidden(name string) bool {
	return strings.Contains(strings.ReplaceAll("/"+name, "/node_modules/.pnpm/", "/node_modules/"), "/.")
}
