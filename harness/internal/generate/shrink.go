package generate

import (
	"iter"
	"slices"
)

// Shrink makes a program smaller for as long as it still fails. In the result, no one
// statement can be left out or replaced by what is in it. Nothing larger than the best so far is tried.
func Shrink(p Program, fails func(Program) bool) Program {
	tried := map[string]bool{}
	for shrunk := true; shrunk; {
		shrunk = false
		for candidate := range p.simpler() {
			key := candidate.Extension() + candidate.Source()
			if tried[key] {
				continue
			}
			tried[key] = true
			if fails(candidate) {
				p, shrunk = candidate, true
				break
			}
		}
	}
	return p
}

func (p Program) simpler() iter.Seq[Program] {
	return func(yield func(Program) bool) {
		script := Program{grammar: p.grammar, body: p.body}
		if p.Module && p.body.fits(script.context()) && !p.body.needsModule() && !yield(script) {
			return
		}
		for _, body := range p.body.simpler(p.context()) {
			if !yield(Program{p.Module, p.grammar, body}) {
				return
			}
		}
	}
}

// simpler lists the blocks that are one step from this one, the smallest first.
func (b block) simpler(valid context) []block {
	var all []block
	replace := func(i int, with ...statement) { all = append(all, slices.Concat(b[:i], with, b[i+1:])) }
	for i, s := range b {
		replace(i)
		for j, inner := range s.blocks {
			if len(inner) > 0 && inner.fits(valid) {
				replace(i, inner...)
			}
			if len(inner) > 1 {
				replace(i, s.with(j, nil))
			}
			for _, smaller := range inner.simpler(valid&(inModule|inScript) | inner.needs()) {
				replace(i, s.with(j, smaller))
			}
		}
	}
	slices.SortStableFunc(all, func(x, y block) int { return x.size() - y.size() })
	return all
}

func (s statement) with(index int, inner block) statement {
	s.blocks = slices.Clone(s.blocks)
	s.blocks[index] = inner
	return s
}

// needs is what a block's own statements ask of their place.
func (b block) needs() (all context) {
	for _, s := range b {
		all |= s.needs
	}
	return all
}

func (b block) fits(place context) bool { return b.needs().within(place) }

func (b block) needsModule() bool {
	return slices.ContainsFunc(b, func(s statement) bool {
		return s.needs&inModule != 0 || slices.ContainsFunc(s.blocks, block.needsModule)
	})
}
