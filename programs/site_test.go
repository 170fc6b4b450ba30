package programs

import (
	"net/url"
	"os"
	"path/filepath"
	"testing"
)

func TestServeHidesDotFilesUnderAnyName(t *testing.T) {
	// The program's own folder may be a hidden one.
	folder := filepath.Join(t.TempDir(), ".site")
	for _, name := range []string{"data/a.txt", ".env", ".git/config", "data/.secret", "../outside.txt"} {
		file := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, []byte(name), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for link, target := range map[string]string{
		"alias.txt": "data/a.txt", "env.txt": ".env", "git": ".git", "twice.txt": "env.txt", "data/up.txt": "../.env",
		"absolute.txt": filepath.Join(folder, ".env"), "out.txt": "../outside.txt", ".alias": "data/a.txt",
	} {
		if err := os.Symlink(target, filepath.Join(folder, link)); err != nil {
			t.Skip(err)
		}
	}
	program := &Program{Path: filepath.Join(folder, "main.js"), Source: "main"}
	for path, want := range map[string]string{
		"/main.js": "main", "/data/a.txt": "data/a.txt", "/alias.txt": "data/a.txt",
		"/.env": "", "/env.txt": "", "/git/config": "", "/twice.txt": "", "/data/up.txt": "", "/absolute.txt": "", "/data/.secret": "",
		"/.alias": "", "/out.txt": "", "/../outside.txt": "", "/data": "", "/": "", "/absent": "",
	} {
		if got, found := program.Serve(&url.URL{Path: path}); got.Body != want || found != (want != "") {
			t.Errorf("%s: got %q, %v; want %q", path, got.Body, found, want)
		}
	}
}
