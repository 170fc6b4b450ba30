package main

import (
	"cmp"
	"runtime/debug"
	"strings"
)

// version is set by the linker in a release build.
var version string

func buildVersion() string {
	info, _ := debug.ReadBuildInfo()
	return cmp.Or(version, versionOf(cmp.Or(info, &debug.BuildInfo{})))
}

// versionOf is the module's version, with the commit unless that is part of it.
func versionOf(info *debug.BuildInfo) string {
	const shortHash = 12
	settings := map[string]string{}
	for _, setting := range info.Settings {
		settings[setting.Key] = setting.Value
	}
	text, commit := cmp.Or(strings.Trim(info.Main.Version, "()"), "devel"), settings["vcs.revision"]
	commit = commit[:min(len(commit), shortHash)]
	if strings.Contains(text, commit) {
		return text
	}
	if settings["vcs.modified"] == "true" && !strings.HasSuffix(text, "+dirty") {
		commit += "+dirty"
	}
	return text + " (" + commit + ")"
}
