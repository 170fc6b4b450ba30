package programs

import "net/url"

// Declared gives the answer of the url directive for an address. One that matches the query too is preferred.
func (p *Program) Declared(address *url.URL) (Resource, bool) {
	for _, wanted := range []string{address.RequestURI(), address.Path + "?" + address.RawQuery, address.EscapedPath(), address.Path} {
		for _, declared := range p.URLs {
			if declared.Path == wanted {
				return declared.Resource(), true
			}
		}
	}
	return Resource{}, false
}
