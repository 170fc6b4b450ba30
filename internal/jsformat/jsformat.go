// Package jsformat holds the one JavaScript value formatter that the models and
// the Chrome probe share, so that an object prints the same way in all of them.
package jsformat

import _ "embed"

// Source is a function expression, (function (internals) {...}), that returns
// {format, formatWithOptions, inspect} with the behaviour of Node's util
// functions of those names. It uses nothing beyond the language itself.
//
// The optional internals object supplies what the language hides:
//
//	promiseState(p)  ['pending'], ['fulfilled', value] or ['rejected', reason]
//	page             true to print DOM nodes and events as short tags
//	unmodelled(api)  called for an option or a value that cannot be printed exactly
//	bareSymbolKeys   true to print {Symbol(a): 1} and not {[Symbol(a)]: 1}
//	hiddenByteLength true to print an ArrayBuffer's length as [byteLength]
//
//go:embed format.js
var Source string
