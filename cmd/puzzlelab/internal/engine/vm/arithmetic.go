package vm

// Arithmetic.
//
// Every scalar is a word, and a narrow integer has zeros above its own bits,
// whatever its sign. So most instructions serve all sizes, and only need a mask
// afterwards. Those for a narrow signed integer first shift it to the top of the
// word, where the processor sees its sign.
//
// An opcode whose right operand is a slot is followed by one, named with a K,
// for a constant.

import (
	"go/token"
	"math"
	"math/bits"
	"reflect"
	"slices"

	"puzzlelab/cmd/puzzlelab/internal/engine/listing"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
)

// A class is the scalars that share instructions.
type class uint8

const (
	signed class = iota // with 64 bits; also the first word of a pointer or the like
	unsigned
	narrowSigned
	float64s
	float32s
)

func classOf(v *rt.Var) class {
	switch kind := v.Type.Kind(); {
	case kind == reflect.Float64:
		return float64s
	case kind == reflect.Float32:
		return float32s
	case !listing.IsScalar(v) || kind == reflect.Bool:
		return signed
	case v.IsUnsigned():
		return unsigned
	case v.Type.Size() < 8:
		return narrowSigned
	}
	return signed
}

// spareBits returns how many bits of its word a scalar leaves unused.
func spareBits(v *rt.Var) uint32 { return 64 - 8*uint32(min(v.Type.Size(), 8)) }

func maskOf(v *rt.Var) uint64 { return math.MaxUint64 >> spareBits(v) }

func wordOf(constant *rt.Var) uint64 { return *abi.At[uint64](constant.Shared) }

// operands returns an instruction for Dst, X and Y, given its opcode for a Y in the frame.
func operands(op opcode, e *listing.Entry) instr {
	in := instr{op: op, a: offset(e.Dst), b: offset(e.X), e: spareBits(e.X)}
	if e.Y.IsShared() {
		in.op, in.k = op+1, wordOf(e.Y)
	} else {
		in.c = offset(e.Y)
	}
	return in
}

// arithmetic has the opcode of each operator, by class.
var arithmetic = map[token.Token][5]opcode{
	token.ADD:     {opAdd, opAdd, opAdd, opAddFloat, opAddFloat32},
	token.SUB:     {opSub, opSub, opSub, opSubFloat, opSubFloat32},
	token.MUL:     {opMul, opMul, opMul, opMulFloat, opMulFloat32},
	token.QUO:     {opQuo, opQuoUnsigned, opQuoNarrow, opQuoFloat, opQuoFloat32},
	token.REM:     {opRem, opRemUnsigned, opRemNarrow},
	token.AND:     {opAnd, opAnd, opAnd},
	token.OR:      {opOr, opOr, opOr},
	token.XOR:     {opXor, opXor, opXor},
	token.AND_NOT: {opAndNot, opAndNot, opAndNot},
	token.SHL:     {opShl, opShl, opShl},
	token.SHR:     {opShrSigned, opShr, opShrNarrow},
}

// masked has the opcodes that may carry into a narrow integer's spare bits, and those that do not.
var masked = map[opcode]opcode{opAdd: opAddNarrow, opSub: opSubNarrow, opMul: opMulNarrow, opShl: opShlNarrow}

// relations are in the order of their opcodes. Each stands at 5 minus the place of its opposite.
var relations = []token.Token{token.EQL, token.LSS, token.LEQ, token.GTR, token.GEQ, token.NEQ}

var (
	comparisons = [5]opcode{opIntEq, opUintEq, opNarrowEq, opFloatEq, opFloat32Eq}
	jumps       = [5]opcode{opJumpIntEq, opJumpUintEq, opJumpNarrowEq, opJumpFloatEq, opJumpFloat32Eq}
)

