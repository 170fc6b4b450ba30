// Package httphead reads the start line and the fields of an HTTP/1 message, as far as they have arrived.
//
// net/http decides how the body is framed and whether the connection lasts. The lines are split here, since a program sees
// their order and spelling, and since Node rejects a bad line before the rest has come. The faults are llhttp's:
// https://github.com/nodejs/llhttp/blob/v9.3.0/src/llhttp/http.ts
package httphead

import (
	"bufio"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"evbench/internal/lazy"
)

// A Kind says what is being read.
type Kind string

// The kinds.
const (
	Request  Kind = "request"
	Response Kind = "response"
	Trailers Kind = "trailers"
)

// The values of Head.Body that are no length.
const (
	Chunked    = -1
	UntilClose = -2
)

// Rules are the settings of one parser.
type Rules struct {
	Kind    Kind
	Methods []string
	// Limit is Node's maxHeaderSize.
	Limit int
}

// A Head is incomplete while Length is 0 and it has no Fault.
type Head struct {
	Length  int    `json:"length"`
	Fault   *Fault `json:"fault"`
	Method  string `json:"method"`
	Target  string `json:"target"`
	Status  int    `json:"status"`
	Reason  string `json:"reason"`
	Version string `json:"version"`
	// Fields holds a name and then its value, for each field.
	Fields    []string `json:"fields"`
	Body      int64    `json:"body"`
	KeepAlive bool     `json:"keepAlive"`
	Upgrade   bool     `json:"upgrade"`
}

// A Fault is a parse error. Without a Code, it is a message that the model cannot vouch for either way.
type Fault struct {
	Code   string `json:"code"`
	Reason string `json:"reason"`
	At     int    `json:"at"`
}

var (
	requestLine  = lazy.Regexp(`^(\S+) (/[!-~]*|\*|[a-zA-Z]+://[\w.:@\[\]-]*(?:[/?][!-~]*)?|[\w.\[\]-]*:[\w:\]]+) HTTP/(1\.[01])\r\n$`)
	responseLine = lazy.Regexp(`^HTTP/(1\.[01]) (\d{3})(?: ([^\r\n]*))?\r\n$`)
	// These match what may yet become such a line.
	requestStart  = lazy.Regexp(`^[A-Z-]*( [!-~]*( (H(T(T(P(/(1(\.([01]\r?)?)?)?)?)?)?)?)?)?)?$`)
	responseStart = lazy.Regexp(`^(H|HT|HTT|HTTP|HTTP/1?|HTTP/1\.[01]?|HTTP/1\.[01] (\d{0,2}|\d{3}( [^\r\n]*)?\r?))?$`)
	token         = lazy.Regexp("^[\\w!#$%&'*+.^`|~-]*")
	wordUpgrade   = lazy.Regexp(`(?i)(^|,)\s*upgrade\s*(,|$)`)
	// otherMethods are those of RTSP and HTTP/2, which llhttp knows too.
	otherMethods = strings.Fields("DESCRIBE ANNOUNCE SETUP PLAY PAUSE TEARDOWN GET_PARAMETER SET_PARAMETER REDIRECT RECORD FLUSH PRI")
)

type reader struct {
	Rules
	Head
	// at is the offset of the line being read, and counted the size so far by the measure of Limit.
	at, counted int
	// framing holds the fields that net/http is asked about.
	framing http.Header
}

// Read takes the bytes from the start of a head.
func Read(data []byte, rules Rules) Head {
	r := &reader{Rules: rules, Head: Head{Fields: []string{}}, framing: http.Header{}}
	for line := range strings.Lines(string(data)) {
		switch {
		case r.at == 0 && r.Kind == Request:
			r.readRequestLine(line)
		case r.at == 0 && r.Kind == Response:
			r.readResponseLine(line)
		case line == "\r\n":
			r.Length = r.at + len(line)
			r.frame()
		case line != "\r":
			r.readField(line)
		}
		if r.Fault != nil || r.Length > 0 {
			break
		}
		r.at += len(line)
	}
	return r.Head
}

// fail keeps the first fault.
func (r *reader) fail(code, reason string, offset int) {
	if r.Fault == nil {
		r.Fault = &Fault{code, reason, r.at + offset}
	}
}

func (r *reader) count(size, end int) {
	r.counted += size
	if r.counted >= r.Limit {
		r.fail("HPE_HEADER_OVERFLOW", "Header overflow", end)
	}
}

// sharedPrefix is the length of the longest start that a line has in common with one of some words.
func sharedPrefix(line string, words ...string) (longest int) {
	for _, word := range words {
		for longest < min(len(line), len(word)) && line[:longest+1] == word[:longest+1] {
			longest++
		}
	}
	return longest
}

func (r *reader) readRequestLine(line string) {
	methods := slices.Concat(r.Methods, otherMethods)
	known := sharedPrefix(line, methods...)
	parts := requestLine().FindStringSubmatch(line)
	switch {
	case known < len(line) && !slices.Contains(methods, line[:known]):
		r.fail("HPE_INVALID_METHOD", "Invalid method encountered", known)
	case parts != nil && slices.Contains(r.Methods, parts[1]) && (parts[1] == http.MethodConnect) != (parts[2] == "*" || strings.Contains(parts[2], "/")):
		r.Method, r.Target, r.Version = parts[1], parts[2], parts[3]
		r.count(len(r.Target), known+1+len(r.Target))
	case !requestStart().MatchString(line) || len(line) > r.Limit:
		r.fail("", "request line", 0)
	}
}

