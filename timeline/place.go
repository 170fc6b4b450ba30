package timeline

import (
	"cmp"
	"fmt"
	"strings"
)

// A Place is a line of source. The zero Place is an unknown one.
type Place struct {
	// File is empty for the program's own file. Any other is named from the working directory, with forward slashes.
	File string `json:"file,omitempty"`
	// Line counts from 1.
	Line int `json:"line,omitzero"`
	// Package is the installed package that the line called, or that holds it.
	Package string `json:"package,omitempty"`
}

// InPackage reports whether the line is a package's own, not the user's.
func (p Place) InPackage() bool { return p.Package != "" && strings.Contains(p.File, "node_modules/") }

// Within names what a package schedules from its own callback by the user's line that led to that callback.
func (p Place) Within(callback Place) Place {
	if p.InPackage() && callback.Package != "" && !callback.InPackage() {
		return callback
	}
	return p
}

// Known reports whether the place names a line.
func (p Place) Known() bool { return p.Line > 0 }

// MainLine is the line if it is in the program's own file, and otherwise 0.
func (p Place) MainLine() int {
	if p.File != "" {
		return 0
	}
	return p.Line
}

// String gives "line 12" in the program's own file, "lib/store.js:12" in another, and "line 12 (lodash)" for a call of a package.
func (p Place) String() string {
	text := fmt.Sprintf("%s:%d", p.File, p.Line)
	if p.File == "" {
		text = fmt.Sprintf("line %d", p.Line)
	}
	if p.Package != "" && !p.InPackage() {
		text += " (" + p.Package + ")"
	}
	return text
}

// Compare orders places by file and then by line, with the program's own file first.
func (p Place) Compare(other Place) int {
	return cmp.Or(cmp.Compare(p.File, other.File), cmp.Compare(p.Line, other.Line), cmp.Compare(p.Package, other.Package))
}
