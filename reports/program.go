package reports

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"evbench/results"
	"evbench/runtimes"
)

// A program is all the results for one source file, side by side.
type program struct {
	name   string
	source string
	sides  []side
	rows   []row
	status results.Status
	// differs says that some ordering is in one side and not in another.
	differs bool
}

// A side is a result with a label that tells it from the program's others.
type side struct {
	results.Result
	label string
	// id does the same in links.
	id string
}

// A row is one ordering, matched across the sides.
type row struct {
	ordering results.Ordering
	// numbers holds the ordering's number in each side, or 0.
	numbers []int
	differs bool
}

// programsOf groups results: failures first, then programs whose sides differ.
func programsOf(file results.File) []*program {
	var programs []*program
	byName := map[string][]*program{}
	for _, result := range file.Results {
		// A checkout on Windows has its own slashes and line ends.
		name, source := strings.ReplaceAll(result.Program, `\`, "/"), strings.ReplaceAll(result.Source, "\r\n", "\n")
		at := slices.IndexFunc(byName[name], func(p *program) bool { return p.source == source || p.source == "" || source == "" })
		if at < 0 {
			at = len(byName[name])
			byName[name] = append(byName[name], &program{name: result.Program})
			programs = append(programs, byName[name][at])
		}
		p := byName[name][at]
		p.source = cmp.Or(p.source, source)
		p.sides = append(p.sides, side{Result: result})
		p.status = p.status.Worse(result.Status())
	}
	for _, p := range programs {
		p.labelSides(file, runtimeLabel)
		if len(byName[strings.ReplaceAll(p.name, `\`, "/")]) > 1 {
			p.nameFiles(file)
		}
		p.identifySides(file)
		p.matchOrderings()
	}
	slices.SortStableFunc(programs, func(a, b *program) int {
		return cmp.Or(b.status.Severity()-a.status.Severity(), trueFirst(a.differs, b.differs))
	})
	return programs
}

// nameFiles tells a program from another version of it, by the file that each result came from.
func (p *program) nameFiles(file results.File) {
	for i, side := range p.sides {
		if name := file.RunOf(side.Run).File; !strings.HasSuffix(side.label, name) {
			p.sides[i].label += " " + name
		}
	}
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	default:
		return 1
	}
}

// labelSides names each side by its runtime, then adds only what tells namesakes apart.
func (p *program) labelSides(file results.File, label func(results.Result) string) {
	for i := range p.sides {
		p.sides[i].label = label(p.sides[i].Result)
	}
	details := []func(int) string{
		func(i int) string { return p.sides[i].Model },
		func(i int) string { return cmp.Or(p.sides[i].Runtime, &results.Runtime{}).Binary },
		func(i int) string { return platform(file, p.sides[i].Result) },
		func(i int) string { return file.RunOf(p.sides[i].Run).File },
		func(i int) string { return fmt.Sprintf("(%d)", i+1) },
	}
	for _, detail := range details {
		first, varies := map[string]string{}, map[string]bool{}
		for i, side := range p.sides {
			if known, ok := first[side.label]; !ok {
				first[side.label] = detail(i)
			} else if known != detail(i) {
				varies[side.label] = true
			}
		}
		for i, side := range p.sides {
			if varies[side.label] {
				p.sides[i].label = strings.TrimSpace(side.label + " " + detail(i))
			}
		}
	}
}

// runtimeLabel leaves Chrome's long version to the method, but for its major.
func runtimeLabel(result results.Result) string {
	if result.Runtime == nil || runtimes.Kind(result.Runtime.Name).Family() == runtimes.Chrome {
		return majorLabel(result)
	}
	return strings.TrimSpace(result.Runtime.Name + " " + result.Runtime.Version)
}

func majorLabel(result results.Result) string {
	if result.Runtime == nil {
		return result.Model
	}
	major, _, _ := strings.Cut(result.Runtime.Version, ".")
	return strings.TrimSpace(result.Runtime.Name + " " + major)
}

func platform(file results.File, result results.Result) string {
	number := file.RunNumber(result)
	if number == 0 {
		return ""
	}
	return file.Runs[number-1].OS + "/" + file.Runs[number-1].Arch
}

// matchOrderings fills the rows, with those that some side lacks first, and then the most frequent.
func (p *program) matchOrderings() {
	byKey := map[string]int{}
	for s, side := range p.sides {
		for i, ordering := range side.Orderings {
			key := ""
			if len(p.sides) > 1 {
				key = ordering.Key()
			}
			at, ok := byKey[key]
			if !ok || p.rows[at].numbers[s] != 0 {
				at = len(p.rows)
				byKey[key] = at
				p.rows = append(p.rows, row{ordering: ordering, numbers: make([]int, len(p.sides))})
			}
			p.rows[at].numbers[s] = i + 1
		}
	}
	for i := range p.rows {
		for s, side := range p.sides {
			if p.rows[i].numbers[s] == 0 && len(side.Orderings) > 0 {
				p.rows[i].differs, p.differs = true, true
			}
		}
	}
	slices.SortStableFunc(p.rows, func(a, b row) int {
		return cmp.Or(trueFirst(a.differs, b.differs), cmp.Compare(p.frequency(b), p.frequency(a)))
	})
}

// contradicts reports whether an ordering of this side is a disagreement.
func (s side) contradicts(ordering results.Ordering) bool {
	return ordering.Unexplained() && s.Verdict != results.Unmodelled
}
