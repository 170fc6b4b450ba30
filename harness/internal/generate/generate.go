package generate

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"

	"evbench/runtimes"
)

// Bounds that keep a program short and its orderings few.
const (
	minForms, maxForms = 3, 11
	maxFeatures        = 4
	maxRacy            = 3
	maxDepth           = 4
)

// A Generator makes programs for one runtime. It is safe for concurrent use.
type Generator struct{ grammar *grammar }

// ForNode uses only the APIs that a major version has.
func ForNode(major int) Generator { return Generator{readGrammar(string(runtimes.Node), major)} }

// ForChrome makes scripts and modules for a page.
func ForChrome() Generator { return Generator{readGrammar(string(runtimes.Chrome), math.MaxInt)} }

// Program depends on nothing but the generator, the seed and the index.
func (g Generator) Program(seed uint64, index int) Program {
	d := &draft{dice: rand.NewPCG(seed, uint64(index))}
	p := Program{grammar: g.grammar, Module: d.below(5) == 0 && g.grammar.modules}
	// A few features at a time meet each other far more often than all of them would.
	d.forms = append(d.forms, g.grammar.features[0].forms...)
	for range 1 + d.below(maxFeatures) {
		d.forms = append(d.forms, pick(d, g.grammar.features[1:], func(f feature) int { return f.weight }).forms...)
	}
	d.left = minForms + d.below(maxForms-minForms+1)
	d.delays = pick(d, delaySets(), func([]int) int { return 1 })
	for d.left > 0 && !d.extend(&p.body, place{context: p.context()}) {
	}
	if d.below(2) == 0 {
		// The first print is slow, and so decides races that a silent script leaves open.
		p.body = append(p.body, d.print("script"))
	}
	return p
}

// delaySets are small, so that the timers of one program share lists and fall due together.
func delaySets() [][]int {
	return [][]int{{0}, {0, 1}, {0, 0, 1, 2}, {0, 1, 2, 3}, {0, 2, 4, 6}, {1, 5}, {0, 3, 6}, {0, 0, 5, 12}, {0, 1, 4, 25}, {4, 8, 16}, {0, 2, 30, 33}}
}

// A draft is a program being made.
type draft struct {
	dice               *rand.PCG
	forms              []*form
	delays             []int
	left, racy, serial int
}

// A place is where a statement goes.
type place struct {
	context context
	depth   int
	repeats bool
}

// below uses the generator's raw output, which alone is the same in every release of Go.
func (d *draft) below(n int) int { return int(d.dice.Uint64() % uint64(n)) }

func pick[T any](d *draft, items []T, weight func(T) int) T {
	total := 0
	for _, item := range items {
		total += weight(item)
	}
	at, rest := 0, d.below(total)
	for ; rest >= weight(items[at]); at++ {
		rest -= weight(items[at])
	}
	return items[at]
}

func (d *draft) label(name string) string {
	d.serial++
	return fmt.Sprintf("'%s %d'", name, d.serial)
}

func (d *draft) print(name string) statement {
	return statement{pieces: []string{"console.log(" + d.label(name) + ");"}}
}

// extend adds a statement to a block, and reports whether that ends it.
func (d *draft) extend(b *block, at place) (ended bool) {
	f := pick(d, d.forms, func(f *form) int {
		switch {
		case !f.context.within(at.context), f.racy && d.racy == maxRacy, f.last && at.depth == 0 && d.left > 1:
			return 0
		case at.repeats && (f.racy || strings.Contains(f.text, "$again")):
			return 0 // or the callbacks would multiply
		}
		return f.weight
	})
	d.left--
	if f.racy {
		d.racy++
	}
	*b = append(*b, d.expand(f, at))
	return f.last
}

func (d *draft) expand(f *form, at place) statement {
	text := choice().ReplaceAllStringFunc(f.text, func(parts string) string {
		return pick(d, strings.Split(parts[2:len(parts)-2], "|"), func(string) int { return 1 })
	})
	s, unique := statement{pieces: []string{""}, needs: f.context}, strconv.Itoa(d.left+1)
	write := func(text string) { s.pieces[len(s.pieces)-1] += text }
	from := 0
	for _, found := range placeholder().FindAllStringIndex(text, -1) {
		write(text[from:found[0]])
		from = found[1]
		switch word := text[found[0]:from]; word {
		case "$delay":
			write(strconv.Itoa(d.delays[d.below(len(d.delays))]))
		case "$label":
			write(d.label(f.name))
		case "$n":
			write(unique)
		default:
			s.pieces, s.blocks = append(s.pieces, ""), append(s.blocks, d.block(f.name, at.inside(word)))
		}
	}
	write(text[from:])
	return s
}

func (p place) inside(kind string) place {
	p.context &= inModule | inScript
	p.depth++
	switch kind {
	case "$again":
		p.repeats = true
	case "$async":
		p.context |= inAsync
	case "$generator":
		p.context |= inAsync | inGenerator
	}
	return p
}

// block nearly always prints: a silent callback tests only the replay.
func (d *draft) block(name string, at place) (b block) {
	if d.below(10) > 0 {
		b = append(b, d.print(name))
	}
	count := d.below(3)
	if at.context&inAsync != 0 {
		count++
	}
	for ; count > 0 && d.left > 0 && at.depth < maxDepth && !d.extend(&b, at); count-- {
	}
	return b
}
