package reports

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"unicode/utf8"

	"evbench/internal/results"
	"evbench/reports/display"
)

func writeJSON(out *bufio.Writer, file results.File) error {
	data, err := marshal(file.Storable(), "  ")
	if err != nil {
		return err
	}
	_, err = out.Write(data)
	return err
}

// marshal gives JSON, with a final newline, that is safe to print: it escapes
// what a terminal would act on, and leaves HTML alone.
func marshal[T any](value T, indent string) ([]byte, error) {
	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	if err := encoder.Encode(value); err != nil {
		return nil, err
	}
	var safe []byte
	for data := buffer.Bytes(); ; {
		at := bytes.IndexFunc(data, func(r rune) bool { return r != '\n' && display.Acts(r) })
		switch {
		case at < 0 && safe == nil:
			return data, nil
		case at < 0:
			return append(safe, data...), nil
		}
		r, size := utf8.DecodeRune(data[at:])
		safe = fmt.Appendf(append(safe, data[:at]...), `\u%04x`, r)
		data = data[at+size:]
	}
}
