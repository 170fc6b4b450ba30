// Package web holds the JavaScript for web platform APIs that Node and Chrome
// share and that never touch the event loop.
package web

import _ "embed"

// Clone is a function expression that returns {structuredClone, DOMException}.
// Its optional argument is called with an API's name when a value cannot be
// cloned exactly.
//
//go:embed clone.js
var Clone string
