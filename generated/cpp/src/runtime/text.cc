// Copied here by opgen. Do not edit.
// Error messages, with values written as Python writes them.
#include <charconv>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "big_int.h"
#include "internal.h"

namespace opinfer::runtime {

namespace {

// The fewest digits that read back as `number`, in the form 1.25e+02.
std::string Scientific(double number) {
  char text[40] = {};
#ifdef __cpp_lib_to_chars
  std::to_chars(text, text + sizeof(text) - 1, number, std::chars_format::scientific);
#else
  for (int digits = 0; digits < 17; ++digits) {
    std::snprintf(text, sizeof(text), "%.*e", digits, number);
    if (std::strtod(text, nullptr) == number) break;
  }
#endif
  return text;
}

std::string FloatText(double number) {
  if (std::isnan(number)) return "nan";
  if (std::signbit(number)) return "-" + FloatText(-number);
  if (std::isinf(number)) return "inf";
  const std::string text = Scientific(number);
  const std::size_t e = text.find('e');
  std::string digits;
  for (char c : text.substr(0, e)) {
    if ('0' <= c && c <= '9') digits += c;
  }
  const int exponent = std::atoi(text.c_str() + e + 1);
  if (exponent < -4 || exponent >= 16) {
    return (digits.size() > 1 ? digits.insert(1, ".") : digits) + text.substr(e);
  }
  if (exponent < 0)
    return "0." + std::string(static_cast<std::size_t>(-exponent - 1), '0') + digits;
  const auto point = static_cast<std::size_t>(exponent) + 1;
  if (digits.size() <= point) digits.resize(point + 1, '0');
  return digits.insert(point, ".");
}

std::string BigText(Int number) {
  // Python refuses to write more digits than this.
  constexpr std::size_t kMostDigits = 4300;
  const BigInt big(number);
  if (number.size() > kMostDigits / 9) FailNotFinite();
  std::string text = big.ToString();
  if (text.size() - big.negative() > kMostDigits) FailNotFinite();
  return text;
}

std::string Quoted(std::string_view text) {
  const bool has_single = text.find('\'') != text.npos;
  const char quote = has_single && text.find('"') == text.npos ? '"' : '\'';
  std::string result(1, quote);
  for (char c : text) {
    if (c == quote || c == '\\') {
      result += {'\\', c};
    } else if (c == '\n' || c == '\r' || c == '\t') {
      result += c == '\n' ? "\\n" : c == '\r' ? "\\r" : "\\t";
    } else if (static_cast<unsigned char>(c) < ' ' || c == 127) {
      result += {'\\', 'x', "01234567"[c / 16], "0123456789abcdef"[c % 16]};
    } else {
      result += c;
    }
  }
  return result + quote;
}

std::string TupleText(Seq<Value> items, const char *unknown) {
  if (items.unknown()) return unknown;
  std::string text;
  for (Value value : items) {
    text.append(text.empty() ? "" : ", ").append(value.unknown() ? unknown : Repr(value));
  }
  return "(" + text + (items.size() == 1 ? ",)" : ")");
}

std::string TensorText(const TensorFacts &x) {
  std::string text = "Tensor(" + TupleText(x.dims, "None");
  if (!x.dtype.unknown()) text += ", " + Repr(x.dtype);
  if (!x.elements.unknown()) text += ", value=" + TupleText(x.elements, "None");
  return text + ")";
}

// The message with the middle left out of each long list in parentheses.
std::string Abridged(const std::string &message) {
  constexpr std::size_t kMaxShown = 32;
  constexpr std::size_t kMaxMessage = 1000;
  std::string text;
  // For each open parenthesis, where its items after the first start in `text`.
  std::vector<std::vector<std::size_t>> lists;
  for (char c : message) {
    if (c == '(' || c == '[') {
      lists.emplace_back();
    } else if (c == ',' && !lists.empty()) {
      lists.back().push_back(text.size() + 1);
    } else if ((c == ')' || c == ']') && !lists.empty()) {
      const std::vector<std::size_t> &starts = lists.back();
      if (starts.size() >= kMaxShown) {
        text.replace(starts[5], starts[starts.size() - 2] - starts[5], " ...,");
      }
      lists.pop_back();
    }
    text += c;
  }
  std::vector<std::size_t> characters;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if ((static_cast<unsigned char>(text[i]) & 0xC0) != 0x80) characters.push_back(i);
  }
  if (characters.size() <= kMaxMessage) return text;
  const std::size_t end = kMaxMessage / 4;
  return text.substr(0, characters[end]) + " ... " + text.substr(*(characters.end() - end));
}

[[noreturn]] void Refuse(ShapeError::Kind kind, std::initializer_list<Value> message) {
  std::string text;
  for (Value part : message) text += Show(part);
  throw ShapeError(kind, std::string(Call::current().op()) + ": " + Abridged(text));
}

}  // namespace

std::string Show(Value value) {
  switch (value.kind()) {
    case Value::Kind::kNone:
      return "None";
    case Value::Kind::kBool:
      return value ? "True" : "False";
    case Value::Kind::kInt:
      return std::to_string(value.int64());
    case Value::Kind::kBig:
      return BigText(value);
    case Value::Kind::kFloat:
      return FloatText(value.float64());
    case Value::Kind::kStr:
      return std::string(value.text());
    case Value::Kind::kDtype:
      return DtypeName(value.dtype());
    case Value::Kind::kTensor:
      return TensorText(value.tensor());
    default:
      return TupleText(value, "?");
  }
}

std::string Repr(Value value) {
  const bool is_text = value.kind() == Value::Kind::kStr || value.kind() == Value::Kind::kDtype;
  return is_text ? Quoted(Show(value)) : Show(value);
}

void fail(std::initializer_list<Value> message) { Refuse(ShapeError::Kind::kValue, message); }

void fail_dtype(std::initializer_list<Value> message) { Refuse(ShapeError::Kind::kDtype, message); }

}  // namespace opinfer::runtime
