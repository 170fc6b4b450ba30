package timeline

import (
	"cmp"
	"fmt"
)

// A Place is a line of source. The zero Place is an unknown one.
type Place struct {
	// File is empty for the program's own file. Any other is named from the working directory, with forward slashes.
	File string `json:"file,omitempty"`
	// Line counts from 1.
	Line int `json:"line,omitzero"`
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

// String gives "line 12" in the program's own file, and "lib/store.js:12" in another.
func (p Place) String() string {
	if p.File == "" {
		return fmt.Sprintf("line %d", p.Line)
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// Compare orders places by file and then by line, with the program's own file first.
func (p Place) Compare(other Place) int {
	return cmp.Or(cmp.Compare(p.File, other.File), cmp.Compare(p.Line, other.Line))
}
