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

// hostDigest is a hash of data or, if keyed, an HMAC.
func (*loop) hostDigest(digest string, keyed bool, key, data []byte) []byte {
	sum := digestNamed(digest)()
	if keyed {
		sum = hmac.New(digestNamed(digest), key)
	}
	sum.Write(data)
	return sum.Sum(nil)
}

// hostDerive is pbkdf2 or scrypt. Each key is computed once, however many executions ask for it.
// sizes holds the key's length and the algorithm's cost, block size and parallelism.
func (l *loop) hostDerive(algorithm, digest string, secret, salt []byte, sizes engine.Value) []byte {
	size := func(index string) int { return l.VM.Get(sizes, index).Int() }
	length, cost, blockSize, parallel := size("0"), size("1"), size("2"), size("3")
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
	return key
}
