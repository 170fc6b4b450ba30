package document

import (
	"encoding/json"
	"net/url"
	"strings"
	"time"

	"evbench/models/internal/browser/site"
	"evbench/programs/modules"
)

// An ImportMap is all those of a page, merged.
// https://html.spec.whatwg.org/multipage/webappapis.html#import-maps
type ImportMap struct {
	// End is the index of the first node after the last map.
	End int
	// scopes holds the top level under "". Keys that are addresses are absolute.
	scopes map[string]map[string]string
}

// IsAddress is false of a bare specifier, such as "vue".
func IsAddress(specifier string) bool {
	return strings.HasPrefix(specifier, "/") || strings.HasPrefix(specifier, "./") || strings.HasPrefix(specifier, "../") ||
		strings.Contains(specifier, ":")
}

// absolute leaves a bare specifier, and an address on another host, as they are.
func absolute(base *url.URL, specifier string) string {
	if address := site.Resolve(base, specifier); address != nil && IsAddress(specifier) {
		return address.String()
	}
	return specifier
}

// add reports whether Chrome would take the whole of a map. An earlier map's entries stay.
func (m *ImportMap) add(page *url.URL, text string) bool {
	var given struct {
		Imports   map[string]string
		Scopes    map[string]map[string]string
		Integrity map[string]string
	}
	if json.Unmarshal([]byte(text), &given) != nil || len(given.Integrity) > 0 {
		return false
	}
	valid := m.addScope(page, "", given.Imports)
	for scope, entries := range given.Scopes {
		if address := site.Resolve(page, scope); address != nil {
			valid = m.addScope(page, address.String(), entries) && valid
		}
	}
	return valid
}

func (m *ImportMap) addScope(page *url.URL, scope string, entries map[string]string) bool {
	if m.scopes == nil {
		m.scopes = map[string]map[string]string{}
	}
	if m.scopes[scope] == nil {
		m.scopes[scope] = map[string]string{}
	}
	for key, target := range entries {
		if !IsAddress(target) || strings.HasSuffix(key, "/") && !strings.HasSuffix(target, "/") {
			return false
		}
		key = absolute(page, key)
		if m.scopes[scope][key] == "" {
			m.scopes[scope][key] = absolute(page, target)
		}
	}
	return true
}

// covers reports whether a key of the map is the name, or a folder that holds it.
func covers(key, name string) bool {
	return key == name || strings.HasSuffix(key, "/") && strings.HasPrefix(name, key)
}

// Resolve gives the address that a specifier stands for, or the specifier if it is bare and has no entry.
// The longest scope that has an entry wins, and in it the longest key.
func (m *ImportMap) Resolve(referrer *url.URL, specifier string) string {
	name := absolute(referrer, specifier)
	resolved, bestScope, bestKey := name, -1, 0
	for scope, entries := range m.scopes {
		if scope != "" && !covers(scope, referrer.String()) {
			continue
		}
		for key, target := range entries {
			if covers(key, name) && (len(scope) > bestScope || len(scope) == bestScope && len(key) > bestKey) {
				resolved, bestScope, bestKey = target+name[len(key):], len(scope), len(key)
			}
		}
	}
	return resolved
}

// A Download is what must arrive before a script can run.
type Download struct {
	// Takes is the declared time of the slowest chain of imports, and Rounds the length of the longest, less one.
	Takes  time.Duration
	Rounds int
	Bytes  int
}

// Download follows a script's static imports, each of which is asked for when its importer has come.
func (d *Document) Download(s *Script, server *site.Site) Download {
	if s.download != nil {
		return *s.download
	}
	type file struct {
		address *url.URL
		source  string
		Download
	}
	first := file{address: server.Main, source: d.textOf(s.Element)}
	if s.Address != nil {
		response := server.Get(s.Address)
		first = file{s.Address, response.Body, Download{Takes: response.Takes}}
	}
	s.download = &Download{}
	seen := map[string]bool{first.address.String(): true}
	for queue := []file{first}; len(queue) > 0; queue = queue[1:] {
		f := queue[0]
		*s.download = Download{max(s.download.Takes, f.Takes), max(s.download.Rounds, f.Rounds), s.download.Bytes + len(f.source)}
		if !s.Module {
			break
		}
		for _, specifier := range staticImports(f.source) {
			if address := site.Resolve(f.address, d.Imports.Resolve(f.address, specifier)); address != nil && !seen[address.String()] {
				seen[address.String()] = true
				response := server.Get(address)
				queue = append(queue, file{address, response.Body, Download{Takes: f.Takes + response.Takes, Rounds: f.Rounds + 1}})
			}
		}
	}
	return *s.download
}

func staticImports(source string) (specifiers []string) {
	for _, load := range modules.Loads(source) {
		if load.Method == modules.Import && load.Specifier != "" && !strings.HasSuffix(strings.TrimSpace(source[:load.Offset-1]), "(") {
			specifiers = append(specifiers, load.Specifier)
		}
	}
	return specifiers
}
