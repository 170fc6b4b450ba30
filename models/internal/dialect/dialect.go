// Package dialect makes the embedded engine, QuickJS, behave as V8 does.
//
// It works at three moments: [Builtins] adjusts a new realm, [Lower] rewrites a program
// before it runs, and [Reword] translates the error messages that the program prints.
package dialect

import _ "embed" // for the JavaScript half of the package

// Builtins is a function expression, (function (has, unmodelled, localized, firstUse) {...}), to run in every new realm.
// It gives the realm the built-ins of the modelled version. Their bodies are in [Runtime].
// It passes to localized the text that a real runtime would write in the user's locale.
//
//go:embed js/builtins.js
var Builtins string

// Runtime is a function expression, (function (has, otherFrames) {...}), whose result is the global __evbench.
// It should run once, when that global is first read. It calls otherFrames for each
// stack trace that the program reads, and changes the frames if that returns text: what the program may search them for.
var Runtime = "(function (has, otherFrames) {\n" +
	"const iteration = " + iterationJS + "(has);\n" +
	"return { ...iteration, ..." + generatorsJS + "(has, iteration), ..." + countingJS + "(), ..." +
	errorsJS + "(has, otherFrames), ..." + localeJS + "(), ..." + sortingJS + "(has), ..." + disposalJS + "() };\n})"

// The parts of Runtime. Each is a function expression that returns some of its members.
var (
	//go:embed js/iteration.js
	iterationJS string
	//go:embed js/generators.js
	generatorsJS string
	//go:embed js/counting.js
	countingJS string
	//go:embed js/errors.js
	errorsJS string
	//go:embed js/locale.js
	localeJS string
	//go:embed js/sorting.js
	sortingJS string
	//go:embed js/disposal.js
	disposalJS string
)
