package cache

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func useFolder(t *testing.T, folder string) {
	for _, variable := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(variable, folder)
	}
}

func TestAnEntryIsReadBackOnlyWholeAndUnderItsOwnKey(t *testing.T) {
	useFolder(t, t.TempDir())
	entry := For("ab", "c")
	entry.Write([]byte("content"))
	if content, found := entry.Read(); !found || string(content) != "content" {
		t.Fatalf("read %q, %v", content, found)
	}
	if _, found := For("a", "bc").Read(); found {
		t.Error("other inputs found it")
	}
	stored, err := os.ReadFile(entry.path)
	if err != nil {
		t.Fatal(err)
	}
	for i := range stored {
		flipped := append([]byte{}, stored...)
		flipped[i] ^= 1
		for _, damaged := range [][]byte{flipped, stored[:i]} {
			if err := os.WriteFile(entry.path, damaged, 0o600); err != nil {
				t.Fatal(err)
			}
			if _, found := entry.Read(); found {
				t.Errorf("accepted %q", damaged)
			}
		}
	}
}

func TestAFolderThatCannotBeWrittenIsAMiss(t *testing.T) {
	for _, folder := range []string{os.DevNull, ""} {
		useFolder(t, folder)
		For("key").Write([]byte("content"))
		if _, found := For("key").Read(); found {
			t.Errorf("found an entry under %q", folder)
		}
	}
}

func TestOldEntriesAreRemoved(t *testing.T) {
	useFolder(t, t.TempDir())
	old, fresh := For("old"), For("fresh")
	old.Write(nil)
	fresh.Write(nil)
	if err := os.Chtimes(old.path, time.Time{}, time.Now().Add(-2*lifetime)); err != nil {
		t.Fatal(err)
	}
	trim(filepath.Dir(old.path))
	_, keptOld := old.Read()
	if _, keptFresh := fresh.Read(); keptOld || !keptFresh {
		t.Errorf("kept the old entry: %v; the fresh one: %v", keptOld, keptFresh)
	}
}
