// Package dialect makes the embedded engine, QuickJS, behave as V8 does.
package dialect

import _ "embed" // for the JavaScript half of the package

// Runtime is a function expression, (function (has) {...}), whose result is the global __evbench.
//
//go:embed js/runtime.js
var Runtime string

// Builtins is a function expression, (function (has, unmodelled) {...}), to run in every new realm.
//
//go:embed js/builtins.js
var Builtins string

// Difference is one way in which V8 changed between versions of Node.
type Difference struct {
	Name  string // what has is asked
	Since int    // the first Node major that has it
	What  string
}

// Differences lists every name that this package gives to has.
var Differences = []Difference{}

// Lower rewrites what the engine would run differently from V8.
func Lower(source string, has func(string) bool) (string, error) { return source, nil }

// Reword turns the engine's wording of errors in one printed line into V8's.
func Reword(line, source string) (string, [][2]int) { return line, nil }
