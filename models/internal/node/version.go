package node

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"

	"evbench/models/internal/dialect"
	"evbench/models/internal/execution"
	"evbench/models/internal/search"
)

// A Version is a build of Node, with the libuv and the operating system that it runs on.
type Version struct {
	node, libuv release
	// system is a GOOS.
	system string
}

// checked lists the newest release of each major that the model has been compared with,
// oldest first, and the libuv that its official build bundles.
var checked = []struct{ node, libuv release }{
	{release{10, 22, 0}, release{1, 34, 2}},
	{release{18, 20, 5}, release{1, 44, 2}},
	{release{20, 20, 2}, release{1, 46, 0}},
	{release{22, 22, 3}, release{1, 51, 0}},
	{release{24, 16, 0}, release{1, 51, 0}},
	{release{25, 8, 2}, release{1, 51, 0}},
	{release{26, 10, 0}, release{1, 52, 1}},
}

// lastMinor stands for the last release of a major that has not been checked.
const lastMinor = 99

// Newest is the latest version that has been checked.
func Newest() Version {
	newest := checked[len(checked)-1]
	return Version{newest.node, newest.libuv, runtime.GOOS}
}

// ParseVersion reads a release such as 22.11.0, or a major alone, which stands for its newest checked release.
func ParseVersion(text string) (Version, error) {
	asked, err := parseRelease(text)
	if err != nil {
		return Version{}, err
	}
	if asked.major() < checked[0].node.major() {
		return Version{}, fmt.Errorf("no model of Node %s: the oldest is %d", text, checked[0].node.major())
	}
	version := Version{system: runtime.GOOS}
	for _, candidate := range checked {
		if candidate.node.major() <= asked.major() {
			version.node, version.libuv = candidate.node, candidate.libuv
		}
	}
	if strings.Contains(text, ".") {
		version.node = asked
	} else if version.Major() != asked.major() {
		version.node = release{asked.major(), lastMinor}
	}
	return version, nil
}

// Installed describes a real build. An empty libuv stands for the one that its major bundles.
func Installed(node, libuv string) (Version, error) {
	version, err := ParseVersion(node)
	if err == nil && libuv != "" {
		version.libuv, err = parseRelease(libuv)
	}
	return version, err
}

// Major is Node's major version.
func (v Version) Major() int { return v.node.major() }

func (v Version) String() string { return v.node.String() }

// Release names the build in full, for people.
func (v Version) Release() string {
	if v.node[1] == lastMinor {
		return fmt.Sprintf("the last %d.x, libuv %v", v.Major(), v.libuv)
	}
	return fmt.Sprintf("%v, libuv %v", v.node, v.libuv)
}

// Caveats says so if the version has not been checked.
func (v Version) Caveats() []string {
	if slices.ContainsFunc(checked, func(c struct{ node, libuv release }) bool { return c.node.major() == v.Major() }) {
		return nil
	}
	return []string{fmt.Sprintf("The model has not been checked against Node %d; it follows the table of version differences.", v.Major())}
}

// features answers for every name that the model's Go or JavaScript may ask about.
func (v Version) features() map[string]presence {
	// The code that the browser's model shares asks about these two.
	all := map[string]presence{"page": absent, dialect.AwaitKeepsContext: absent, filesUseIOURing: v.ioURing()}
	for _, d := range dialect.Differences {
		all[d.Name] = present * presence(count(v.Major() >= d.Since))
	}
	for _, d := range differences {
		all[d.name] = min(v.node.presenceIn(d.node), v.libuv.presenceIn(d.libuv))
		if d.systems != "" && !slices.Contains(strings.Fields(d.systems), v.system) {
			all[d.name] = absent
		}
	}
	return all
}

// ioURing is never certain, since the kernel or a sandbox may refuse it. libuv 1.45 to 1.48 use it by default, and later
// ones on request. Node 20's own copy of 1.46 has it off from 20.11.1: https://nodejs.org/en/blog/release/v20.11.1
func (v Version) ioURing() presence {
	wanted := v.libuv.before(release{1, 49}) && (v.Major() != 20 || v.libuv[1] != 46 || v.node.before(release{20, 11, 1}))
	if setting, isSet := os.LookupEnv("UV_USE_IO_URING"); isSet {
		wanted = setting != "0"
	}
	if wanted && v.system == "linux" && !v.libuv.before(release{1, 45}) {
		return unknown
	}
	return absent
}

// has answers for the table of differences. Where that does not know, each answer gets executions of its own.
func (m *Model) has(name string) bool {
	known, listed := m.features[name]
	switch {
	case !listed:
		panic(fmt.Errorf("%q is not in the table of version differences", name))
	case known != unknown:
		return known == present
	case m.assumed == nil:
		// A library module that asks this as it loads cannot be part of the snapshot that all executions share.
		panic(execution.Abandoned)
	}
	return m.assume(name)
}

// assume chooses an answer, and keeps to it for the rest of the execution.
func (m *Model) assume(name string) bool {
	answer, chosen := m.assumed[name]
	if !chosen {
		if name != startsAwake && name != filesUseIOURing {
			m.loop.noteUnknownRelease()
		}
		answer = m.loop.Either(search.Always, search.Always, name != startsAwake)
		m.assumed[name] = answer
	}
	return answer
}

func (l *loop) noteUnknownRelease() {
	l.Note(fmt.Sprintf("The program uses something that changed close to Node %s, so the list covers both the old and the new behaviour.", l.model.version.Release()))
}
