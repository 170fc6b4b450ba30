package node

import (
	"slices"
	"testing"
)

func TestReadFlags(t *testing.T) {
	for _, c := range []struct {
		flags, notes []string
		mode         string
	}{
		{flags: []string{"--no-warnings", "--max_old_space_size=64", "--trace-warnings"}},
		{flags: []string{"--unhandled-rejections=warn"}, mode: "warn"},
		{flags: []string{"--unhandled-rejections", "strict"}, mode: "strict"},
		{flags: []string{"--require", "./setup.js"}, notes: []string{"The model ignores the flag --require."}},
		{flags: []string{"--trace-gc"}, notes: []string{"The model ignores the flag --trace-gc."}},
	} {
		if mode, notes := readFlags(c.flags); mode != c.mode || !slices.Equal(notes, c.notes) {
			t.Errorf("readFlags(%q) = %q, %q; want %q, %q", c.flags, mode, notes, c.mode, c.notes)
		}
	}
}
