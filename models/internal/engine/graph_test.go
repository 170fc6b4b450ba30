package engine

import (
	"testing"

	"evbench/models/internal/digest"
)

func fingerprintAfter(t *testing.T, source string) digest.Digest {
	t.Helper()
	vm, err := New()
	if err != nil {
		t.Fatal(err)
	}
	defer vm.Close()
	code, bad := vm.Compile(source, "test", Script)
	if bad != nil {
		t.Fatal(bad)
	}
	if _, thrown := vm.Run(code); thrown != nil {
		t.Fatalf("%s threw %s", source, vm.Text(thrown.Value))
	}
	sum, known := vm.Fingerprint(nil)
	if !known {
		t.Fatalf("no fingerprint after %s", source)
	}
	return sum
}

// Each source is run with N as 1 and as 2.
func TestAFingerprintTellsApartJustWhatAProgramCan(t *testing.T) {
	for source, same := range map[string]bool{
		`x = []; x[N] = 0; x[3 - N] = 0; x[0] = 0`:                           true,
		`x = { a: Array(N * 99).fill({}).length > 0 }`:                       true,
		`x = { a: 1, ['b' + N]: 1 }; delete x['b' + N]`:                      true,
		`x = { ['k' + N]: 0, ['k' + (3 - N)]: 0 }`:                           false,
		`a = {}; b = {}; x = [a, N > 1 ? a : b]`:                             false,
		`a = Symbol(); b = Symbol(); x = N > 1 ? a : b`:                      false,
		`x = ((n) => () => n)(N)`:                                            false,
		`x = N > 1 ? () => 1 : () => 2`:                                      false,
		`x = eval('() => ' + N)`:                                             false,
		`x = Math.max.bind(null, N)`:                                         false,
		`x = Object.defineProperty({}, 'a', { writable: N > 1 })`:            false,
		`x = {}; y = {}; Object.preventExtensions(N > 1 ? x : y)`:            false,
		`x = new (class { #n = N })`:                                         false,
		`x = 'a'.repeat(9000) + N + 'b'.repeat(9000)`:                        false,
		`x = 2n ** 200n + BigInt(N)`:                                         false,
		`x = new Date(N)`:                                                    false,
		`x = RegExp('a', N > 1 ? 'i' : 'g')`:                                 false,
		`x = new Set([N, 3 - N])`:                                            false,
		`k = {}; x = new WeakMap([[k, N]])`:                                  false,
		`x = new Set([1, 2, 3]).values(); x.next(); if (N > 1) x.next()`:     false,
		`x = new Uint8Array(4).subarray(N, N + 1)`:                           false,
		`x = Uint8Array.of(N)`:                                               false,
		`x = new Proxy({ N }, {})`:                                           false,
		`x = Promise.resolve(N)`:                                             false,
		`x = new Promise(() => {}); (async (n) => { await x; n })(N)`:        false,
		`x = (function* () { yield; yield })(); x.next(); N > 1 && x.next()`: false,
	} {
		if equal := fingerprintAfter(t, "N = 1; "+source+"; N = 0") == fingerprintAfter(t, "N = 2; "+source+"; N = 0"); equal != same {
			t.Errorf("equal is %v for %s", equal, source)
		}
	}
}
