// Package drivertest finds real runtimes for tests.
package drivertest

import (
	"errors"
	"os"
	"testing"

	"evbench/drivers"
	"evbench/runtimes"
)

// Runtime returns the installed runtime of a kind. When there is none it skips
// the test, or fails it if CI=true. Deno and Bun are optional even there.
// Under -short it always skips.
func Runtime(t testing.TB, kind runtimes.Kind) drivers.Runtime {
	t.Helper()
	if testing.Short() {
		t.Skipf("-short leaves out tests that start %s", kind)
	}
	found, err := drivers.Find(t.Context(), kind, "")
	required := os.Getenv("CI") == "true" && kind != runtimes.Deno && kind != runtimes.Bun
	if _, missing := errors.AsType[*drivers.MissingError](err); missing && !required {
		t.Skip(err)
	}
	if err != nil {
		t.Fatal(err)
	}
	return found
}
