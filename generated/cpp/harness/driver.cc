// Copied here by opgen. Do not edit.
// Answers each line of stdin, a call, with a line on stdout.
//
// A line is one term, in words: `?` unknown, `-` None, `b0` or `b1`, `i<decimal>`, `f<hex float>`,
// `s<UTF-8 in hex>`, or `l<count>` and that many terms. A tensor is a list of shape, dtype, value
// and, if some unknown dim has bounds, a pair of them for each dim.
// `n1` before a tensor marks it as a number, and `m<count>` is a list of tensors.
//   call    [op, version or None, [input or None, ...], [[name, attribute], ...]]
//   answer  ["ok", [tensor, ...]], ["value" or "dtype", message] if the rule refuses the call,
//           or ["untyped", message] if C++ has no way to write it
#include "driver.h"

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <string>
#include <vector>

#include "opinfer/error.h"

namespace opinfer_harness {

using namespace opinfer;

struct Term {
  char tag;
  std::string text;
  std::vector<Term> items;
  bool used = false;
};

struct Request {
  Term &attrs;
};

namespace {

struct Untyped {
  std::string message;
};

struct Entry {
  const char *op;
  std::int64_t since;
  Runner run;
};

std::vector<Entry> &Entries() {
  static std::vector<Entry> entries;
  return entries;
}

Term ReadTerm() {
  int c = std::getchar();
  if (c == EOF) std::exit(0);
  Term term{static_cast<char>(c), "", {}};
  while ((c = std::getchar()) != ' ' && c != '\n' && c != EOF) term.text += static_cast<char>(c);
  if (std::strchr("lmn", term.tag) != nullptr) {
    for (long n = std::atol(term.text.c_str()); n > 0; --n) term.items.push_back(ReadTerm());
  } else if (term.tag == 's') {
    std::string bytes;
    for (std::size_t i = 0; i + 1 < term.text.size(); i += 2) {
      bytes += static_cast<char>(std::stoi(term.text.substr(i, 2), nullptr, 16));
    }
    term.text = bytes;
  }
  return term;
}

const Term &Expect(const Term &term, const char *tags) {
  if (std::strchr(tags, term.tag) == nullptr) throw Untyped{"a value has the wrong type"};
  return term;
}

Element ToElement(const Term &term) {
  const char *text = Expect(term, "?-bif").text.c_str();
  if (term.tag == 'b') return term.text == "1";
  if (term.tag == 'f') return std::strtod(text, nullptr);
  if (term.tag != 'i') return kUnknown;
  errno = 0;
  const Element result =
      *text == '-' ? Element(std::strtoll(text, nullptr, 10)) : std::strtoull(text, nullptr, 10);
  if (errno != 0) throw Untyped{"an integer has more than 64 bits"};
  return result;
}

std::int64_t ToInt(const Term &term) {
  const Element element = ToElement(Expect(term, "bi"));
  if (element.kind() == Element::Kind::kUint) throw Untyped{"an integer is beyond int64"};
  return element.AsInt();
}

Dtype ToDtype(const Term &term) {
  const Dtype dtype = DtypeNamed(Expect(term, "s").text);
  if (dtype == Dtype::kUnknown) throw Untyped{term.text + " is not a dtype"};
  return dtype;
}

Tensor ToTensor(const Term &term) {
  if (term.tag == 'n') {
    Tensor number = ToTensor(term.items.at(0));
    number.is_number = true;
    return number;
  }
  if (term.items.size() != 3 && term.items.size() != 4) throw Untyped{"a value is not a tensor"};
  Tensor tensor;
  if (term.items[0].tag == '-') tensor.shape = {kUnknownRank};
  for (const Term &dim : term.items[0].items) {
    tensor.shape.push_back(dim.tag == '-' ? kUnknownDim : ToInt(dim));
  }
  if (term.items.size() == 4) {
    for (const Term &pair : term.items[3].items) {
      tensor.dim_bounds.push_back({ToInt(pair.items.at(0)), ToInt(pair.items.at(1))});
    }
  }
  if (term.items[1].tag != '-') tensor.dtype = ToDtype(term.items[1]);
  if (term.items[2].tag != '-') tensor.value.emplace();
  for (const Term &element : term.items[2].items) tensor.value->push_back(ToElement(element));
  return tensor;
}

void Store(const Term &term, std::int64_t &number) { number = ToInt(term); }
void Store(const Term &term, IntAttr &attr) { attr = ToInt(term); }
void Store(const Term &term, StrAttr &attr) { attr = Expect(term, "s").text; }
void Store(const Term &term, NumberAttr &attr) { attr = ToElement(term); }
void Store(const Term &term, EnumAttr &attr) {
  attr = Expect(term, "is").tag == 's' ? EnumAttr(term.text) : EnumAttr(ToInt(term));
}
void Store(const Term &term, DtypeAttr &attr) { attr = ToDtype(term); }
void Store(const Term &term, TensorAttr &attr) { attr = ToTensor(term); }
void Store(const Term &term, FloatAttr &attr) {
  attr = std::strtod(Expect(term, "if").text.c_str(), nullptr);
}
void Store(const Term &term, BoolAttr &attr) {
  if (ToInt(term) != 0 && ToInt(term) != 1) throw Untyped{"a number is not a truth value"};
  attr = ToInt(term) == 1;
}

template <typename Item>
void Store(const Term &term, ListAttr<Item> &attr) {
  if constexpr (!std::is_same_v<Item, StrAttr>) {
    if (std::strchr("if", term.tag) != nullptr) {
      Item one = kUnknown;
      Store(term, one);
      attr = one.value();
      return;
    }
  }
  attr = {};
  for (const Term &member : Expect(term, "l").items) {
    Item item = kUnknown;
    if (member.tag != '?' && member.tag != '-') Store(member, item);
    attr.push_back(item);
  }
}

template <typename Attr>
constexpr bool kIsNumber = std::is_same_v<Attr, IntAttr> || std::is_same_v<Attr, FloatAttr> ||
                           std::is_same_v<Attr, NumberAttr>;

void PrintText(const std::string &text) {
  std::printf(" s");
  for (unsigned char byte : text) std::printf("%02x", byte);
}

void PrintElement(Element element) {
  switch (element.kind()) {
    case Element::Kind::kBool:
    case Element::Kind::kInt:
      std::printf(" %c%lld", element.kind() == Element::Kind::kBool ? 'b' : 'i',
                  static_cast<long long>(element.AsInt()));
      break;
    case Element::Kind::kUint:
      std::printf(" i%llu", static_cast<unsigned long long>(element.AsUint()));
      break;
    case Element::Kind::kFloat:
      std::printf(" f%a", element.AsFloat());
      break;
    default:
      std::printf(" -");
  }
}

void PrintTensor(const Tensor &tensor) {
  std::printf(tensor.dim_bounds.empty() ? " l3" : " l4");
  if (tensor.shape == Shape{kUnknownRank}) {
    PrintElement(kUnknown);
  } else {
    std::printf(" l%zu", tensor.shape.size());
    for (std::int64_t dim : tensor.shape) PrintElement(dim == kUnknownDim ? Element() : dim);
  }
  tensor.dtype == Dtype::kUnknown ? PrintElement(kUnknown) : PrintText(DtypeName(tensor.dtype));
  if (tensor.value) {
    std::printf(" l%zu", tensor.value->size());
    for (Element element : *tensor.value) PrintElement(element);
  } else {
    PrintElement(kUnknown);
  }
  if (tensor.dim_bounds.empty()) return;
  std::printf(" l%zu", tensor.shape.size());
  for (std::size_t axis = 0; axis < tensor.shape.size(); ++axis) {
    std::printf(" l2");
    PrintElement(tensor.bounds(axis).min);
    PrintElement(tensor.bounds(axis).max);
  }
}

// The newest version of the op that is not after the one asked for; null if there is none.
Runner Find(const Term &op, const Term &version) {
  const Entry *best = nullptr;
  const std::int64_t latest = version.tag == '-' ? INT64_MAX : ToInt(version);
  for (const Entry &entry : Entries()) {
    const bool fits = op.text == entry.op && entry.since <= latest;
    if (fits && (best == nullptr || entry.since > best->since)) best = &entry;
  }
  return best == nullptr ? nullptr : best->run;
}

Outputs Dispatch(Runner run, Term &call) {
  const std::vector<Term> &given = call.items.at(2).items;
  std::deque<Tensor> tensors;
  std::deque<TensorList> lists;
  const auto read = [&](const Term &term) {
    return term.tag == '-' ? nullptr : &tensors.emplace_back(ToTensor(term));
  };
  Inputs inputs;
  for (const Term &term : given) {
    if (term.tag == 'm' || term.tag == '?') {
      TensorList &list = lists.emplace_back(term.tag == 'm' ? TensorList() : TensorList(kUnknown));
      for (const Term &member : term.items) list.push_back(read(member));
      inputs.push_back(list);
    } else {
      inputs.push_back(read(term));
    }
  }
  Request request{call.items.at(3)};
  return run(inputs, AttrReader(request));
}

void Answer(Term call) {
  std::printf("l2");
  try {
    const Runner run = Find(call.items.at(0), call.items.at(1));
    if (run == nullptr) {
      PrintText("missing");
      return PrintText(call.items[0].text);
    }
    const Outputs outputs = Dispatch(run, call);
    PrintText("ok");
    std::printf(" l%zu", outputs.size());
    for (const Tensor &tensor : outputs) PrintTensor(tensor);
  } catch (const ShapeError &error) {
    PrintText(error.kind() == ShapeError::Kind::kDtype ? "dtype" : "value");
    PrintText(error.what());
  } catch (const Untyped &error) {
    PrintText("untyped");
    PrintText(error.message);
  }
}

}  // namespace

Registration::Registration(const char *op, std::int64_t since, Runner run) {
  Entries().push_back({op, since, run});
}

template <typename Attr>
void AttrReader::operator()(const char *name, Attr &attr, bool optional) const {
  for (Term &pair : request_.attrs.items) {
    if (pair.items.at(0).text != name) continue;
    pair.used = true;
    const Term &term = pair.items.at(1);
    // As in Python, None leaves out what is optional, and is otherwise an unknown number.
    if (term.tag == '-' && optional) continue;
    if constexpr (std::is_constructible_v<Attr, Unknown>) {
      if (term.tag == '?' || (term.tag == '-' && kIsNumber<Attr>)) {
        attr = Attr(kUnknown);
        continue;
      }
    }
    Store(term, attr);
  }
}

template void AttrReader::operator()(const char *, std::int64_t &, bool) const;
template void AttrReader::operator()(const char *, IntAttr &, bool) const;
template void AttrReader::operator()(const char *, FloatAttr &, bool) const;
template void AttrReader::operator()(const char *, BoolAttr &, bool) const;
template void AttrReader::operator()(const char *, NumberAttr &, bool) const;
template void AttrReader::operator()(const char *, StrAttr &, bool) const;
template void AttrReader::operator()(const char *, EnumAttr &, bool) const;
template void AttrReader::operator()(const char *, DtypeAttr &, bool) const;
template void AttrReader::operator()(const char *, TensorAttr &, bool) const;
template void AttrReader::operator()(const char *, IntsAttr &, bool) const;
template void AttrReader::operator()(const char *, FloatsAttr &, bool) const;
template void AttrReader::operator()(const char *, StrsAttr &, bool) const;

void AttrReader::Finish() const {
  for (const Term &pair : request_.attrs.items) {
    if (!pair.used) throw Untyped{"there is no attribute " + pair.items.at(0).text};
  }
}

}  // namespace opinfer_harness

int main() {
  for (;;) {
    opinfer_harness::Answer(opinfer_harness::ReadTerm());
    std::printf("\n");
    std::fflush(stdout);
  }
}
