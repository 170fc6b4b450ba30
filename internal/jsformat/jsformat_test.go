package jsformat_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"evbench/internal/jsformat"
)

func TestFormatsRandomValuesAsNodeDoes(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes a second or more")
	}
	node, err := exec.LookPath("node")
	if err != nil {
		if os.Getenv("CI") == "true" {
			t.Fatal(err)
		}
		t.Skip(err)
	}
	cmd := exec.CommandContext(t.Context(), node, "testdata/compare.js")
	cmd.Stdin = strings.NewReader(jsformat.Source)
	out, err := cmd.CombinedOutput()
	if err != nil || string(out) != "compared\n" {
		t.Fatalf("error: %v\n%.4000s", err, out)
	}
}
