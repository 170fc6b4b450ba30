// Package cache keeps results that are slow to compute in the user's cache folder. An entry
// that is missing, damaged or cannot be written only costs the time to compute it again.
package cache

import (
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"sync"
	"time"

	"github.com/cespare/xxhash/v2"
)

// lifetime bounds the folder's size: older entries are removed when a new one is written.
const lifetime = 7 * 24 * time.Hour

const checksumBytes = 8

// An Entry is the file for one key.
type Entry struct{ path string }

// build tells this executable from any other, whose engine or compiler could differ.
var build = sync.OnceValues(func() (string, error) {
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	file, err := os.Stat(path)
	if err != nil {
		return "", err
	}
	modules, _ := debug.ReadBuildInfo()
	return fmt.Sprint(file.Size(), file.ModTime().UnixNano(), modules), nil
})

// For names the entry that holds what this build of evbench computes from some inputs.
func For(inputs ...string) Entry {
	folder, folderErr := os.UserCacheDir()
	identity, buildErr := build()
	if folderErr != nil || buildErr != nil {
		return Entry{}
	}
	key := xxhash.New()
	for _, input := range append(inputs, identity) {
		// A hash never fails to write.
		_, _ = fmt.Fprint(key, len(input), " ")
		_, _ = key.WriteString(input)
	}
	return Entry{filepath.Join(folder, "evbench", fmt.Sprintf("%016x", key.Sum64()))}
}

// Read returns the entry's content, if it is there and whole.
func (e Entry) Read() ([]byte, bool) {
	stored, err := os.ReadFile(e.path)
	if err != nil || len(stored) < checksumBytes {
		return nil, false
	}
	content := stored[checksumBytes:]
	return content, binary.LittleEndian.Uint64(stored) == xxhash.Sum64(content)
}

var trimming sync.Once

// Write replaces the entry in one step, so that another evbench never reads half of it.
func (e Entry) Write(content []byte) {
	folder := filepath.Dir(e.path)
	if e.path == "" || os.MkdirAll(folder, 0o700) != nil {
		return
	}
	trimming.Do(func() { trim(folder) })
	file, err := os.CreateTemp(folder, "")
	if err != nil {
		return
	}
	_, err = file.Write(append(binary.LittleEndian.AppendUint64(nil, xxhash.Sum64(content)), content...))
	if errors.Join(err, file.Close()) != nil || os.Rename(file.Name(), e.path) != nil {
		_ = os.Remove(file.Name()) // or else a later trim takes it
	}
}

func trim(folder string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > lifetime {
			_ = os.Remove(filepath.Join(folder, entry.Name())) // another evbench may have been first
		}
	}
}