func (a *assembler) binary(e *listing.Entry) {
	class := classOf(e.X)
	if relation := slices.Index(relations, e.Operator); relation >= 0 {
		a.emit(operands(comparisons[class]+opcode(2*relation), e))
		return
	}
	op := arithmetic[e.Operator][class]
	if narrow, ok := masked[op]; ok && spareBits(e.X) > 0 {
		op = narrow
	}
	in := operands(op, e)
	in.flag = !e.Y.IsUnsigned() // a count of a shift may be negative
	switch {
	case in.op == opSubK:
		in.op, in.k = opAddK, -in.k
	case (in.op == opQuoK || in.op == opRemK) && in.k >= 2 && in.k <= math.MaxUint32:
		byMultiplying(&in)
	case in.op == opQuoUnsignedK && bits.OnesCount64(in.k) == 1:
		in.op, in.k = opShrK, uint64(bits.TrailingZeros64(in.k))
	case in.op == opRemUnsignedK && bits.OnesCount64(in.k) == 1:
		in.op, in.k = opAndK, in.k-1
	}
	a.emit(in)
}

// byMultiplying turns a division by a constant d into a multiplication, which is
// several times quicker. With 2^n the least power of two that is not below d, and
// m = 2^(63+n)/d + 1, x/d is x*m >> (63+n) for every x from 0 to 2^63-1. The
// proof is in Granlund and Montgomery, "Division by invariant integers using multiplication".
func byMultiplying(in *instr) {
	d := in.k
	n := bits.Len64(d - 1)
	m, _ := bits.Div64(1<<(n-1), 0, d)
	in.op = map[opcode]opcode{opQuoK: opQuoByMultiplying, opRemK: opRemByMultiplying}[in.op]
	in.k, in.e, in.g = m+1, uint32(n-1), uint32(d)
}

// isTestOf reports whether a jump is all that uses the outcome of a comparison.
func isTestOf(jump, compare *listing.Entry) bool {
	return jump.IsTest() && compare.Op == listing.Binary && slices.Contains(relations, compare.Operator) &&
		jump.X.Offset == compare.Dst.Offset && slices.Contains(jump.Dying, jump.X.Offset)
}

func (a *assembler) compareAndJump(compare, jump *listing.Entry) {
	class, relation := classOf(compare.X), slices.Index(relations, compare.Operator)
	unless := jump.Op == listing.JumpUnless
	if unless && class < float64s { // NaN is neither less nor not less
		relation = len(relations) - 1 - relation
	}
	in := operands(jumps[class]+opcode(2*relation), compare)
	in.flag = unless
	// The i++ and i < n of a loop become one instruction.
	last := a.last()
	if step := int64(last.k); class == signed && last.op == opAddK && last.a == in.b && last.b == in.b && step == int64(int8(step)) {
		a.dropLast()
		in.op, in.addend = in.op-opJumpIntEq+opStepAndJumpEq, int8(step)
	}
	a.jump(in, jump.Label)
}

func (a *assembler) unary(e *listing.Entry) {
	in := instr{op: opXorK, a: offset(e.Dst), b: offset(e.X), k: maskOf(e.X)}
	switch {
	case e.Operator == token.NOT:
		in.k = 1
	case e.Operator == token.XOR:
	case classOf(e.X) >= float64s:
		in.k ^= in.k >> 1 // the sign
	default:
		in.op = opNegate
	}
	a.emit(in)
}

func (a *assembler) convert(e *listing.Entry) {
	in := instr{a: offset(e.Dst), b: offset(e.X), k: maskOf(e.Dst)}
	from, to := classOf(e.X), classOf(e.Dst)
	if from == narrowSigned {
		in.e = spareBits(e.X)
	}
	switch {
	case from < float64s && to < float64s:
		in.op = opResize
	case from < float64s && to == float64s && (from != unsigned || spareBits(e.X) > 0):
		in.op = opIntToFloat
	case from == float64s && to == signed:
		in.op = opFloatToInt
	default:
		a.step(e.Run)
		return
	}
	a.emit(in)
}
