// Package site is the page's server as the model sees it: what each address answers, and what a script there is called.
package site

import (
	"net/url"
	"strings"

	"evbench/programs"
)

// A Site is the server of one program.
type Site struct {
	program *programs.Program
	// Main is the address of the main file.
	Main      *url.URL
	responses map[string]Response
}

// A Response is the answer to a request.
type Response struct {
	programs.Resource
	Found bool
}

// New returns a site that has read nothing yet.
func New(program *programs.Program) *Site {
	return &Site{program: program, Main: &url.URL{Path: program.ServedPath()}, responses: map[string]Response{}}
}

// Resolve returns nil for an address on another host.
func Resolve(base *url.URL, reference string) *url.URL {
	address, err := base.Parse(strings.TrimSpace(reference))
	if err != nil || address.Scheme != "" || address.Host != "" {
		return nil
	}
	address.Fragment = ""
	return address
}

// Get reads each address once, so that every execution sees the same.
func (s *Site) Get(address *url.URL) Response {
	found, known := s.responses[address.String()]
	if !known {
		found = s.find(address)
		s.responses[address.String()] = found
	}
	return found
}

func (s *Site) find(address *url.URL) Response {
	served, found := s.program.Serve(address)
	served.Body = strings.TrimPrefix(served.Body, "\ufeff")
	if !found {
		served.Body = "404 page not found\n"
	}
	return Response{served, found}
}

// FileName is what a script at an address is compiled as.
func (s *Site) FileName(address *url.URL) string {
	if address.String() == s.Main.String() {
		return s.program.Path
	}
	return address.String()
}

// AddressOf undoes FileName.
func (s *Site) AddressOf(file string) *url.URL {
	if address := Resolve(s.Main, file); file != s.program.Path && address != nil {
		return address
	}
	return s.Main
}
