// Copied here by opgen. Do not edit.
// The shape that an einsum equation gives.
#include <algorithm>
#include <string>

#include "internal.h"

namespace opinfer::runtime {

namespace {

struct EinsumTerm {
  // Without the ellipsis, which stands after the first `head` of them.
  std::string letters;
  std::size_t head;
  bool ellipsis;
};

EinsumTerm ParseTerm(const std::string &text, Str equation) {
  const std::size_t dots = text.find("...");
  EinsumTerm term{text, std::min(dots, text.size()), dots != std::string::npos};
  if (term.ellipsis) term.letters.erase(dots, 3);
  for (char c : term.letters) {
    if (!('A' <= c && c <= 'Z') && !('a' <= c && c <= 'z')) {
      fail({Text(Repr(Text(text))), " is not a term of an einsum equation, in ",
            Text(Repr(equation))});
    }
  }
  return term;
}

// The dim of each letter; kNone until it is seen.
class LetterDims {
 public:
  LetterDims() { std::fill(std::begin(dims_), std::end(dims_), kNone); }
  Int &operator[](char letter) { return dims_[letter - 'A']; }

 private:
  Int dims_['z' - 'A' + 1];
};

void ReadOperand(const std::string &text, Ints shape, Str equation, LetterDims &sizes,
                 Ints &batch) {
  const EinsumTerm term = ParseTerm(text, equation);
  const std::size_t count = term.letters.size();
  if (!holds(term.ellipsis ? length(shape) >= Count(count) : length(shape) == Count(count))) {
    fail({"the shape ", shape, " does not fit ", Text(Repr(Text(text))), " in ",
          Text(Repr(equation))});
  }
  const std::size_t spare = shape.is_seq() ? shape.size() - count : 0;
  if (term.ellipsis) {
    batch = broadcast(batch, shape.is_seq() ? View(shape.begin() + term.head, spare) : shape);
  }
  LetterDims own;
  for (std::size_t i = 0; i < count; ++i) {
    const Int dim = shape.is_seq() ? shape[i < term.head ? i : i + spare] : shape;
    Int &seen = own[term.letters[i]];
    if (given(seen) && !holds(seen == dim)) {
      fail({"'", Text(term.letters.substr(i, 1)), "' is both ", seen, " and ", dim, " in ",
            Text(Repr(equation))});
    }
    seen = given(seen) ? learn(seen, dim) : dim;
  }
  for (char letter : term.letters) {
    sizes[letter] = BroadcastDim(given(sizes[letter]) ? sizes[letter] : Int(1), own[letter]);
  }
}

std::size_t Occurrences(const std::string &text, char c) {
  return static_cast<std::size_t>(std::count(text.begin(), text.end(), c));
}

}  // namespace

Ints einsum(Str equation, Seq<Ints> shapes) {
  if (equation.unknown() || shapes.unknown()) return kUnknown;
  std::string text(equation.text());
  text.erase(std::remove(text.begin(), text.end(), ' '), text.end());
  const std::size_t arrow = text.find("->");
  const std::string left = text.substr(0, arrow);
  const std::size_t operands = Occurrences(left, ',') + 1;
  if (operands != shapes.size()) {
    fail({"the equation ", Text(Repr(equation)), " has ", Count(operands), " operands, not ",
          length(shapes)});
  }
  LetterDims sizes;
  Ints batch = seq({});
  std::size_t start = 0;
  for (Ints shape : shapes) {
    const std::size_t end = std::min(left.find(',', start), left.size());
    ReadOperand(left.substr(start, end - start), shape, equation, sizes, batch);
    start = end + 1;
  }

  std::string right = arrow == std::string::npos ? "..." : text.substr(arrow + 2);
  for (char letter = 'A'; letter <= 'z' && arrow == std::string::npos; ++letter) {
    if (Occurrences(left, letter) == 1) right += letter;
  }
  const EinsumTerm term = ParseTerm(right, equation);
  Builder dims(term.letters.size());
  for (const char &letter : term.letters) {
    if (!given(sizes[letter]) || Occurrences(right, letter) > 1) {
      fail({"the output's '", std::string_view(&letter, 1), "' is repeated or new in ",
            Text(Repr(equation))});
    }
    dims.Add(sizes[letter]);
  }
  if (!term.ellipsis) return dims.Done();
  const Int head = Count(term.head);
  return concat({slice_of(dims.Done(), 0, head), batch, slice_of(dims.Done(), head, kNone)});
}

}  // namespace opinfer::runtime
