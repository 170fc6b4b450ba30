package httphead

import (
	"fmt"
	"strings"
	"testing"
)

func describe(text string, kind Kind) string {
	head := Read([]byte(text), Rules{Kind: kind, Methods: []string{"CONNECT", "GET", "POST"}, Limit: 100})
	switch {
	case head.Fault != nil && head.Fault.Code == "":
		return "refused"
	case head.Fault != nil:
		return fmt.Sprint(head.Fault.Code, " at ", head.Fault.At)
	case head.Length == 0:
		return "incomplete"
	}
	return fmt.Sprintf("%q body %d, lasts %t, upgrade %t", head.Fields, head.Body, head.KeepAlive, head.Upgrade)
}

const post, ok = "POST / HTTP/1.1\r\n", "HTTP/1.1 200 OK\r\n"

// The answers are those of Node 24's own parser, but for the refusals.
var heads = map[string]string{
	post + "a: c \t\r\nb:\r\nHost: x\r\nhost: \xe4\r\n\r\n":      `["a" "c" "b" "" "Host" "x" "host" "ä"] body 0, lasts true, upgrade false`,
	post + "Transfer-Encoding: chunked\r\n\r\n":                  `["Transfer-Encoding" "chunked"] body -1, lasts true, upgrade false`,
	post + "Connection: a, Upgrade\r\nUpgrade: x\r\n\r\n":        `["Connection" "a, Upgrade" "Upgrade" "x"] body 0, lasts true, upgrade true`,
	"CONNECT a.b:80 HTTP/1.0\r\n\r\n":                            `[] body 0, lasts false, upgrade true`,
	ok + "\r\n":                                                  `[] body -2, lasts false, upgrade false`,
	ok + "Content-Length: 3\r\n\r\n":                             `["Content-Length" "3"] body 3, lasts true, upgrade false`,
	"GEX / HTTP/1.1\r\n":                                         "HPE_INVALID_METHOD at 2",
	post + "a b: c\r\n":                                          "HPE_INVALID_HEADER_TOKEN at 18",
	post + "a: c\x01d\r\n":                                       "HPE_INVALID_HEADER_TOKEN at 21",
	post + "a: c\nb: d\r\n":                                      "HPE_CR_EXPECTED at 21",
	post + "a: c\rb: d\r\n":                                      "HPE_LF_EXPECTED at 22",
	post + "Content-Length: 1\r\nContent-Length: 1\r\n":          "HPE_UNEXPECTED_CONTENT_LENGTH at 52",
	post + "Content-Length: 1x\r\n":                              "HPE_INVALID_CONTENT_LENGTH at 34",
	post + "Content-Length: 1\r\nTransfer-Encoding: chunked\r\n": "HPE_INVALID_TRANSFER_ENCODING at 54",
	post + "a: " + strings.Repeat("x", 200):                      "HPE_HEADER_OVERFLOW at 220",
	post + "a: c\r\n d\r\n\r\n":                                  "refused",
	post + "Transfer-Encoding: gzip\r\n\r\n":                     "refused",
	ok + "Transfer-Encoding: gzip\r\n\r\n":                       "refused",
	"GET / HTTP/1.1\n\n":                                         "refused",
}

func kindOf(text string) Kind {
	if strings.HasPrefix(text, ok) {
		return Response
	}
	return Request
}

func TestRead(t *testing.T) {
	for text, want := range heads {
		if got := describe(text, kindOf(text)); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestASoundHeadIsIncompleteUntilItsLastByte(t *testing.T) {
	for text, want := range heads {
		for length := 1; length < len(text) && strings.HasPrefix(want, "["); length++ {
			if got := describe(text[:length], kindOf(text)); got != "incomplete" {
				t.Errorf("%q: got %s", text[:length], got)
			}
		}
	}
}
