// Package generate makes random programs that end, and shrinks them.
package generate

import (
	"slices"
	"strings"
)

// A Program is a tree of statements. Any of them can be left out, and it still ends.
type Program struct {
	// Module marks an ES module.
	Module bool

	grammar *grammar
	body    block
}

// A statement is text with a block between each two pieces. It is never changed once made.
type statement struct {
	pieces []string
	blocks []block
	// needs is the context in which it is valid.
	needs context
}

type block []statement

// Extension is that of the program's file.
func (p Program) Extension() string {
	if p.Module {
		return ".mjs"
	}
	return ".js"
}

func (b block) size() int {
	size := len(b)
	for _, s := range b {
		for _, inner := range s.blocks {
			size += inner.size()
		}
	}
	return size
}

// Source is the program's text, after the declarations of the names that it uses.
func (p Program) Source() string {
	source := strings.Join(p.body.lines(), "\n") + "\n"
	// A declaration uses only those above it.
	for _, d := range slices.Backward(p.grammar.declarations) {
		if d.context.within(p.context()) && d.uses.MatchString(source) {
			source = d.text + "\n" + source
		}
	}
	return p.grammar.heading + source
}

func (p Program) context() context {
	if p.Module {
		return atTop | inModule | inAsync
	}
	return atTop | inScript
}

func (b block) lines() []string {
	var lines []string
	for _, s := range b {
		lines = append(lines, s.lines()...)
	}
	return lines
}

func (s statement) lines() []string {
	lines := strings.Split(s.pieces[0], "\n")
	for i, inner := range s.blocks {
		after := strings.Split(s.pieces[i+1], "\n")
		opening := lines[len(lines)-1]
		indent := opening[:len(opening)-len(strings.TrimLeft(opening, " "))]
		if !strings.HasSuffix(opening, "{") {
			indent = strings.TrimPrefix(indent, "  ") // the block began on an earlier line
		}
		switch body := inner.lines(); {
		case len(body) == 0 && strings.HasSuffix(opening, "{"):
			lines[len(lines)-1] += after[0]
		case len(body) == 1 && !strings.Contains(body[0], "{") && strings.HasSuffix(opening, "{"):
			lines[len(lines)-1] += " " + body[0] + " " + after[0]
		default:
			for _, line := range body {
				lines = append(lines, indent+"  "+line)
			}
			lines = append(lines, indent+after[0])
		}
		lines = append(lines, after[1:]...)
	}
	return lines
}
