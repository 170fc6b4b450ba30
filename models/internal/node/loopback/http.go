package loopback

import (
	"encoding/json"
	"strings"

	"evbench/models/internal/node/httphead"
)

// hostHTTPHead gives an httphead.Head as JSON. The methods are separated by commas.
func (n *Network) hostHTTPHead(data []byte, kind string, limit int, methods string) string {
	head, _ := json.Marshal(httphead.Read(data, httphead.Rules{Kind: httphead.Kind(kind), Methods: strings.Split(methods, ","), Limit: limit})) // it holds only text and numbers
	return string(head)
}
