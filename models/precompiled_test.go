package models

import (
	"flag"
	"os"
	"testing"

	"evbench/models/internal/execution"
)

var update = flag.Bool("update", false, "renew execution/precompiled.bin")

// This also catches an upgrade of the engine or a change to the lowering, which the hashes in the file cannot.
func TestPrecompiledLibraryIsCurrent(t *testing.T) {
	content, current, err := execution.Precompile(open(t, "node@26", fromText("")).loop.Realm(), open(t, "chrome", fromText("")).loop.Realm())
	if err == nil && *update {
		err, current = os.WriteFile("execution/precompiled.bin", content, 0o644), true
	}
	if err != nil || !current {
		t.Fatalf("execution/precompiled.bin is out of date: run go generate ./models, emptying the file first after an upgrade of the engine (%v)", err)
	}
}
