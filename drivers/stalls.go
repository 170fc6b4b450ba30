package drivers

import _ "embed"

// RandomStalls is the JavaScript function expression that every probe uses under --stress.
//
//go:embed stalls.js
var RandomStalls string
