package dialect

// wording is one of the engine's messages and V8's form of it.
type wording struct {
	before, key, after string // fixed text, between two regular expressions
	v8                 string // ${1} is a group; what is between « and » only a real runtime can word
}

const (
	name       = `([\pL\pN_$#]+)`
	nullish    = `(undefined|null)`
	badPattern = "Invalid regular expression: «…»"
	badJSON    = "«Unexpected token in JSON»"
)

// wordings lists the messages that ordinary programs meet. Of two that start at one place, the first wins.
var wordings = []wording{
	{"", "cannot read property 'Symbol.iterator' of ", nullish, "«${1} is not iterable»"},
	{"", "cannot read property 'Symbol.asyncIterator' of ", nullish, "«${1} is not async iterable»"},
	{"", "cannot read property '", `(.*?)' of ` + nullish, "Cannot read propert«ies of ${2} (reading '${1}')»"},
	{"", "cannot read property of ", nullish, "Cannot read propert«ies of ${1} (reading '…')»"},
	{"", "cannot set property '", `(.*?)' of ` + nullish, "Cannot set propert«ies of ${2} (setting '${1}')»"},
	{"'" + name, "' is not defined", "", "${1} is not defined"},
	{"", "this is not initialized", "", "Must call super constructor in derived class before accessing 'this' or returning from derived constructor"},
	{name, " is not initialized", "", "«Cannot access '»${1}«' before initialization»"},
	{`'[^']*`, "' is read-only", "", "«Assignment to constant variable.»"},
	{"", "stack overflow", "", "Maximum call stack size exceeded"},
	{"", "not a function", "", "«… is not a function»"},
	{"", "not an object", "", "«… is not an object»"},
	{"", "value is not iterable", "", "«… is not iterable»"},
	{"", "value is not async iterable", "", "«…» is not «async iterable»"},
	{"", "iterator must return an object", "", "Iterator result «…» is not an object"},
	{"", "cannot invoke a running generator", "", "Generator is already running"},
	{"", "promise self resolution", "", "Chaining cycle detected for promise #<«Promise»>"},
	{"", "cannot convert to object", "", "Cannot «convert undefined or null to object»"},
	{"", "cannot convert symbol to ", `(string|number)`, "Cannot convert a Symbol value to a ${1}"},
	{`(^|Error: )`, "toPrimitive", `\b`, "${1}Cannot convert object to primitive value"},

	{"", "class constructors must be invoked with 'new'", "", "Class constructor «…» cannot be invoked without 'new'"},
	{"", "must be called with new", "", "«Constructor requires 'new'»"},
	{"", "'this' can be initialized only once", "", "Super constructor may only be called once"},
	{"", "parent class must be constructor", "", "Class extends value «…» is not a constructor or null"},
	{"", "private class field '", name + "' does not exist", "Cannot «read» private member ${1} «from» an object whose class did not declare it"},
	{`\b(Promise|Map|Set|WeakMap|WeakSet)`, " object expected", "", "Method ${1}.prototype.«…» called on incompatible receiver «…»"},
	{"", "not a Date object", "", "this is not a Date object."},
	{"", "not a prototype", "", "Object prototype may only be an Object or null: «…»"},
	{`(^|[^,] |[^ ])`, "object is not extensible", "", "${1}«Cannot add property …, object» is not extensible"},
	{"", "could not delete property", "", "Cannot delete property «…»"},
	{"", "no setter for property", "", "Cannot set property «…» which has only a getter"},
	{"", "property is not configurable", "", "Cannot redefine property: «…»"},
	{"", "invalid 'in' operand", "", "Cannot use 'in' operator to search for «…»"},
	{"", "invalid 'instanceof' right operand", "", "Right-hand side of 'instanceof' is not «callable»"},
	{"", "revoked proxy", "", "Cannot perform '«get»' on a proxy that has been revoked"},
	{"", "invalid value used as WeakMap key", "", "Invalid value used as weak map key"},
	{"", "invalid value used as WeakSet key", "", "Invalid value used in weak set"},

	{`(^|: )`, "empty array", `\b`, "${1}Reduce of empty array with no initial value"},
	{"", "invalid array length", "", "«Invalid array length»"},
	{"", "invalid string length", "", "Invalid string length"},
	{"", "invalid repeat count", "", "Invalid count value«: …»"},
	{"", "invalid number of digits", "", "«toFixed() digits» argument must be between «0» and 100"},
	{"", "radix must be between 2 and 36", "", "toString() radix argument must be between 2 and 36"},
	{"", "Date value is NaN", "", "Invalid time value"},
	{"", "expecting hex digit", "", "URI malformed"},
	{"", "malformed UTF-8", "", "URI malformed"},
	{"", "cannot convert bigint to number", "", "Cannot «mix BigInt and other types, use explicit conversions»"},
	{"", "cannot convert to BigInt: not an integer", "", "The number «…» cannot be converted to a BigInt because it is not an integer"},
	{"", "invalid bigint literal", "", "Cannot convert «…» to a BigInt"},
	{"", "BigInt division by zero", "", "Division by zero"},

	{"", "invalid class range", "", badPattern},
	{"", "nothing to repeat", "", badPattern},
	{"", "invalid repetition count", "", badPattern},
	{"", "invalid group", `(?: name)?`, badPattern},
	{"", "invalid escape sequence in regular expression", "", badPattern},
	{"", "extraneous characters at the end", "", badPattern},
	{"", "unexpected end", `( of string)?($|[^ ])`, "«Invalid or unexpected token»${2}"},
	{"", "invalid regular expression flags", "", "Invalid flags supplied to RegExp constructor «…»"},
	{"", "regexp must have the 'g' flag", "", "String.prototype.«replaceAll» called with a non-global RegExp argument"},
	{"", "regexp not supported", "", "First argument to String.prototype.«…» must not be a regular expression"},
	{"", "bad normalization form", "", "The normalization form should be one of NFC, NFD, NFKC, NFKD."},
	{"", "invalid code point", "", "Invalid code point «…»"},
	{"", "expecting surrogate pair", "", "URI malformed"},
	{"", "invalid redefinition of ", `(?:lexical|global) identifier`, "Identifier «…» has already been declared"},
	{"", "return not in a function", "", "Illegal return statement"},
	{"", "invalid assignment left-hand side", "", "Invalid left-hand side in assignment"},

	{"", "bigint argument with unary +", "", "Cannot convert a BigInt value to a number"},
	{"", "BigInt negative exponent", "", "«Exponent must be positive»"},
	{"", "cannot convert to BigInt", "", "Cannot convert «…» to a BigInt"},
	{"", "bigint operands are forbidden for >>>", "", "BigInts have no unsigned right shift, use >> instead"},
	{"", "invalid array index", `(?:: -?\d+)?`, "«Invalid index or length»"},
	{"", "invalid length", `\b`, "«Invalid typed array length»"},
	{"", "out of bound", `\b`, "Offset is outside the bounds of the DataView"},
	{"", "ArrayBuffer object expected", "", "«… must be an ArrayBuffer»"},
	{`[\pL\pN_$]*`, " is not a constructor", "", "«${0}»"},
	{"", "not a constructor", "", "«… is not a constructor»"},
	{"", "not a object", "", "CreateListFromArrayLike called on non-object"},
	{"", "not a symbol", "", "«… is not a symbol»"},
	{"", "not a generator", "", "«… called on incompatible receiver …»"},
	{"", "not a number", "", "«…» requires that 'this' be a Number"},
	{"", "null or undefined are forbidden", "", "«…» called on null or undefined"},
	{"", "cannot have setter/getter and value or writable", "", "Invalid property descriptor. Cannot both specify accessors and a value or writable attribute«, #<Object>»"},
	{"", "invalid getter", "", "Getter must be a function: «…»"},
	{"", "invalid setter", "", "Setter must be a function: «…»"},
	{"", "circular prototype chain", "", "Cyclic __proto__ value"},
	{"", "invalid target", `\b`, "«Invalid WeakRef: target must be an object»"},
	{"", "proxy: ", `(?:cannot set property|inconsistent \w+|defineProperty exception)`, "'«…»' on proxy: «…»"},
	{"", "derived class constructor must return an object or undefined", "", "Derived constructors may only return object or undefined"},
	{"", "invalid brand on object", "", "«Receiver must be an instance of class …»"},
	{"", "operand 'prototype' property is not an object", "", "Function has non-object prototype «…» in instanceof check"},
	{"", "invalid property access", "", "'caller', 'callee', and 'arguments' properties may not be accessed on strict mode functions or the arguments objects for calls to them"},

	{"", "Exponent part is missing a number", "", badJSON},
	{"", "expecting property name", "", badJSON},
	{"", "expecting '", `.'`, "«Unexpected token»"},
	{"", "unexpected token", `(?: in expression)?(?:: '.*?'|(?: |: )'.?'?)`, "«Unexpected token»"},
	{"", "unexpected data at the end", "", badJSON},
	{"", "Unexpected end of JSON input", "", "«Unexpected end of JSON input»"},
	{"", "Unexpected number", "", badJSON},
	{"", "Unterminated fractional number", "", badJSON},
	{"", "Bad escaped character", "", badJSON},
	{"", "Bad control character in string literal", "", badJSON},

	// Not errors: V8 follows a date's offset with the name of its time zone.
	{`(:\d\d)`, " GMT+0000", "", "${1} GMT+0000 («Coordinated Universal Time»)"},
	{`(:\d\d)`, " GMT", `([+-]\d{4})`, "${1} GMT${2} («…»)"},
}
