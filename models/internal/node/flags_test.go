package node

import (
	"testing"
)

func TestReadFlags(t *testing.T) {
	for _, c := range []struct {
		flags            []string
		mode, unmodelled string
	}{
		{flags: []string{"--no-warnings", "--max_old_space_size=64", "--trace-warnings", "--expose_gc"}},
		{flags: []string{"--unhandled-rejections=warn"}, mode: "warn"},
		{flags: []string{"--unhandled-rejections", "strict"}, mode: "strict"},
		{flags: []string{"--require", "./setup.js"}, unmodelled: "--require"},
		{flags: []string{"--trace-gc"}, unmodelled: "--trace-gc"},
	} {
		if mode, unmodelled := readFlags(c.flags); mode != c.mode || unmodelled != c.unmodelled {
			t.Errorf("readFlags(%q) = %q, %q; want %q, %q", c.flags, mode, unmodelled, c.mode, c.unmodelled)
		}
	}
}
