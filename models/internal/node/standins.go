package node

import (
	"slices"
	"strings"

	"evbench/lines"
)

// StandIn is hostStandIn for Go.
func (l *loop) StandIn(text string) { l.standIns = append(l.standIns, text) }

// findStandIns gives the parts of a printed line that are not part of the ordering.
func (l *loop) findStandIns(line string) (found []lines.Range) {
	for _, standIn := range l.standIns {
		for from := 0; strings.Contains(line[from:], standIn); {
			start := from + strings.Index(line[from:], standIn)
			from = start + len(standIn)
			if !slices.ContainsFunc(found, func(r lines.Range) bool { return start < r[1] && r[0] < from }) {
				found = append(found, lines.Range{start, from})
			}
		}
	}
	return found
}
