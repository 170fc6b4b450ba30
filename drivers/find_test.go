package drivers_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"evbench/drivers"
	"evbench/drivers/drivertest"
	"evbench/runtimes"
)

func TestFindReadsTheVersion(t *testing.T) {
	node := drivertest.Runtime(t, runtimes.Node)
	output, err := exec.Command(node.Path, "-p", "process.versions.node").Output()
	if want := strings.TrimSpace(string(output)); err != nil || node.Version != want {
		t.Errorf("got %q, want %q (%v)", node.Version, want, err)
	}
	if named, err := drivers.Find(t.Context(), runtimes.Node, node.Path); err != nil || named != node {
		t.Errorf("by its path: got %+v, %v", named, err)
	}
	if chrome := drivertest.Runtime(t, runtimes.Chrome); strings.Count(chrome.Version, ".") != 3 {
		t.Errorf("Chrome's version is %q", chrome.Version)
	}
}

func TestFindExplainsWhatIsWrong(t *testing.T) {
	node := drivertest.Runtime(t, runtimes.Node)
	text := filepath.Join(t.TempDir(), "notes.txt")
	if err := os.WriteFile(text, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		kind       runtimes.Kind
		path, want string
		missing    bool
	}{
		{runtimes.Node, text + ".absent", "install it", true},
		{runtimes.Chrome, node.Path, "is not chrome", false},
		{runtimes.Bun, node.Path, "is not bun", false},
		{runtimes.Node, text, text, false},
		{"safari", "", "unknown runtime", false},
	} {
		_, err := drivers.Find(t.Context(), c.kind, c.path)
		_, missing := errors.AsType[*drivers.MissingError](err)
		if err == nil || !strings.Contains(err.Error(), c.want) || missing != c.missing {
			t.Errorf("%s=%s: got %v", c.kind, c.path, err)
		}
	}
}
