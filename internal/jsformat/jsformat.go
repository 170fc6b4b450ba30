// Package jsformat holds the one JavaScript value formatter that the models and
// the Chrome probe share, so that an object prints the same way in all of them.
package jsformat

import _ "embed" // for the JavaScript

// Source is a function expression, (function (internals) {...}), that returns
// {format, formatWithOptions, inspect} with the behaviour of Node's util
// functions of those names. It uses nothing beyond the language itself.
//
// The optional internals object supplies what the language hides:
//
//	promiseState(p)  ['pending'], ['fulfilled', value] or ['rejected', reason]
//	page             true to print DOM nodes and events as short tags
//	unmodelled(api)  called for an option or a value that cannot be printed exactly
//	unprintable(v)   the name of an object whose members differ from those of the real one
//	bareSymbolKeys   true to print {Symbol(a): 1} and not {[Symbol(a)]: 1}
//	hiddenByteLength true to print an ArrayBuffer's length as [byteLength]
var Source = "(function (internals) {\n'use strict';\n" +
	"const helpers = { ..." + keysJS + "(), ..." + textJS + "() };\n" +
	"Object.assign(helpers, " + labelsJS + "(helpers));\n" +
	"const inspect = " + inspectJS + "(internals ?? {}, helpers, " + layoutJS + "(helpers), " + shapesJS + ");\n" +
	"const { format, formatWithOptions } = " + formatJS + "(helpers, inspect);\n" +
	"return { format, formatWithOptions, inspect };\n})"

// The parts of Source. Each is a function expression.
var (
	//go:embed js/keys.js
	keysJS string
	//go:embed js/text.js
	textJS string
	//go:embed js/labels.js
	labelsJS string
	//go:embed js/layout.js
	layoutJS string
	//go:embed js/shapes.js
	shapesJS string
	//go:embed js/inspect.js
	inspectJS string
	//go:embed js/format.js
	formatJS string
)
