package reports

import (
	"fmt"
	"hash/crc32"
	"net/url"
	"slices"
	"strings"

	"evbench/results"
)

// A link into the page names a program and a result by what they are, never by where they stand, so that it
// also works in a report that merges this one with others. page/address.js reads it.

// linkName is the same for a checkout on Windows.
func (p *program) linkName() string {
	return strings.ToValidUTF8(strings.ReplaceAll(p.name, `\`, "/"), "\ufffd")
}

// identifySides tells apart the results of one program and runtime that come from different runs.
func (p *program) identifySides(file results.File) {
	for i, s := range p.sides {
		var run results.Run
		if number := file.RunNumber(s.Result); number > 0 {
			run = file.Runs[number-1]
		}
		identity := fmt.Sprintln(p.source, s.Model, s.Runtime, run.Started, run.OS, run.Arch, run.Machine)
		for p.sides[i].id == "" || slices.ContainsFunc(p.sides[:i], func(other side) bool { return other.id == p.sides[i].id }) {
			p.sides[i].id = fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(identity+p.sides[i].id)))[:5]
		}
	}
}

// link leads to a side. With "&ordering=N" after it, it leads to that ordering.
func (p *program) link(s side) string {
	return p.linkByName() + "&runtime=" + url.QueryEscape(runtimeLabel(s.Result)) + "&run=" + s.id
}

func (p *program) linkByName() string {
	return "#program=" + strings.ReplaceAll(url.QueryEscape(p.linkName()), "%2F", "/")
}

// landing leads to the ordering that makes a program fail, or else to the program.
func (p *program) landing(hasNamesake bool) string {
	for _, s := range p.sides {
		if number := s.counterExampleNumber(); number > 0 {
			return fmt.Sprintf("%s&ordering=%d", p.link(s), number)
		}
	}
	if hasNamesake {
		return p.link(p.sides[0])
	}
	return p.linkByName()
}

func (s side) counterExampleNumber() int {
	for _, claim := range s.Claims {
		if claim.Standing == results.Broken && claim.Ordering > 0 {
			return claim.Ordering
		}
	}
	if !s.Disagrees() {
		return 0
	}
	return 1 + slices.IndexFunc(s.Orderings, s.contradicts)
}
