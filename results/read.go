package results

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
)

// Read loads a saved file. Every index in what it returns is in range.
// An error names the file and, where there is one, the line at fault.
func Read(path string) (File, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return File{}, err
	}
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	file, fault := parse(data)
	if fault != nil {
		line := 1 + bytes.Count(data[:min(fault.offset, int64(len(data)))], []byte("\n"))
		return File{}, fmt.Errorf("%s:%d: %s", path, line, fault.message)
	}
	return file, nil
}

// A fault is what is wrong at one byte of a file.
type fault struct {
	offset  int64
	message string
}

const notResults = "not a results file: give the results.json that evbench wrote under --out"

func parse(data []byte) (File, *fault) {
	var file File
	err := json.Unmarshal(data, &file)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		if !bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) {
			return file, &fault{0, notResults}
		}
		return file, &fault{max(syntax.Offset-1, 0), "damaged results file: " + syntax.Error()}
	}
	// Unmarshal carries on past a value of the wrong type, which a newer schema may well hold.
	if file.Schema > Schema {
		return file, &fault{locate(data, "schema"), fmt.Sprintf(
			"schema %d is newer than this evbench, which reads schema %d: upgrade evbench", file.Schema, Schema)}
	}
	if file.Schema != Schema {
		return file, &fault{0, notResults}
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return file, &fault{wrong.Offset, fmt.Sprintf("damaged results file: %s cannot be %s", wrong.Field, wrong.Value)}
	}
	if err != nil {
		return file, &fault{0, "damaged results file: " + err.Error()}
	}
	if file.Results == nil {
		return file, &fault{0, notResults}
	}
	if flaw := file.check(); flaw != nil {
		return file, &fault{locate(data, flaw.path...), "damaged results file: " + flaw.message}
	}
	return file, nil
}

// locate returns the offset of the value at a path of keys and indexes in valid
// JSON, or of the last value on the way there.
func locate(data []byte, path ...string) int64 {
	decoder := json.NewDecoder(bytes.NewReader(data))
	var offset int64
	for _, name := range path {
		if !enter(decoder, name) {
			break
		}
		offset = decoder.InputOffset()
	}
	return int64(len(data) - len(bytes.TrimLeft(data[offset:], ",: \t\r\n")))
}

// enter moves from before an object or an array to before one of its members.
func enter(decoder *json.Decoder, name string) bool {
	opening, err := decoder.Token()
	for index := 0; err == nil && decoder.More(); index++ {
		var key json.Token = fmt.Sprint(index)
		if opening == json.Delim('{') {
			key, err = decoder.Token()
			if err != nil {
				break
			}
		}
		if key == name {
			return true
		}
		err = decoder.Decode(new(json.RawMessage))
	}
	return false
}
