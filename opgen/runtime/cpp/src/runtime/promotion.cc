// Which dtype tensors and numbers have together.
#include "internal.h"

namespace opinfer::runtime {

namespace {

enum Priority { kNumber, kOfRank0, kOfTensor };
constexpr std::size_t kMostOpenRanks = 4;

std::uint64_t BitOf(Type dtype) { return std::uint64_t{1} << static_cast<int>(dtype.dtype()); }

// The dtype, and all that follow it or one of them in some row.
std::uint64_t Above(Type dtype, DtypeRows order) {
  std::uint64_t found = BitOf(dtype);
  for (std::uint64_t before = 0; before != found;) {
    before = found;
    for (DtypeRow row : order) {
      bool reached = false;
      for (Type member : row) {
        reached = reached || (found & BitOf(member)) != 0;
        if (reached) found |= BitOf(member);
      }
    }
  }
  return found;
}

// kNone if the two have no common dtype.
Type Common(Type a, Type b, DtypeRows order, DtypeRows pairs) {
  if (a.dtype() == b.dtype()) return a;
  for (DtypeRow row : pairs) {
    const Dtype *members = row.begin();
    if ((BitOf(members[0]) | BitOf(members[1])) == (BitOf(a) | BitOf(b))) {
      return row.size() > 2 ? Type(members[2]) : kNone;
    }
  }
  const std::uint64_t above_a = Above(a, order);
  if ((above_a & BitOf(b)) != 0) return b;
  const std::uint64_t common = above_a & Above(b, order);
  if ((common & BitOf(a)) != 0) return a;
  for (DtypeRow row : order) {
    for (Type member : row) {
      if ((common & BitOf(member)) != 0 && Above(member, order) == common) return member;
    }
  }
  return kNone;
}

}  // namespace

int KindOf(Dtype dtype) {
  if (dtype == Dtype::kBool || dtype == Dtype::kString) return dtype == Dtype::kBool ? 0 : -1;
  return IsIntegerDtype(dtype) ? 1 : dtype < Dtype::kComplex64 ? 2 : 3;
}

Type DtypeForNumbers(const char *names, DtypeSet allowed, Type own, Type found) {
  if (found.unknown()) return found;
  const int kind = KindOf(own.dtype());
  const char *kinds[] = {"a truth value", "an integer", "a float", "a complex number"};
  const char *what = kind < 0 ? "a string" : kinds[kind];
  if (given(found)) {
    if (KindOf(found.dtype()) >= kind) return found;
    fail_dtype({"the dtype of ", names, " cannot hold ", what, ", as it is ", found});
  }
  // A framework whose plain floats have single precision says so with this dtype.
  if (own.dtype() == Dtype::kFloat32 && allowed.has(Dtype::kFloat32)) return own;
  for (Dtype dtype : {Dtype::kBool, Dtype::kInt64, Dtype::kInt32, Dtype::kInt16, Dtype::kInt8,
                      Dtype::kUint64, Dtype::kUint32, Dtype::kUint16, Dtype::kUint8,
                      Dtype::kFloat64, Dtype::kFloat32, Dtype::kFloat16, Dtype::kBfloat16,
                      Dtype::kComplex128, Dtype::kComplex64}) {
    if (allowed.has(dtype) && KindOf(dtype) >= kind) return dtype;
  }
  fail_dtype({"the dtype of ", names, " cannot hold ", what});
}

Type dtype_of_number(Number number) {
  if (number.unknown()) return number;
  return number.is_float() ? Dtype::kFloat64 : number.is_int() ? Dtype::kInt64 : Dtype::kBool;
}

Int priority_of(Input x) {
  if (shape_of(x).unknown()) return kUnknown;
  return int{x.tensor().is_number ? kNumber : shape_of(x).size() > 0 ? kOfTensor : kOfRank0};
}

Type promote(Seq<Type> dtypes, Ints priorities, DtypeRows order, DtypeRows pairs, DtypeRow numbers,
             Bool rank_0_yields) {
  if (dtypes.unknown()) return dtypes;
  if (dtypes.size() == 0) fail_dtype({"there is no dtype to promote"});
  bool alike = true, has_tensor = false;
  std::size_t open = 0, first_open = 0;
  for (std::size_t i = dtypes.size(); i-- > 0;) {
    if (dtypes[i].unknown()) return kUnknown;
    alike = alike && dtypes[i].dtype() == dtypes[0].dtype();
    has_tensor = has_tensor || holds(priorities[i] != int{kNumber});
    if (priorities[i].unknown()) ++open, first_open = i;
  }
  if (alike && has_tensor) return dtypes[0];
  if (rank_0_yields && open > 0) {
    if (open > kMostOpenRanks) return kUnknown;
    const auto taking = [&](int priority) {
      const Ints settled = put(priorities, seq({Count(first_open)}), seq({priority}));
      return promote(dtypes, settled, order, pairs, numbers, rank_0_yields);
    };
    return branch(kUnknown, [&] { return taking(kOfTensor); }, [&] { return taking(kOfRank0); });
  }
  const auto joined = [&](Type a, Type b) {
    const Type common = Common(a, b, order, pairs);
    if (!given(common)) fail_dtype({"the dtypes ", a, " and ", b, " have no common dtype"});
    return common;
  };
  Type result = kNone;
  for (int level : {kNumber, kOfRank0, kOfTensor}) {
    Type own = kNone;
    for (std::size_t i = 0; i < dtypes.size(); ++i) {
      const bool as_it_is = rank_0_yields || (priorities[i] == int{kNumber}).is_true();
      if ((as_it_is ? priorities[i].int64() : std::int64_t{kOfTensor}) != level) continue;
      // A string, which has no kind, takes the last.
      const int kind = (KindOf(dtypes[i].dtype()) + 4) % 4;
      const Type dtype = level == kNumber ? Type(numbers.begin()[kind]) : dtypes[i];
      own = given(own) ? joined(own, dtype) : dtype;
    }
    if (given(own) && given(result) && KindOf(result.dtype()) > KindOf(own.dtype())) {
      // A float tensor keeps its precision when it becomes complex.
      own = joined(own, KindOf(own.dtype()) == 2 ? Type(Dtype::kComplex64) : result);
    }
    if (given(own)) result = own;
  }
  return result;
}

}  // namespace opinfer::runtime
