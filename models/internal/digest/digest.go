// Package digest hashes a state, so that the search can tell one that it has seen without keeping it.
package digest

import (
	"hash/maphash"
	"math/bits"
)

var seed = maphash.MakeSeed()

// A Digest is 128 bits that stand for all that has been added, in order. It means nothing to another process.
type Digest struct{ a, b uint64 }

// Word adds 64 bits. Each half takes a step of its own that loses nothing, so two states differ until a word happens to cancel both differences.
func (d *Digest) Word(word uint64) {
	d.a = bits.RotateLeft64((d.a^word)*0x9e3779b97f4a7c15, 29) + 1
	d.b = bits.RotateLeft64((d.b+word)*0xc2b2ae3d27d4eb4f, 37) ^ d.a
}

// Int adds numbers.
func (d *Digest) Int(numbers ...int) {
	for _, number := range numbers {
		d.Word(uint64(number))
	}
}

// Bool adds truths.
func (d *Digest) Bool(truths ...bool) {
	for _, truth := range truths {
		if truth {
			d.Word(1)
		} else {
			d.Word(0)
		}
	}
}

// Bytes adds data.
func (d *Digest) Bytes(data []byte) { d.Word(maphash.Bytes(seed, data)) }

// String adds text.
func (d *Digest) String(text string) { d.Word(maphash.String(seed, text)) }

// Add adds another digest.
func (d *Digest) Add(other Digest) {
	d.Word(other.a)
	d.Word(other.b)
}

// Short is 64 of its bits.
func (d *Digest) Short() uint64 { return d.b }
