package node

import (
	"crypto/hmac"
	"crypto/md5" //nolint:gosec // the program picks the digest
	"crypto/pbkdf2"
	"crypto/sha1" //nolint:gosec // the program picks the digest
	"crypto/sha256"
	"crypto/sha512"
	"fmt"
	"hash"
	"time"

	"golang.org/x/crypto/scrypt"

	"evbench/models/internal/engine"
)

// roundTime is about how long Go takes for a round of pbkdf2 or a block of scrypt.
const roundTime = 300 * time.Nanosecond

func digestNamed(name string) func() hash.Hash {
	return map[string]func() hash.Hash{"md5": md5.New, "sha1": sha1.New, "sha256": sha256.New, "sha384": sha512.New384, "sha512": sha512.New}[name]
}

// hostDerive takes an algorithm, a digest, two buffers, a length and the algorithm's
// costs. Each result is computed once, however many executions ask for it.
func (l *loop) hostDerive(args engine.Args) engine.Value {
	algorithm, digest := l.VM.Text(args.At(0)), l.VM.Text(args.At(1))
	secret, salt := l.VM.Bytes(args.At(2)), l.VM.Bytes(args.At(3))
	length, cost, blockSize, parallel := args.At(4).Int(), args.At(5).Int(), args.At(6).Int(), args.At(7).Int()
	if algorithm == "hash" || algorithm == "hmac" {
		sum := digestNamed(digest)()
		if algorithm == "hmac" {
			sum = hmac.New(digestNamed(digest), secret)
		}
		sum.Write(salt)
		return l.VM.ArrayBuffer(sum.Sum(nil))
	}
	name := fmt.Sprintf("%s %s %x %x %v", algorithm, digest, secret, salt, []int{length, cost, blockSize, parallel})
	key, known := l.model.keys[name]
	if !known {
		l.VM.AddWork(time.Duration(cost*max(blockSize*parallel, 1+length/sha512.Size)) * roundTime)
	}
	var err error
	switch {
	case known:
	case algorithm == "scrypt":
		key, err = scrypt.Key(secret, salt, cost, blockSize, parallel, length)
	default:
		key, err = pbkdf2.Key(digestNamed(digest), string(secret), salt, cost, length)
	}
	if err != nil {
		l.Unmodelled("crypto." + algorithm + " with these parameters")
	}
	l.model.keys[name] = key
	return l.VM.ArrayBuffer(key)
}
