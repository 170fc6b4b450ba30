package node

import (
	"slices"
	"strings"

	"evbench/programs"
)

// mentions lists the things that are only worth watching in a program that may use them.
type mentions struct {
	Files       bool `json:"files"`
	Date        bool `json:"date"`
	Random      bool `json:"random"`
	Timers      bool `json:"timers"`
	Sleep       bool `json:"sleep"`
	Refresh     bool `json:"refresh"`
	Performance bool `json:"performance"`
	PerfHooks   bool `json:"perfHooks"`
	Promises    bool `json:"promises"`
	Stack       bool `json:"stack"`
	Crypto      bool `json:"crypto"`
	Messages    bool `json:"messages"`
	Threads     bool `json:"threads"`
	HTTP        bool `json:"http"`
	Fetch       bool `json:"fetch"`
	Lookups     bool `json:"lookups"`
	Packages    bool `json:"packages"`
}

func mentionsOf(code programs.Graph) mentions {
	text := code.Text()
	return mentions{
		Files:       code.MayUse("fs"),
		HTTP:        code.MayLoad("http"),
		Fetch:       code.MayUse("fetch"),
		Lookups:     code.MayLoad("http") || code.MayLoad("net") || code.MayLoad("dns") || code.MayUse("fetch"),
		Date:        code.MayUse("Date"),
		Random:      code.MayUse("random"),
		Timers:      code.MayLoad("timers"),
		Sleep:       code.MayUse("timers/promises") || code.MayUse("promisify") || code.MayLoad("timers"),
		Refresh:     code.MayUse("refresh"),
		Performance: code.MayUse("performance"),
		PerfHooks:   code.MayLoad("perf_hooks"),
		Promises:    code.MayUse("promises"),
		Stack:       strings.Contains(text, "stack"),
		// A message that is taken from its port is never delivered, which would put the later ones out of step.
		Messages: strings.Contains(text, "MessageChannel") && !strings.Contains(text, "receiveMessageOnPort"),
		Threads:  strings.Contains(text, "worker_threads"),
		Crypto:   code.MayLoad("crypto"),
		Packages: code.Opaque,
	}
}

// consoleMethods lists the methods that the program may use and that Node builds on console.log.
func consoleMethods(code programs.Graph) []string {
	methods := []string{"table", "count", "group", "groupCollapsed", "timeEnd", "timeLog"}
	return slices.DeleteFunc(methods, func(method string) bool { return !code.MayUse(method) })
}
