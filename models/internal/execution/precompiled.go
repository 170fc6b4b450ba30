package execution

import (
	"bytes"
	_ "embed"
	"encoding/binary"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/cespare/xxhash/v2"

	"evbench/models/internal/dialect"
	"evbench/models/internal/engine"
)

// precompiled is the library's bytecode, as compiling it was most of the time of a small
// prediction. Each entry is the hash of a name and its source, a length and the code. An
// edited module matches no entry and is compiled as usual; go generate ./models renews the file.
//
//go:embed precompiled.bin
var precompiled []byte

const entryHeader = 8 + 4

var precompiledByHash = sync.OnceValue(func() map[uint64]engine.Code {
	codes := map[uint64]engine.Code{}
	for rest := precompiled; len(rest) > 0; {
		end := entryHeader + binary.LittleEndian.Uint32(rest[8:])
		codes[binary.LittleEndian.Uint64(rest)], rest = rest[entryHeader:end], rest[end:]
	}
	return codes
})

// libraryEntry gives a module's source and its hash.
func (r *Realm) libraryEntry(name string) (string, uint64) {
	source := r.librarySource(name)
	return source, xxhash.Sum64String(name) ^ xxhash.Sum64String(source)
}

func (r *Realm) libraryCode(name string) engine.Code {
	key := compileKey{libraryPrefix + name, engine.Script}
	if _, done := r.compiled[key]; !done {
		source, hash := r.libraryEntry(name)
		code := precompiledByHash()[hash]
		if code == nil || !dialect.LowersAsNewest(r.Has) {
			code = r.compileLibrary(name, source)
		}
		r.compiled[key] = compiled{code: code}
	}
	return r.compiled[key].code
}

func (r *Realm) compileLibrary(name, source string) engine.Code {
	code, bad := r.CompilePart(source, libraryPrefix+name, engine.Script)
	if bad != nil {
		panic("the model's own JavaScript does not compile: " + bad.Error())
	}
	return code
}

// Precompile gives what precompiled.bin should hold for some realms, and whether it does.
func Precompile(realms ...*Realm) (content []byte, current bool, err error) {
	for _, r := range realms {
		names := append(slices.Sorted(maps.Keys(expressions)), "base", "internal/clone", "internal/console", "internal/format")
		err = fs.WalkDir(r.Library, ".", func(path string, _ fs.DirEntry, err error) error {
			if name, isModule := strings.CutSuffix(path, ".js"); isModule {
				names = append(names, name)
			}
			return err
		})
		if err != nil {
			return nil, false, err
		}
		for _, name := range names {
			source, hash := r.libraryEntry(name)
			if header := binary.LittleEndian.AppendUint64(nil, hash); !bytes.Contains(content, header) {
				code := r.compileLibrary(name, source)
				content = append(binary.LittleEndian.AppendUint32(append(content, header...), uint32(len(code))), code...)
			}
		}
	}
	return content, bytes.Equal(content, precompiled), nil
}
