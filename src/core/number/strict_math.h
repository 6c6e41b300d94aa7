// Refuses a compiler that may reorder, widen or assume away floating-point operations: the error
// bounds of the estimates would no longer hold, and results would change in silence.
#ifndef CAROM_CORE_NUMBER_STRICT_MATH_H
#define CAROM_CORE_NUMBER_STRICT_MATH_H

#include <float.h>

#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) ||     \
    (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "-Ofast, -ffast-math and their parts would change carom's results; use -O2 or -O3"
#endif

#if FLT_EVAL_METHOD == 2
#error "x87 arithmetic would change carom's results; use -mfpmath=sse"
#endif

#endif
