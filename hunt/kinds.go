package hunt

import "strings"

// A Kind is a family of operations that a hunt can be told to leave alone.
type Kind string

// The kinds.
const (
	Files    Kind = "files"
	Network  Kind = "network"
	Children Kind = "children"
	// Work is compression and cryptography.
	Work Kind = "work"
	// Timers stands for the stalls that make timers due together.
	Timers Kind = "timers"
)

// Kinds lists the names of the kinds.
func Kinds() []string {
	return []string{string(Files), string(Network), string(Children), string(Work), string(Timers)}
}

func kindOf(what string) Kind {
	switch family, _, _ := strings.Cut(what, "."); family {
	case "fs":
		return Files
	case "net", "socket", "tls", "dns":
		return Network
	case "child", "pipe", "worker":
		return Children
	case "setTimeout", "setInterval":
		return Timers
	default:
		return Work
	}
}
