package node

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A release is a major, a minor and a patch number.
type release [3]int

// parseRelease takes a missing number for 0, and drops a suffix such as -alpha.
func parseRelease(text string) (r release, err error) {
	numbers, _, _ := strings.Cut(text, "-")
	for i, part := range strings.SplitN(numbers, ".", len(r)) {
		r[i], err = strconv.Atoi(part)
		if err != nil {
			return release{}, fmt.Errorf("%q is not a version number", text)
		}
	}
	return r, nil
}

// named is parseRelease for the model's own tables.
func named(text string) release {
	r, err := parseRelease(text)
	if err != nil {
		panic(err)
	}
	return r
}

func (r release) major() int                { return r[0] }
func (r release) before(other release) bool { return slices.Compare(r[:], other[:]) < 0 }
func (r release) String() string            { return fmt.Sprintf("%d.%d.%d", r[0], r[1], r[2]) }

// A presence says whether a build has a behaviour. The least of two is that of both together.
type presence uint8

const (
	absent presence = iota
	unknown
	present
)

// presenceIn reads a history, in the notation that the table of differences describes. An empty one always holds.
func (r release) presenceIn(history string) presence {
	steps := strings.Fields(history)
	if len(steps) == 0 {
		return present
	}
	for i, step := range steps {
		firstUnknown, firstWith, isRange := strings.Cut(step, "..")
		if !isRange {
			firstWith = firstUnknown
		}
		from, to := named(firstUnknown), named(firstWith)
		switch {
		case r.before(from):
			return absent
		case r.before(to):
			return unknown
		case r.major() == to.major() || i == len(steps)-1:
			return present
		}
	}
	return absent
}
