package sandbox

import (
	"errors"
	"math"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// maxInteger bounds what is converted to an int. Past an int's range, the result would depend on the processor.
const maxInteger = 1_000_000_000

// Putting a number into an interface allocates, so the common ones are made once.
const leastBoxed, mostBoxed = -256, 2047

var boxed = func() (numbers [mostBoxed - leastBoxed + 1]lua.LValue) {
	for i := range numbers {
		numbers[i] = lua.LNumber(i + leastBoxed)
	}
	return numbers
}()

// Integer returns n as a Lua value. It does not allocate if n is small.
func Integer(n int) lua.LValue {
	if n >= leastBoxed && n <= mostBoxed {
		return boxed[n-leastBoxed]
	}
	return lua.LNumber(n)
}

func number(n float64) lua.LValue {
	if n >= leastBoxed && n <= mostBoxed && math.Float64bits(float64(int(n))) == math.Float64bits(n) {
		return boxed[int(n)-leastBoxed]
	}
	return lua.LNumber(n)
}

// numberBlock makes room for the results of arithmetic, several at a time.
type numberBlock struct {
	block *[32]float64
	left  int
}

func (b *numberBlock) number(n float64) lua.LValue {
	if n >= leastBoxed && n <= mostBoxed && math.Float64bits(float64(int(n))) == math.Float64bits(n) {
		return boxed[int(n)-leastBoxed]
	}
	if b.left == 0 {
		b.block, b.left = new([32]float64), len(b.block)
	}
	b.left--
	b.block[b.left] = n
	return numberAt(&b.block[b.left])
}

func numbers(a, b lua.LValue) (x, y float64, ok bool) {
	m, first := a.(lua.LNumber)
	n, second := b.(lua.LNumber)
	return float64(m), float64(n), first && second
}

// isNil and truthy avoid comparing interfaces, which is a call.
func isNil(v lua.LValue) bool {
	_, ok := v.(*lua.LNilType)
	return ok
}

func truthy(v lua.LValue) bool {
	if b, ok := v.(lua.LBool); ok {
		return bool(b)
	}
	return !isNil(v)
}

// isText reports whether Lua takes v for a string.
func isText(v lua.LValue) bool {
	switch v.(type) {
	case lua.LString, lua.LNumber:
		return true
	}
	return false
}

// plainString is tostring without __tostring. An address would differ from run to run, so none is shown.
func plainString(v lua.LValue) string {
	switch v := v.(type) {
	case lua.LString:
		return string(v)
	case lua.LNumber:
		return formatNumber(float64(v))
	case lua.LBool:
		return v.String()
	}
	return v.Type().String()
}

// formatNumber is C's %.14g. The sign of NaN depends on the processor, so it is never shown.
func formatNumber(n float64) string {
	switch {
	case math.IsNaN(n):
		return "nan"
	case math.IsInf(n, 1):
		return "inf"
	case math.IsInf(n, -1):
		return "-inf"
	case n != 0 && math.Abs(n) < 1e14 && n == math.Trunc(n):
		return strconv.FormatInt(int64(n), 10)
	}
	return strconv.FormatFloat(n, 'g', 14, 64)
}

const spaces = " \t\n\v\f\r"

// parseNumber reads a number as C's strtod does.
func parseNumber(text string) (float64, bool) {
	text = strings.Trim(text, spaces)
	if strings.Contains(text, "_") {
		return 0, false
	}
	if strings.ContainsAny(text, "xX") && !strings.ContainsAny(text, "pP") {
		text += "p0"
	}
	n, err := strconv.ParseFloat(text, 64)
	return n, err == nil || errors.Is(err, strconv.ErrRange)
}

func (vm *VM) toNumber(v lua.LValue) (float64, bool) {
	switch v := v.(type) {
	case lua.LNumber:
		return float64(v), true
	case lua.LString:
		vm.Charge(len(v))
		return parseNumber(string(v))
	}
	return 0, false
}

func calculate(op int, a, b float64) float64 {
	switch op {
	case lua.OP_MOD:
		return a - float64(math.Floor(a/b)*b) // the conversion keeps arm64 from fusing the operations
	case lua.OP_POW:
		return power(a, b)
	case lua.OP_UNM:
		return -a
	}
	return calculateSimply(op, a, b)
}

// calculateSimply is for + - * and /.
func calculateSimply(op int, a, b float64) float64 {
	switch op {
	case lua.OP_ADD:
		return a + b
	case lua.OP_SUB:
		return a - b
	case lua.OP_MUL:
		return a * b
	}
	return a / b
}
