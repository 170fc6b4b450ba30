package modules

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
)

// A Format is how Node runs a file.
type Format string

// The formats.
const (
	CommonJS Format = "commonjs"
	Module   Format = "module"
	JSON     Format = "json"
	Addon    Format = "addon"
	// Ambiguous is a file whose name and package.json leave the choice to its syntax.
	Ambiguous Format = "ambiguous"
)

var formatsByExtension = map[string]Format{
	".cjs": CommonJS, ".cts": CommonJS, ".mjs": Module, ".mts": Module, ".json": JSON, ".node": Addon,
}

// FormatByName goes by a file's extension alone.
func FormatByName(path string) Format {
	return cmp.Or(formatsByExtension[strings.ToLower(filepath.Ext(path))], Ambiguous)
}

// Format goes by a file's extension, and then by the type in the nearest package.json.
func (r *Resolver) Format(path string) (Format, *Error) {
	if format := FormatByName(path); format != Ambiguous {
		return format, nil
	}
	own, err := r.scopeOf(filepath.Dir(path))
	if own == nil {
		return Ambiguous, err
	}
	return own.format, nil
}

// Detect settles an ambiguous file as Node does: it is an ES module if it parses only as one. If it
// parses as neither, the reading that gets further wins. errorLine gives 0 for a reading that parses.
// See https://nodejs.org/api/packages.html#syntax-detection.
func Detect(errorLine func(Format) int) Format {
	asCommonJS := errorLine(CommonJS)
	if asCommonJS == 0 {
		return CommonJS
	}
	if asModule := errorLine(Module); asModule == 0 || asModule > asCommonJS {
		return Module
	}
	return CommonJS
}

// builtins are the modules that can be named without "node:".
var builtins = strings.Fields(`_http_agent _http_client _http_common _http_incoming _http_outgoing _http_server _stream_duplex
	_stream_passthrough _stream_readable _stream_transform _stream_wrap _stream_writable _tls_common _tls_wrap assert assert/strict
	async_hooks buffer child_process cluster console constants crypto dgram diagnostics_channel dns dns/promises domain events fs
	fs/promises http http2 https inspector inspector/promises module net os path path/posix path/win32 perf_hooks process punycode
	querystring readline readline/promises repl stream stream/consumers stream/promises stream/web string_decoder sys timers
	timers/promises tls trace_events tty url util util/types v8 vm wasi worker_threads zlib`)

// IsBuiltin reports whether a specifier names a module of Node's own.
func IsBuiltin(specifier string) bool {
	return strings.HasPrefix(specifier, "node:") || slices.Contains(builtins, specifier)
}
