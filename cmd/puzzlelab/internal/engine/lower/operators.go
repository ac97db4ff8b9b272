package lower

// Operators and conversions.
//
//	c := 2 * a                   v1 = p0 * 2
//	d := 10 - a                  v2 = 10
//	                             v2 = v2 - p0
//	same := s == t               v3 = compare(p1, p2)       a step: strings are no scalars
//
// Only the right operand may be a constant. That halves the instructions which
// the VM needs, and keeps yaegi from folding two constants by rules of its own.

import (
	"go/constant"
	"go/token"
	"go/types"
	"reflect"

	"golang.org/x/tools/go/ssa"

	"puzzlelab/cmd/puzzlelab/internal/engine/listing"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
)

func isNumber(t types.Type) bool { return hasInfo(t, types.IsNumeric) }

func hasInfo(t types.Type, info types.BasicInfo) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&info != 0
}

// mirrored has, for each operator whose operands can change places, the one that
// then gives the same result.
var mirrored = map[token.Token]token.Token{
	token.ADD: token.ADD, token.MUL: token.MUL, token.AND: token.AND, token.OR: token.OR, token.XOR: token.XOR,
	token.EQL: token.EQL, token.NEQ: token.NEQ,
	token.LSS: token.GTR, token.GTR: token.LSS, token.LEQ: token.GEQ, token.GEQ: token.LEQ,
}

func (f *function) binary(in *ssa.BinOp) {
	dst, operator := f.operand(in), in.Op
	switch {
	case listing.ScalarType(f.typeOf(in.X).Kind()) != nil:
	case hasInfo(in.Type(), types.IsString):
		f.step("concat", rt.Concat(dst, f.operand(in.X), f.operand(in.Y)))
		return
	case hasInfo(in.Type(), types.IsComplex):
		f.step("complex"+operator.String(), rt.Complex(dst, f.operand(in.X), operator, f.operand(in.Y)))
		return
	default:
		f.compare(dst, in)
		return
	}
	x, y := f.operand(in.X), f.wideIf(operator == token.SHL || operator == token.SHR, in.Y)
	if mirror, ok := mirrored[operator]; ok && x.IsShared() {
		x, operator, y = y, mirror, x
	}
	if y.IsShared() && alwaysFaults(operator, y.Type.Value(y.Shared)) {
		y = f.inFrame(y)
	}
	f.add(listing.Entry{Op: listing.Binary, Dst: dst, X: f.inFrame(x), Operator: operator, Y: y})
}

// alwaysFaults reports whether a constant right operand is one that Go would not
// compile, which SSA can make out of a variable.
func alwaysFaults(operator token.Token, y reflect.Value) bool {
	switch operator {
	case token.QUO, token.REM:
		return y.IsZero()
	case token.SHL, token.SHR:
		return y.CanInt() && y.Int() < 0
	}
	return false
}

// compare lowers a comparison of anything but scalars.
func (f *function) compare(dst *rt.Var, in *ssa.BinOp) {
	x, y := in.X, in.Y
	equality := in.Op == token.EQL || in.Op == token.NEQ
	if _, constant := x.(*ssa.Const); constant && equality {
		x, y = y, x
	}
	words := listing.Entry{Op: listing.Binary, Dst: dst, Operator: in.Op, Y: f.intConstant(0)}
	switch kind := f.typeOf(x).Kind(); {
	case isNil(y): // every nil value starts with a nil word
		words.X = f.inFrame(f.operand(x))
	case isEmptyString(y) && equality:
		words.X = newVar(reflect.TypeFor[int]())
		f.loadFrom(words.X, listing.At(f.operand(x)).Field(lengthOffset))
	case kind == reflect.Pointer || kind == reflect.UnsafePointer || kind == reflect.Chan:
		words.X, words.Y = f.inFrame(f.operand(x)), f.inFrame(f.operand(y))
	case kind == reflect.Interface && f.typeOf(x) != f.typeOf(y):
		// SSA converts neither of two interfaces with the same methods, but each value names its own.
		f.step("compare"+in.Op.String(), rt.CompareInterfaces(dst, f.operand(x), in.Op, f.operand(y)))
		return
	default:
		f.step("compare"+in.Op.String(), rt.Compare(dst, f.operand(x), in.Op, f.operand(y)))
		return
	}
	f.add(words)
}

func isNil(v ssa.Value) bool {
	c, ok := v.(*ssa.Const)
	return ok && c.IsNil()
}

func isEmptyString(v ssa.Value) bool {
	c, ok := v.(*ssa.Const)
	return ok && c.Value != nil && c.Value.Kind() == constant.String && constant.StringVal(c.Value) == ""
}

func (f *function) unary(in *ssa.UnOp) {
	switch {
	case in.Op == token.MUL:
		f.load(in)
	case in.Op == token.ARROW:
		f.step("receive", f.receive(in))
	case hasInfo(in.Type(), types.IsComplex):
		f.step("negate", rt.Complex(f.operand(in), f.operand(in.X), in.Op, nil))
	default:
		f.add(listing.Entry{Op: listing.Unary, Dst: f.operand(in), Operator: in.Op, X: f.inFrame(f.operand(in.X))})
	}
}

func (f *function) convert(v, x ssa.Value) {
	dst := f.operand(v)
	from := f.wideIf(hasInfo(x.Type(), types.IsInteger) && hasInfo(v.Type(), types.IsString), x)
	local := f.convertInPlace(v, x, dst, from)
	switch {
	case local != nil:
		f.step("convert", local)
	case isUnsafePointer(dst) != isUnsafePointer(from):
		f.step("convert", rt.ConvertPointer(dst, from))
	case dst.Type.Kind() == from.Type.Kind():
		f.move(dst, from)
	case listing.IsScalar(dst) && listing.IsScalar(from):
		f.convertNumber(dst, from)
	default:
		f.step("convert", rt.Convert(dst, from))
	}
}

func (f *function) convertNumber(dst, x *rt.Var) {
	if listing.ScalarType(dst.Type.Kind()) == listing.ScalarType(x.Type.Kind()) {
		f.move(dst, x)
		return
	}
	x = f.inFrame(x)
	f.add(listing.Entry{Op: listing.Convert, Dst: dst, X: x, Run: rt.Convert(dst, x)})
}

// wide returns an integer operand that can be read as 64 bits, as indexes and
// sizes are. It returns nil if v is nil.
func (f *function) wide(v ssa.Value) *rt.Var {
	narrow := f.operand(v)
	if v == nil || narrow.Type.Size() == 8 || narrow.IsUnsigned() {
		return narrow
	}
	if narrow.IsShared() {
		return f.intConstant(int(narrow.Type.Value(narrow.Shared).Int()))
	}
	wide := f.name(newVar(reflect.TypeFor[int]()))
	f.convertNumber(wide, narrow)
	return wide
}

func (f *function) wideIf(wanted bool, v ssa.Value) *rt.Var {
	if wanted {
		return f.wide(v)
	}
	return f.operand(v)
}

// changeType converts between types of one layout. An interface value names
// its interface as well as its dynamic type, so it cannot just be copied.
func (f *function) changeType(in *ssa.ChangeType) {
	if types.IsInterface(in.Type()) {
		f.step("changeinterface", rt.ChangeInterface(f.operand(in), f.operand(in.X)))
	} else {
		f.move(f.operand(in), f.operand(in.X))
	}
}
