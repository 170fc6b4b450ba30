// Package names knows the members of everything that real builds of Node hand out, so that the model can refuse those it lacks.
package names

import (
	_ "embed" // for names.txt
	"iter"
	"regexp"
	"slices"
	"sort"
	"strconv"
	"strings"

	"evbench/models/internal/dialect"
	"evbench/models/internal/engine"
	"evbench/models/internal/execution"
)

// list is written by `make names`.
//
// Its fields are separated by tabs. The first line holds the builds, oldest first. The other lines are
// sorted, and each holds an owner such as fs or net.Socket.prototype, a hexadecimal number with a bit
// for each build, and the members that those builds give that owner. A member is its name, a space,
// + if it is enumerable or else -, and one of these:
//
//	fN      a function of length N
//	cOWNER  a function that has members of its own
//	oOWNER  an object
//	=JSON   a constant, which is undefined if there is no JSON
//	?       any other value, or a field of the instances of a prototype
//
// The member ^ is the object that the owner inherits from, @x is Symbol.x, and @@x is Symbol.for('x').
// The members of the owner builtins are the modules.
//
//go:embed names.txt
var list string

// The kinds of member that depend on the version asked about.
const (
	// uncertain is for one that came or went between two of the listed builds.
	uncertain = "-u"
	// absent is for one that only other versions have.
	absent = "-x"
)

// A surface answers from the list for one version of Node.
type surface struct {
	// below and above are the bits of the nearest listed builds, within the version's own major if it has any.
	below, above uint64
}

// longSource is the size from which a program is not searched for the names that it uses, which would cost more than it saves.
const longSource = 8 << 10

// Define gives the realm's library host.names(owner), which answers for a version such as 24.12.0.
// host.usedNames(owner) leaves out the members that the program's main file cannot touch, where that is certain.
func Define(realm *execution.Realm, version string) {
	s, vm := newSurface(parseRelease(version)), realm.VM
	var words map[string]bool
	var all bool
	if len(realm.Program.Source) < longSource {
		words, all = dialect.Words(realm.Program.Source)
		// The exports of a built-in module are fixed by its first import, which may come before another file is met.
		all = all && (!words["import"] || !s.mayImportFiles(realm.Program.Source))
	}
	define := func(function string, members func(owner string) []string) {
		answers := map[string]string{}
		realm.DefineStateless(function, func(args engine.Args) engine.Value {
			owner := vm.Text(args.At(0))
			if _, known := answers[owner]; !known {
				answers[owner] = strings.Join(members(owner), "\t")
			}
			return vm.String(answers[owner])
		})
	}
	define("names", func(owner string) []string { return s.membersOf(owner, anyMember) })
	define("usedNames", func(owner string) []string {
		// An instance, a symbol and an ancestor are each reached without a name.
		return s.membersOf(owner, func(name, kind string) bool {
			return !all || words[name] || kind[1] == 'c' || name == "prototype" || name[0] == '@' || name == "^"
		})
	})
	define("namedGlobals", func(string) []string {
		return s.membersOf("globalThis", func(name, _ string) bool { return words == nil || words[name] })
	})
	realm.DefineStateless("callerIsLibrary", func(engine.Args) engine.Value {
		return engine.Boolean(realm.CallerIsLibrary("internal/names", "internal/incomplete", "internal/secrets", "builtins", "runtime"))
	})
}

func parseRelease(text string) (release [3]int) {
	for i, part := range strings.SplitN(text, ".", len(release)) {
		release[i], _ = strconv.Atoi(part) // a part that is no number counts as 0
	}
	return release
}

func newSurface(version [3]int) *surface {
	header, _, _ := strings.Cut(list, "\n")
	var builds [][3]int
	for build := range strings.FieldsSeq(header) {
		builds = append(builds, parseRelease(build))
	}
	above, listed := slices.BinarySearchFunc(builds, version, func(a, b [3]int) int { return slices.Compare(a[:], b[:]) })
	below := max(above-1, 0)
	switch {
	case above == len(builds) || builds[below][0] == version[0] && builds[above][0] != version[0]:
		above = below
	case listed || builds[above][0] == version[0] && builds[below][0] != version[0]:
		below = above
	}
	return &surface{below: 1 << below, above: 1 << above}
}

// linesOf finds an owner by bisection, so that a short run reads little of the list.
func linesOf(owner string) (lines []string) {
	prefix := owner + "\t"
	lineAt := func(offset int) int { return strings.LastIndexByte(list[:offset], '\n') + 1 }
	first := sort.Search(len(list), func(offset int) bool { return list[lineAt(offset):] >= prefix })
	for line := range strings.Lines(list[first:]) {
		rest, found := strings.CutPrefix(strings.TrimRight(line, "\r\n"), prefix)
		if !found {
			break
		}
		lines = append(lines, rest)
	}
	return lines
}

func anyMember(_, _ string) bool { return true }

// entriesOf yields each of an owner's entries, as a name and a kind, with the bits of the builds that have it.
func entriesOf(owner string) iter.Seq2[[2]string, uint64] {
	lines := linesOf(owner)
	return func(yield func([2]string, uint64) bool) {
		for _, line := range slices.Backward(lines) {
			hex, members, _ := strings.Cut(line, "\t")
			bits, _ := strconv.ParseUint(hex, 16, 64) // a test reads every line
			for member := range strings.SplitSeq(members, "\t") {
				if name, kind, _ := strings.Cut(member, " "); !yield([2]string{name, kind}, bits) {
					return
				}
			}
		}
	}
}

// membersOf gives a name and a kind, in turn, for each of an owner's members that is wanted in any build.
func (s *surface) membersOf(owner string, wanted func(name, kind string) bool) (fields []string) {
	entries, indexOf := entriesOf(owner), map[string]int{}
	for entry := range entries {
		if _, seen := indexOf[entry[0]]; !seen && wanted(entry[0], entry[1]) {
			indexOf[entry[0]], fields = len(fields)/2, append(fields, entry[0], absent)
		}
	}
	builds := make([]uint64, len(indexOf))
	for entry, bits := range entries {
		if i, kept := indexOf[entry[0]]; kept {
			builds[i] |= bits & (s.below | s.above)
			if bits&s.below != 0 {
				fields[2*i+1] = entry[1]
			}
		}
	}
	for i, bits := range builds {
		if bits != 0 && bits != s.below|s.above {
			fields[2*i+1] = uncertain
		}
	}
	return fields
}

func (s *surface) mayImportFiles(source string) bool {
	for _, match := range regexp.MustCompile(`createRequire|import\s*\(|(?:from|import)\s*['"](?:node:)?([^'"]*)`).FindAllStringSubmatch(source, -1) {
		if !slices.Contains(s.membersOf("builtins", anyMember), match[1]) {
			return true
		}
	}
	return false
}
