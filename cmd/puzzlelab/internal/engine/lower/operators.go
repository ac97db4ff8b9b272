package lower

// Operators and conversions.
//
//	c := a / b                   v0 = K3          the line, should it panic
//	                             v3 = v1 / v2
//	same := p == q               Do(S0)           p and q are no scalars
//
// yaegi does the arithmetic, one operator to a statement and always on two
// operands of one basic type. It folds an operator on constants by rules of its
// own, so it is never given one.

import (
	"go/token"
	"go/types"
	"reflect"

	"golang.org/x/tools/go/ssa"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
)

func isNumber(t types.Type) bool { return hasInfo(t, types.IsNumeric) }

func hasInfo(t types.Type, info types.BasicInfo) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&info != 0
}

func isFloat(v rt.Var) bool {
	return v.Type.Kind() == reflect.Float32 || v.Type.Kind() == reflect.Float64
}

func (f *function) binary(in *ssa.BinOp) {
	dst := f.operand(in)
	if !isScalar(f.operand(in.X)) {
		f.compare(dst, in)
		return
	}
	if hasInfo(in.Type(), types.IsString) { // which may pass the memory limit
		f.do(rt.Concat(dst, f.operand(in.X), f.operand(in.Y)))
		return
	}
	x, y := f.scalarOperands(in)
	switch in.Op {
	case token.QUO, token.REM:
		if hasInfo(in.Type(), types.IsInteger) && !f.isConstant(y) {
			f.move(rt.Var{Slot: rt.SiteSlot, Type: f.code.Slots[rt.SiteSlot].Type}, f.intConstant(f.site))
		}
	case token.SHL, token.SHR:
		if !hasInfo(in.Y.Type(), types.IsUnsigned) && !f.isConstant(y) {
			f.do(rt.CheckShift(f.wide(in.Y)))
		}
	}
	f.line("%s = %s %s %s", f.name(dst), f.name(x), in.Op, f.name(y))
}

// scalarOperands returns the operands of an operator. One that yaegi would take
// for a constant expression, or for a mistake, is put in a variable first.
func (f *function) scalarOperands(in *ssa.BinOp) (x, y rt.Var) {
	x, y = f.operand(in.X), f.operand(in.Y)
	if !f.isConstant(y) {
		return x, y
	}
	value := y.Type.Value(f.code.Slots[y.Slot].Shared)
	zeroDivisor := (in.Op == token.QUO || in.Op == token.REM) && value.IsZero()
	negativeShift := (in.Op == token.SHL || in.Op == token.SHR) && value.CanInt() && value.Int() < 0
	if f.isConstant(x) || zeroDivisor || negativeShift {
		y = f.inVariable(y)
	}
	return x, y
}

func (f *function) inVariable(v rt.Var) rt.Var {
	if !f.isConstant(v) {
		return v
	}
	copied := f.borrow(v.Type.Reflect())
	f.move(copied, v)
	return copied
}

// compare lowers == and != on anything but scalars.
func (f *function) compare(dst rt.Var, in *ssa.BinOp) {
	want := in.Op == token.EQL
	switch {
	case isNil(in.Y):
		f.do(rt.IsNil(dst, f.operand(in.X), want))
	case isNil(in.X):
		f.do(rt.IsNil(dst, f.operand(in.Y), want))
	default:
		f.do(rt.Equal(dst, f.operand(in.X), f.operand(in.Y), want))
	}
}

func isNil(v ssa.Value) bool {
	c, ok := v.(*ssa.Const)
	return ok && c.IsNil()
}

func (f *function) unary(in *ssa.UnOp) {
	switch in.Op {
	case token.MUL:
		f.load(in)
	case token.ARROW:
		f.do(f.receive(in))
	default:
		x := f.inVariable(f.operand(in.X))
		f.line("%s = %s%s", f.name(f.operand(in)), in.Op, f.name(x))
	}
}

func (f *function) convert(dst, x ssa.Value) {
	from := f.operand(x)
	if hasInfo(x.Type(), types.IsInteger) && hasInfo(dst.Type(), types.IsString) {
		from = f.wide(x)
	}
	f.do(rt.Convert(f.operand(dst), from))
}

// changeType converts between types of one layout. An interface value names
// its interface as well as its dynamic type, so it cannot just be copied.
func (f *function) changeType(in *ssa.ChangeType) {
	if types.IsInterface(in.Type()) {
		f.do(rt.ChangeInterface(f.operand(in), f.operand(in.X)))
	} else {
		f.move(f.operand(in), f.operand(in.X))
	}
}
