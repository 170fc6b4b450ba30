package browser

import (
	"net/url"
	"strings"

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
	programs.Resource
	found bool
}

func newSite(program *programs.Program) *site {
	return &site{program: program, main: &url.URL{Path: program.ServedPath()}, resources: map[string]resource{}}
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
	served, found := s.program.Serve(address)
	if served.Body = strings.TrimPrefix(served.Body, "\ufeff"); !found {
		served.Body = "404 page not found\n"
	}
	return resource{served, found}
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
