package names

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestTheListIsSortedAndWellFormed(t *testing.T) {
	lines := strings.Split(strings.TrimSpace(list), "\n")
	if builds := len(strings.Fields(lines[0])); builds > 64 {
		t.Errorf("%d builds do not fit in the bits of a line", builds)
	}
	if !slices.IsSorted(lines[1:]) {
		t.Error("the lines are not sorted")
	}
	form := regexp.MustCompile(`^\S+\t[0-9a-f]{1,16}(\t\S+ [+-](f\d+|[co]\S+|=[^\t]*|\?))+$`)
	for _, line := range lines[1:] {
		if !form.MatchString(line) {
			t.Errorf("cannot read %.80q", line)
		}
	}
}

func TestAMemberIsKnownByVersion(t *testing.T) {
	for _, c := range []struct{ version, owner, member, want string }{
		{"24.16.0", "fs", "globSync", "+f2"},
		{"20.20.2", "fs", "globSync", absent},
		{"20.99.0", "fs", "globSync", absent},
		{"22.0.0", "fs", "globSync", "+f2"},
		{"21.0.0", "fs", "globSync", uncertain},
		{"99.0.0", "os", "EOL", `+="\n"`},
		{"10.0.0", "Timeout.prototype", "_repeat", "-?"},
	} {
		fields := newSurface(parseRelease(c.version)).membersOf(c.owner, anyMember)
		if got := fields[slices.Index(fields, c.member)+1]; got != c.want {
			t.Errorf("%s.%s on %s is %q, not %q", c.owner, c.member, c.version, got, c.want)
		}
	}
}
