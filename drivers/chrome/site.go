package chrome

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"mime"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"evbench/programs"
)

const (
	javaScriptType = "text/javascript; charset=utf-8"
	htmlType       = "text/html; charset=utf-8"
)

// A site is what the server shows to one program.
type site struct {
	program *programs.Program
	// main is the main file's path on the server, and escapedMain its form in an address.
	main, escapedMain string
	// text is the main file as it is served.
	text string
	// version is the query under which the browser may keep it.
	version string

	mu sync.Mutex
	// named grows as the page loads more scripts.
	named   uses
	scanned map[string]bool
}

func newSite(program *programs.Program) *site {
	main := "/" + filepath.Base(program.Path)
	s := &site{
		program:     program,
		main:        main,
		escapedMain: "/" + url.PathEscape(main[1:]),
		version:     fmt.Sprintf("%.8x", sha256.Sum256([]byte(program.Source))),
		named:       uses{}.with(program.Source),
		scanned:     map[string]bool{},
	}
	if !program.Page {
		s.text = announce(program.Source)
	}
	return s
}

func (s *site) uses() uses {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.named
}

// pagePath is the escaped path of the document.
func (s *site) pagePath() string {
	if s.program.Page {
		return s.escapedMain
	}
	return "/"
}

// page is the document, with markup ahead of its first script.
func (s *site) page(markup string, cached bool) string {
	if s.program.Page {
		return announceInline(s.program.Source, markup)
	}
	address := s.escapedMain
	if cached {
		address += "?" + s.version
	}
	return pageHead + markup + scriptTag(address, s.program.Module)
}

// serve answers a request that the page made, and reports whether there was anything to send.
func (s *site) serve(w http.ResponseWriter, r *http.Request) bool {
	if declared, ok := s.declared(r.URL); ok {
		if sleep(r.Context(), declared.Takes) {
			s.send(w, r, bodyType(declared.Body), declared.Body)
		}
		return true
	}
	if r.URL.Path == s.main && !s.program.Page && r.Header.Get("Sec-Fetch-Dest") == "script" {
		if r.URL.RawQuery == s.version {
			w.Header().Set("Cache-Control", "max-age=3600, immutable")
		}
		write(w, javaScriptType, s.text)
		return true
	}
	content, ok := s.read(r.URL.Path)
	if ok {
		s.send(w, r, cmp.Or(mime.TypeByExtension(path.Ext(r.URL.Path)), http.DetectContentType(content)), string(content))
	}
	return ok
}

// declared prefers a declaration that matches the query too.
func (s *site) declared(address *url.URL) (programs.URL, bool) {
	for _, wanted := range []string{address.RequestURI(), address.Path + "?" + address.RawQuery, address.EscapedPath(), address.Path} {
		for _, declared := range s.program.URLs {
			if declared.Path == wanted {
				return declared, true
			}
		}
	}
	return programs.URL{}, false
}

// read returns a regular file in the program's folder, unless it or a folder above it is hidden.
func (s *site) read(name string) ([]byte, bool) {
	if name == s.main {
		return []byte(s.program.Source), true
	}
	if strings.Contains(name, "/.") || strings.Contains(name, `\`) {
		return nil, false
	}
	root, err := os.OpenRoot(filepath.Dir(s.program.Path))
	if err != nil {
		return nil, false
	}
	defer func() { _ = root.Close() }()
	name = strings.TrimPrefix(name, "/")
	if info, err := fs.Stat(root.FS(), name); err != nil || !info.Mode().IsRegular() {
		return nil, false
	}
	content, err := root.ReadFile(name)
	return content, err == nil
}

func (s *site) send(w http.ResponseWriter, r *http.Request, contentType, body string) {
	switch r.Header.Get("Sec-Fetch-Dest") {
	case "script":
		s.scan(r.URL.Path, body)
		write(w, javaScriptType, announce(strings.TrimPrefix(body, "\ufeff")))
	case "worker", "sharedworker", "iframe":
		s.scan(r.URL.Path, body)
		fallthrough
	default:
		write(w, contentType, body)
	}
}

func (s *site) scan(name, text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.scanned[name] {
		s.scanned[name] = true
		s.named = s.named.with(text)
	}
}

func bodyType(body string) string {
	if json.Valid([]byte(body)) {
		return "application/json"
	}
	return "text/plain; charset=utf-8"
}
