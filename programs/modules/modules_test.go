package modules_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"evbench/drivers/drivertest"
	"evbench/programs"
	"evbench/programs/modules"
)

// project unpacks the test's files, and returns their folder and the specifiers to try.
func project(t *testing.T) (string, []string) {
	root := programs.RealPath(t.TempDir())
	archive, err := txtar.ParseFile("testdata/project.txtar")
	if err == nil {
		err = errors.Join(txtar.Write(archive, root), os.Symlink(filepath.Join(root, "store/linked"), filepath.Join(root, "app/node_modules/linked")))
	}
	if err != nil {
		t.Fatal(err)
	}
	_, specifiers, _ := strings.Cut(string(archive.Comment), "\n\n")
	return root, strings.Fields(specifiers)
}

func askNode(t *testing.T, args ...string) []string {
	output, err := exec.CommandContext(t.Context(), drivertest.Runtime(t, "node").Path, append([]string{"--experimental-import-meta-resolve"}, args...)...).Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(string(output), "\n")
}

func TestSpecifiersLeadWhereNodeSays(t *testing.T) {
	root, specifiers := project(t)
	parent := filepath.Join(root, "app/src/resolve.mjs")
	answers, resolver := askNode(t, append([]string{parent}, specifiers...)...), modules.NewResolver(modules.Disk{})
	for i, specifier := range specifiers {
		for j, method := range []modules.Method{modules.Require, modules.Import} {
			got, err := resolver.Resolve(method, specifier, parent)
			if err != nil {
				got = err.Code
			}
			if want := answers[2*i+j]; got != want {
				t.Errorf("%s %s: got %s, and Node gives %s", method, specifier, got, want)
			}
		}
	}
}

func TestOnlyAnAbsentPackageCountsAsUninstalled(t *testing.T) {
	root, _ := project(t)
	for specifier, want := range map[string]string{"absent/part": "absent", "@scope/absent": "@scope/absent", "plain/missing": "", "./missing": ""} {
		for _, method := range []modules.Method{modules.Require, modules.Import} {
			if _, err := modules.NewResolver(modules.Disk{}).Resolve(method, specifier, filepath.Join(root, "app/main.js")); err == nil || err.Uninstalled != want {
				t.Errorf("%s %s: got %+v, want %q", method, specifier, err, want)
			}
		}
	}
}

func TestNamedExportsAreThoseThatNodeFinds(t *testing.T) {
	root, _ := project(t)
	files, _ := filepath.Glob(filepath.Join(root, "names/*.js"))
	answers := askNode(t, append([]string{filepath.Join(root, "names.mjs")}, files...)...)
	for i, file := range files {
		names := slices.DeleteFunc(modules.NewResolver(modules.Disk{}).NamedExports(file), func(name string) bool { return name == "default" })
		if got := strings.Join(names, " "); got != answers[i] {
			t.Errorf("%s: got %q, and Node gives %q", filepath.Base(file), got, answers[i])
		}
	}
}

func TestLoadsSkipCommentsAndStrings(t *testing.T) {
	got := modules.Loads("require('a'); // require('b')\nimport c from \"c\"; import('d' + e);\n'require(f)'; Array.from('g'); export * from './h'")
	want := []modules.Load{{Method: modules.Require, Specifier: "a", Line: 1, Offset: 9}, {Method: modules.Import, Specifier: "c", Line: 2, Offset: 45}, {Method: modules.Import, Specifier: "", Line: 2, Offset: 57}, {Method: modules.Import, Specifier: "./h", Line: 3, Offset: 112}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
