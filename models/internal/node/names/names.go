// Package names knows the members of everything that real builds of Node hand out, so that the model can refuse those it lacks.
package names

import (
	_ "embed" // for names.txt
	"slices"
	"sort"
	"strconv"
	"strings"
	"unicode"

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
	uncertain = "-?"
	// absent is for one that only other versions have.
	absent = "-x"
)

// A surface answers from the list for one version of Node.
type surface struct {
	// below and above are the bits of the nearest listed builds, within the version's own major if it has any.
	below, above uint64
	answers      map[string]string
}

// Define gives the realm's library host.names(owner), which answers for a version such as 24.12.0.
func Define(realm *execution.Realm, version string) {
	s, vm := newSurface(parseRelease(version)), realm.VM
	realm.DefineStateless("names", func(args engine.Args) engine.Value { return vm.String(s.membersOf(vm.Text(args.At(0)))) })
	realm.DefineStateless("namedGlobals", func(engine.Args) engine.Value { return vm.String(s.namedGlobals(realm.Program.Source)) })
	realm.DefineStateless("callerIsLibrary", func(engine.Args) engine.Value {
		return engine.Boolean(realm.CallerIsLibrary("internal/names", "internal/incomplete"))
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
	return &surface{below: 1 << below, above: 1 << above, answers: map[string]string{}}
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

// membersOf gives a name and a kind for each of an owner's members, all separated by tabs.
func (s *surface) membersOf(owner string) string {
	if answer, known := s.answers[owner]; known {
		return answer
	}
	var order []string
	kinds, builds := map[string]string{}, map[string]uint64{}
	for _, line := range slices.Backward(linesOf(owner)) {
		fields := strings.Split(line, "\t")
		bits, _ := strconv.ParseUint(fields[0], 16, 64) // a test reads every line
		for _, member := range fields[1:] {
			name, kind, _ := strings.Cut(member, " ")
			if builds[name] == 0 {
				order = append(order, name)
			}
			builds[name] |= bits
			if bits&s.below != 0 {
				kinds[name] = kind
			}
		}
	}
	var fields []string
	for _, name := range order {
		switch builds[name] & (s.below | s.above) {
		case s.below | s.above:
			fields = append(fields, name, kinds[name])
		case 0:
			fields = append(fields, name, absent)
		default:
			fields = append(fields, name, uncertain)
		}
	}
	s.answers[owner] = strings.Join(fields, "\t")
	return s.answers[owner]
}

// namedGlobals is membersOf for those globals that are words of a source.
func (s *surface) namedGlobals(source string) string {
	words := map[string]bool{}
	for word := range strings.FieldsFuncSeq(source, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		words[word] = true
	}
	var named []string
	for member := range slices.Chunk(strings.Split(s.membersOf("globalThis"), "\t"), 2) {
		if words[member[0]] {
			named = append(named, member...)
		}
	}
	return strings.Join(named, "\t")
}
