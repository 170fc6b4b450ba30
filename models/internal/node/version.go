package node

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"evbench/models/internal/dialect"
)

// A Version is a build of Node, with the libuv that it runs on.
type Version struct{ node, libuv release }

// A release is a major, a minor and a patch number.
type release [3]int

func parseRelease(text string) (r release) {
	text, _, _ = strings.Cut(text, "-")
	for i, part := range strings.SplitN(text, ".", len(r)) {
		r[i], _ = strconv.Atoi(part)
	}
	return r
}

func (r release) atLeast(text string) bool {
	other := parseRelease(text)
	return slices.Compare(r[:], other[:]) >= 0
}

// checked lists the releases that the model has been compared with, oldest
// first, each with the libuv that its official build bundles.
var checked = []Version{
	{release{10, 22, 0}, release{1, 34}},
	{release{18, 20, 5}, release{1, 44, 2}},
	{release{20, 20, 2}, release{1, 46}},
	{release{22, 22, 3}, release{1, 51}},
	{release{24, 16, 0}, release{1, 51}},
	{release{26, 10, 0}, release{1, 52}},
}

// Newest is the latest version that has been checked.
func Newest() Version { return checked[len(checked)-1] }

// ParseMajor gives the latest release of a major version.
func ParseMajor(text string) (Version, error) {
	major, err := strconv.Atoi(text)
	if err != nil || major < checked[0].Major() {
		return Version{}, fmt.Errorf("no model of Node %s: the oldest is %d", text, checked[0].Major())
	}
	version := checked[0]
	for _, candidate := range checked {
		if candidate.Major() <= major {
			version = candidate
		}
	}
	if version.Major() != major {
		version.node = release{major, 99}
	}
	return version, nil
}

// Installed describes a real build. An empty libuv stands for the one that its major bundles.
func Installed(node, libuv string) (Version, error) {
	major, _, _ := strings.Cut(node, ".")
	version, err := ParseMajor(major)
	version.node = parseRelease(node)
	if libuv != "" {
		version.libuv = parseRelease(libuv)
	}
	return version, err
}

// Major is Node's major version.
func (v Version) Major() int { return v.node[0] }

func (v Version) String() string { return fmt.Sprintf("%d.%d.%d", v.node[0], v.node[1], v.node[2]) }

// Caveats says so if the version has not been checked.
func (v Version) Caveats() []string {
	if slices.ContainsFunc(checked, func(c Version) bool { return c.Major() == v.Major() }) {
		return nil
	}
	return []string{fmt.Sprintf("The model has not been checked against Node %d; it follows the table of version differences.", v.Major())}
}

// features answers for every difference by name.
func (v Version) features() map[string]bool {
	has := map[string]bool{}
	for _, d := range differences {
		has[d.name] = v.node.atLeast(d.node) && v.libuv.atLeast(d.libuv)
	}
	for _, d := range dialect.Differences {
		has[d.Name] = v.Major() >= d.Since
	}
	return has
}
