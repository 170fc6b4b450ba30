package browser

import (
	"cmp"
	"encoding/json"
	"io/fs"
	"mime"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"evbench/programs"
)

// A site is the page's server: the declared URLs, then the files in the program's folder.
type site struct {
	program *programs.Program
	// main is the address of the main file.
	main      *url.URL
	resources map[string]resource
}

// A resource is the answer to a request.
type resource struct {
	found, isJSON bool
	// extension is a file's. It is looked up only when asked, as loading the table of types takes as long as a small prediction.
	extension, body string
	takes           time.Duration
}

func (r resource) contentType() string {
	const text = "text/plain; charset=utf-8"
	switch {
	case r.isJSON:
		return "application/json"
	case r.extension == "":
		return text
	}
	return cmp.Or(mime.TypeByExtension(r.extension), text)
}

func newSite(program *programs.Program) *site {
	return &site{program: program, main: &url.URL{Path: "/" + filepath.Base(program.Path)}, resources: map[string]resource{}}
}

// resolve returns nil for an address on another host.
func resolve(base *url.URL, reference string) *url.URL {
	address, err := base.Parse(strings.TrimSpace(reference))
	if err != nil || address.Scheme != "" || address.Host != "" {
		return nil
	}
	address.Fragment = ""
	return address
}

// get reads each address once, so that every execution sees the same.
func (s *site) get(address *url.URL) resource {
	found, known := s.resources[address.String()]
	if !known {
		found = s.find(address)
		s.resources[address.String()] = found
	}
	return found
}

func (s *site) find(address *url.URL) resource {
	for _, wanted := range []string{address.RequestURI(), address.Path + "?" + address.RawQuery, address.EscapedPath(), address.Path} {
		for _, declared := range s.program.URLs {
			if declared.Path == wanted {
				return resource{found: true, isJSON: json.Valid([]byte(declared.Body)), body: declared.Body, takes: declared.Takes}
			}
		}
	}
	if body, ok := s.read(address.Path); ok {
		return resource{found: true, extension: path.Ext(address.Path), body: body}
	}
	return resource{body: "404 page not found\n"}
}

// read returns a regular file in the program's folder, unless it or a folder above it is hidden.
func (s *site) read(name string) (string, bool) {
	if name == s.main.Path {
		return s.program.Source, true
	}
	if strings.Contains(name, "/.") || strings.Contains(name, `\`) {
		return "", false
	}
	root, err := os.OpenRoot(filepath.Dir(s.program.Path))
	if err != nil {
		return "", false
	}
	defer func() { _ = root.Close() }()
	if info, err := fs.Stat(root.FS(), name[1:]); err != nil || !info.Mode().IsRegular() {
		return "", false
	}
	content, err := root.ReadFile(name[1:])
	return strings.TrimPrefix(string(content), "\ufeff"), err == nil
}

// fileName is what a script at an address is compiled as.
func (s *site) fileName(address *url.URL) string {
	if address.String() == s.main.String() {
		return s.program.Path
	}
	return address.String()
}

// addressOf undoes fileName.
func (s *site) addressOf(file string) *url.URL {
	if address := resolve(s.main, file); file != s.program.Path && address != nil {
		return address
	}
	return s.main
}
