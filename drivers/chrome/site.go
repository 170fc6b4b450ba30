package chrome

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/url"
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
	main := program.ServedPath()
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
	if r.URL.Path == s.main && !s.program.Page && r.Header.Get("Sec-Fetch-Dest") == "script" {
		if r.URL.RawQuery == s.version {
			w.Header().Set("Cache-Control", "max-age=3600, immutable")
		}
		write(w, javaScriptType, s.text)
		return true
	}
	resource, found := s.program.Serve(r.URL)
	if found && sleep(r.Context(), resource.Takes) {
		s.send(w, r, resource.ContentType(), resource.Body)
	}
	return found
}

func (s *site) send(w http.ResponseWriter, r *http.Request, contentType, body string) {
	switch r.Header.Get("Sec-Fetch-Dest") {
	case "script":
		s.scan(r.URL.Path, body)
		write(w, javaScriptType, announce(strings.TrimPrefix(body, "\ufeff")))
	case "worker":
		s.scan(r.URL.Path, body)
		write(w, javaScriptType, prepend(watchWorker(), strings.TrimPrefix(body, "\ufeff")))
	case "sharedworker", "iframe":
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
