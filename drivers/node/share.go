package node

import (
	"slices"
	"strings"

	"evbench/drivers"
	"evbench/internal/lazy"
	"evbench/programs"
	"evbench/runtimes"
)

// statelessModules are the built-in modules that leave nothing behind once the
// loop has run dry, apart from the calls in statefulWords.
const statelessModules = `assert assert/strict buffer crypto events fs fs/promises os path perf_hooks
	stream stream/promises string_decoder timers timers/promises url util`

// statefulWords name what outlives a trial, or tells one process from another.
// Each list counts in a program that has the first word, so that a variable
// named open or mark costs the others nothing.
const statefulWords = `unref
eval
fetch
AbortSignal
__proto__
getPrototypeOf
fs open openSync opendir opendirSync watch watchFile
util deprecate defaultOptions
events captureRejections
stream setDefaultHighWaterMark
os setPriority
perf_hooks monitorEventLoopDelay PerformanceObserver
performance mark measure eventLoopUtilization nodeTiming timeOrigin`

var (
	identifiers = lazy.Regexp(`[A-Za-z_$][\w$]*`)
	comments    = lazy.Regexp(`(?m)^\s*//.*$`)
	// harmlessUses are the only ways in which a shared trial may touch these objects.
	harmlessUses = lazy.Regexp(`\bprocess\.(nextTick|hrtime|std(out|err)\.write|platform|version|cwd)\b|` +
		`\bconsole\.(log|info|debug|error|warn|table|dir|assert)\b|\brequire\.main\s*[=!]=`)
	otherUses = lazy.Regexp(`\b(process|console|require|global|globalThis)(\.\w|\[)|[=(,]\s*(process|console|global|globalThis)\s*[;,)\n]|` +
		`\bimport\s*\(|\bref\s*:`)
)

// sharing is what the probe needs to know to guard a shared process: its module ./shared.
type sharing struct {
	Modules []string `json:"modules"`
	// Words are the identifiers in the program, and so the globals that it can reach.
	Words []string `json:"words"`
}

// canShare says whether a job's trials may follow one another in one process.
// js/leaks.js checks again after each of them, for what no search of the text can find.
func canShare(kind runtimes.Kind, job drivers.Job, code programs.Graph) (sharing, bool) {
	program := job.Program
	if kind != runtimes.Node || job.Serial || program.Module || len(program.SlowFiles)+len(program.URLs) > 0 || code.Opaque {
		return sharing{Modules: []string{}, Words: []string{}}, false
	}
	text := comments().ReplaceAllString(code.Text(), "")
	words := identifiers().FindAllString(text, -1)
	slices.Sort(words)
	shared := sharing{Modules: append([]string{}, code.Builtins...), Words: append([]string{}, slices.Compact(words)...)}
	stateless := strings.Fields(statelessModules)
	return shared, !slices.ContainsFunc(shared.Modules, func(name string) bool { return !slices.Contains(stateless, name) }) &&
		!namesState(shared.Words) && !otherUses().MatchString(harmlessUses().ReplaceAllString(text, ""))
}

func namesState(sortedWords []string) bool {
	named := func(word string) bool {
		_, found := slices.BinarySearch(sortedWords, word)
		return found
	}
	for line := range strings.Lines(statefulWords) {
		if words := strings.Fields(line); named(words[0]) && (len(words) == 1 || slices.ContainsFunc(words[1:], named)) {
			return true
		}
	}
	return false
}
