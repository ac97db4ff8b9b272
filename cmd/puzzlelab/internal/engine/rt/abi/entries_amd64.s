#include "textflag.h"
#include "entries.h"

// An entry takes 10 bytes. It counts from 1 because the assembler would load a
// zero with a shorter instruction. DX carries a callee's closure and R12 is
// scratch, so the arguments pass untouched.
#define ENTRY(i) MOVL $(i+1), DX; JMP ·dispatch(SB)

TEXT ·entries(SB), NOSPLIT|NOFRAME, $0-0
	ROW

TEXT ·dispatch(SB), NOSPLIT|NOFRAME, $0-0
	LEAQ ·targets(SB), R12
	MOVQ -8(R12)(DX*8), DX
	MOVQ (DX), R12
	JMP  R12

TEXT ·entryAddress(SB), NOSPLIT, $0-16
	MOVQ   i+0(FP), AX
	IMUL3Q $10, AX, AX
	LEAQ   ·entries(SB), BX
	ADDQ   BX, AX
	MOVQ   AX, ret+8(FP)
	RET

TEXT ·forward(SB), NOSPLIT|NOFRAME, $0-0
	MOVQ 8(DX), DX
	MOVQ (DX), R12
	JMP  R12

TEXT ·forwardAddress(SB), NOSPLIT, $0-8
	LEAQ ·forward(SB), AX
	MOVQ AX, ret+0(FP)
	RET

TEXT ·Goroutine(SB), NOSPLIT, $0-8
	MOVQ TLS, CX
	MOVQ 0(CX)(TLS*1), AX
	MOVQ AX, ret+0(FP)
	RET