func (r *reader) readResponseLine(line string) {
	known := sharedPrefix(line, "HTTP/", "RTSP/", "ICE/")
	parts := responseLine().FindStringSubmatch(latin1(line))
	switch {
	case known < min(len(line), len("ICE")):
		r.fail("HPE_INVALID_CONSTANT", "Expected HTTP/", known)
	case parts != nil:
		r.Version, r.Reason = parts[1], parts[3]
		r.Status, _ = strconv.Atoi(parts[2]) // three digits
		r.count(len([]rune(r.Reason)), len(line)-len("\r\n"))
	case !responseStart().MatchString(line):
		r.fail("", "status line", 0)
	}
}

func (r *reader) readField(line string) {
	name := token().FindString(line)
	r.count(len(name), len(name))
	rest, hasColon := strings.CutPrefix(line[len(name):], ":")
	switch {
	case name == line:
		return
	case strings.ContainsAny(line[:1], " \t\r\n"):
		r.fail("", "line break", 0)
	case name == "" || !hasColon:
		r.fail("HPE_INVALID_HEADER_TOKEN", "Invalid header token", len(name))
	}
	rest = strings.TrimLeft(rest, " \t")
	start, size := len(line)-len(rest), strings.IndexFunc(rest+"\r", func(c rune) bool { return c < ' ' && c != '\t' || c == '\x7f' })
	r.count(size, start+size)
	switch value, ending := strings.TrimRight(rest[:size], " \t"), rest[size:]; {
	case ending == "\r\n":
		r.Fields = append(r.Fields, name, latin1(value))
		r.noteFraming(http.CanonicalHeaderKey(name), value, len(name), start)
	case ending == "" || ending == "\r":
	case size == 0 && strings.ContainsAny(ending[:1], "\r\n"):
		r.fail("", "line break", 0)
	case ending[0] == '\r':
		r.fail("HPE_LF_EXPECTED", "Missing expected LF after header value", start+size+1)
	case ending[0] == '\n':
		r.fail("HPE_CR_EXPECTED", "Missing expected CR after header value", start+size)
	default:
		r.fail("HPE_INVALID_HEADER_TOKEN", "Invalid header value char", start+size)
	}
}

func (r *reader) noteFraming(name, value string, colon, start int) {
	const length, encoding = "Content-Length", "Transfer-Encoding"
	switch digits := len(value) - len(strings.TrimLeft(value, "0123456789")); {
	case name == "Proxy-Connection":
		name = "Connection"
	case name == length && r.framing[encoding] != nil:
		r.fail("HPE_INVALID_CONTENT_LENGTH", "Content-Length can't be present with Transfer-Encoding", colon+1)
	case name == encoding && r.framing[length] != nil:
		r.fail("HPE_INVALID_TRANSFER_ENCODING", "Transfer-Encoding can't be present with Content-Length", colon+1)
	case name == length && r.framing[length] != nil:
		r.fail("HPE_UNEXPECTED_CONTENT_LENGTH", "Duplicate Content-Length", start)
	case name == length && digits < len(value) && value[digits] != ' ':
		r.fail("HPE_INVALID_CONTENT_LENGTH", "Invalid character in Content-Length", start+digits)
	}
	if slices.Contains([]string{length, encoding, "Connection", "Upgrade"}, name) {
		r.framing.Add(name, value)
	}
}

// frame gives net/http a head with only the fields that concern it. It would reject others that Node takes, such as two hosts.
func (r *reader) frame() {
	var fields strings.Builder
	_ = r.framing.Write(&fields) // a Builder takes everything
	after := func(line string) *bufio.Reader {
		return bufio.NewReader(strings.NewReader(line + "\r\n" + fields.String() + "\r\n"))
	}
	// net/http ignores an encoding in HTTP/1.0, and llhttp does not.
	understood := r.Version == "1.1" || r.framing["Transfer-Encoding"] == nil
	r.Upgrade = r.framing.Get("Upgrade") != "" && slices.ContainsFunc(r.framing["Connection"], wordUpgrade().MatchString)
	switch r.Kind {
	case Request:
		request, err := http.ReadRequest(after("POST / HTTP/" + r.Version))
		understood = understood && err == nil
		if understood {
			r.Body, r.KeepAlive, r.Upgrade = request.ContentLength, !request.Close, r.Upgrade || r.Method == http.MethodConnect
		}
	case Response:
		response, err := http.ReadResponse(after("HTTP/"+r.Version+" "+strconv.Itoa(r.Status)), nil) //nolint:bodyclose // it reads a string
		switching := r.Status == http.StatusSwitchingProtocols
		understood = understood && err == nil && (r.Upgrade || !switching)
		if understood {
			r.Body, r.KeepAlive, r.Upgrade = response.ContentLength, !response.Close, switching
		}
		if r.Body < 0 && response.TransferEncoding == nil {
			r.Body = UntilClose
		}
	case Trailers:
		understood = len(r.framing) == 0
	}
	if !understood {
		r.fail("", "framing", 0)
	}
}

// latin1 reads each byte as one character, as Node does.
func latin1(text string) string {
	characters := make([]rune, len(text))
	for i := range len(text) {
		characters[i] = rune(text[i])
	}
	return string(characters)
}
