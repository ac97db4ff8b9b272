#include "textflag.h"
#include "entries.h"

// An entry takes 8 bytes. R26 carries a callee's closure and R16 is scratch,
// so the arguments pass untouched.
#define ENTRY(i) MOVD $(i), R26; JMP ·dispatch(SB)

TEXT ·entries(SB), NOSPLIT|NOFRAME, $0-0
	ROW

TEXT ·dispatch(SB), NOSPLIT|NOFRAME, $0-0
	MOVD $·targets(SB), R16
	MOVD (R16)(R26<<3), R26
	MOVD (R26), R16
	JMP  (R16)

TEXT ·entryAddress(SB), NOSPLIT, $0-16
	MOVD i+0(FP), R0
	MOVD $·entries(SB), R1
	ADD  R0<<3, R1, R0
	MOVD R0, ret+8(FP)
	RET

TEXT ·forward(SB), NOSPLIT|NOFRAME, $0-0
	MOVD 8(R26), R26
	MOVD (R26), R16
	JMP  (R16)

TEXT ·forwardAddress(SB), NOSPLIT, $0-8
	MOVD $·forward(SB), R0
	MOVD R0, ret+0(FP)
	RET

TEXT ·Goroutine(SB), NOSPLIT, $0-8
	MOVD g, ret+0(FP)
	RET
