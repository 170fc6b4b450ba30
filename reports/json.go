package reports

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"unicode/utf8"

	"evbench/reports/display"
	"evbench/results"
)

func writeJSON(out *bufio.Writer, file results.File) error {
	data, err := marshal(file.Storable())
	if err != nil {
		return err
	}
	indent(out, data)
	return out.WriteByte('\n')
}

// marshal gives compact JSON that is safe to print: it escapes what a terminal
// would act on, and leaves HTML alone.
func marshal[T any](value T) ([]byte, error) {
	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return nil, err
	}
	var safe []byte
	for data := bytes.TrimSpace(buffer.Bytes()); ; {
		at := bytes.IndexFunc(data, display.Acts)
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

// indent is json.Indent, but keeps each step of a trace on one line. Indenting
// those too would make a file several times as large.
func indent(out *bufio.Writer, compact []byte) {
	const stepsDepth = 7
	margin := "\n" + strings.Repeat("  ", stepsDepth)
	depth, written := 0, 0
	insert := func(at int, text string) {
		_, _ = out.Write(compact[written:at])
		_, _ = out.WriteString(text)
		written = at
	}
	for at := 0; at < len(compact); at++ {
		switch c := compact[at]; {
		case c == '"':
			at = stringEnd(compact, at)
		case bytes.HasPrefix(compact[at:], []byte("[]")):
			at++
		case c == '{' || c == '[':
			depth++
			if depth <= stepsDepth {
				insert(at+1, margin[:1+2*depth])
			}
		case c == '}' || c == ']':
			depth--
			if depth < stepsDepth {
				insert(at, margin[:1+2*depth])
			}
		case c == ',' && depth <= stepsDepth:
			insert(at+1, margin[:1+2*depth])
		case c == ':' && depth <= stepsDepth:
			insert(at+1, " ")
		}
	}
	insert(len(compact), "")
}

// stringEnd is the index of the quote that closes the string opened at start.
func stringEnd(data []byte, start int) int {
	at := start + 1
	for ; data[at] != '"'; at++ {
		if data[at] == '\\' {
			at++
		}
	}
	return at
}
