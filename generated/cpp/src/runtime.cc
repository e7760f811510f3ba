// Copied here by opgen. Do not edit.
// The whole runtime as one translation unit, which compiles fastest and lets its parts inline.
#include "runtime/arena.cc"
#include "runtime/arithmetic.cc"
#include "runtime/big_int.cc"
#include "runtime/call.cc"
#include "runtime/dtypes.cc"
#include "runtime/einsum_equation.cc"
#include "runtime/logic.cc"
#include "runtime/operators.cc"
#include "runtime/sequences.cc"
#include "runtime/shapes.cc"
#include "runtime/text.cc"
#include "runtime/values.cc"
