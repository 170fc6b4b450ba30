package main

import (
	"runtime/debug"
	"testing"
)

func TestVersionNamesTheCommit(t *testing.T) {
	stamped := []debug.BuildSetting{{Key: "vcs.revision", Value: "0123456789abcdef"}}
	for module, want := range map[string]string{
		"(devel)":                            "devel (0123456789ab)",
		"v1.2.0":                             "v1.2.0 (0123456789ab)",
		"v0.0.0-20260101000000-0123456789ab": "v0.0.0-20260101000000-0123456789ab",
	} {
		if got := versionOf(&debug.BuildInfo{Main: debug.Module{Version: module}, Settings: stamped}); got != want {
			t.Errorf("%s gave %q, want %q", module, got, want)
		}
	}
	if got := versionOf(&debug.BuildInfo{}); got != "devel" {
		t.Errorf("with no stamp: %q", got)
	}
}
