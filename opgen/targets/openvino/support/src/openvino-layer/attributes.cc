// An op's attributes as OpenVINO's IR holds them. The Python adapter uses the same text.
#include <algorithm>
#include <charconv>

#include "internal.h"
#include "openvino/core/attribute_visitor.hpp"

namespace opinfer::openvino_layer {

namespace {

template <typename Number>
std::optional<Number> NumberIn(const std::string &text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

// Each of these is false if the text is of another type.
template <typename Number>
bool Take(ScalarAttr<Number> &attr, const std::string &text) {
  const std::optional<Number> number = NumberIn<Number>(text);
  if (number) attr = *number;
  return number.has_value();
}

bool Take(BoolAttr &attr, const std::string &text) {
  attr = text == "true" || text == "True" || text == "1";
  return attr.value() || text == "false" || text == "False" || text == "0";
}

bool Take(NumberAttr &attr, const std::string &text) {
  if (text == "true" || text == "false") {
    attr = text == "true";
  } else if (const auto whole = NumberIn<std::int64_t>(text)) {
    attr = *whole;
  } else if (const auto real = NumberIn<double>(text)) {
    attr = *real;
  } else {
    return false;
  }
  return true;
}

bool Take(StrAttr &attr, const std::string &text) {
  attr = text;
  return true;
}

bool Take(EnumAttr &attr, const std::string &text) {
  const auto code = NumberIn<std::int64_t>(text);
  attr = code ? EnumAttr(*code) : EnumAttr(text);
  return true;
}

bool Take(DtypeAttr &attr, const std::string &text) {
  try {
    const Dtype named = DtypeNamed(text);
    attr = named != Dtype::kUnknown ? named : DtypeOf(ov::element::Type(text));
  } catch (const ov::Exception &) {
    return false;
  }
  return true;
}

bool Take(TensorAttr &, const std::string &) { return false; }

template <typename Item>
bool Take(ListAttr<Item> &attr, const std::string &text) {
  Item item = kAbsent;
  if constexpr (!std::is_same_v<Item, StrAttr>) {
    if (text.compare(0, kOneForAll.size(), kOneForAll) == 0) {
      if (!Take(item, text.substr(kOneForAll.size()))) return false;
      attr = item.value();
      return true;
    }
  }
  attr = ListAttr<Item>();
  for (std::size_t start = 0; !text.empty() && start <= text.size();) {
    const std::size_t end = std::min(text.find(',', start), text.size());
    std::string part = text.substr(start, end - start);
    part.erase(part.find_last_not_of(' ') + 1).erase(0, part.find_first_not_of(' '));
    if (!Take(item, part)) return false;
    attr.push_back(item);
    start = end + 1;
  }
  return true;
}

// What a visitor is shown. It is text where a visitor would refuse the type, or round it.
using Shown = std::variant<std::string, bool, std::int64_t, double, std::vector<std::int64_t>,
                           std::vector<std::string>>;

template <typename T>
Shown Show(const ScalarAttr<T> &attr) {
  return attr.value();
}

Shown Show(const DtypeAttr &attr) { return TypeOf(attr.value()).get_type_name(); }
Shown Show(const StrAttr &attr) { return std::string(attr.value()); }

Shown Show(const EnumAttr &attr) {
  return attr.code() ? Text(*attr.code()) : std::string(attr.value());
}

Shown Show(const NumberAttr &attr) {
  const Element number = attr.value();
  if (number.kind() == Element::Kind::kBool) return std::string(number.AsInt() ? "true" : "false");
  return number.kind() == Element::Kind::kFloat ? Text(number.AsFloat()) : Text(number.AsInt());
}

Shown Show(const StrsAttr &attr) {
  std::vector<std::string> items;
  for (const StrAttr &item : attr.value()) {
    const std::string &text = items.emplace_back(item.value());
    if (text.empty() || text.find(',') != text.npos || text.front() == ' ' || text.back() == ' ') {
      throw Refusal("OpenVINO's IR joins a list with commas, so it cannot hold '" + text + "'");
    }
  }
  return items;
}

template <typename Number>
Shown Show(const ListAttr<ScalarAttr<Number>> &attr) {
  std::vector<Number> items;
  for (const auto &item : attr.value()) items.push_back(item.value());
  if (attr.is_one()) return std::string(kOneForAll) + Text(items);
  if constexpr (std::is_integral_v<Number>) return items;
  return Text(items);
}

// Unlike `on_attribute`, this leaves the visitor as it was if it throws.
template <typename T>
T Visited(ov::AttributeVisitor &visitor, const char *name, T value) {
  ov::AttributeAdapter<T> adapter(value);
  visitor.on_adapter(name, adapter);
  return value;
}

// A visitor over Python's values throws unless it is asked for the type that it has.
template <typename T, typename... Others>
std::string TypedText(ov::AttributeVisitor &visitor, const char *name, bool is_list) {
  try {
    const std::string prefix(is_list && std::is_arithmetic_v<T> ? kOneForAll : "");
    return prefix + Text(Visited(visitor, name, T()));
  } catch (const std::exception &) {
    if constexpr (sizeof...(Others) > 0) return TypedText<Others...>(visitor, name, is_list);
    throw Refusal(std::string("the attribute ") + name + " has a type that no spec states");
  }
}

}  // namespace

std::string Text(std::int64_t number) { return std::to_string(number); }

std::string Text(double number) {
  char digits[32];
  const std::string text(digits, std::to_chars(digits, std::end(digits), number).ptr);
  return NumberIn<std::int64_t>(text) ? text + ".0" : text;
}

void Parse(const Field &field, const std::string &text) {
  if (!std::visit([&](auto *attr) { return Take(*attr, text); }, field.attr)) {
    throw Refusal(std::string("the attribute ") + field.name + " cannot be '" + text + "'");
  }
}

std::optional<std::string> ReadText(ov::AttributeVisitor &visitor, const char *name, bool is_list) {
  // No XML file can hold this text.
  const std::string absent(1, '\0');
  try {
    const std::string text = Visited(visitor, name, absent);
    return text == absent ? std::nullopt : std::optional(text);
  } catch (const std::exception &) {
    return TypedText<std::int64_t, double, std::vector<std::int64_t>, std::vector<double>,
                     std::vector<std::string>>(visitor, name, is_list);
  }
}

void ReadField(ov::AttributeVisitor &visitor, const Field &field) {
  if (const auto text = ReadText(visitor, field.name, HoldsNumbers(field))) Parse(field, *text);
}

void VisitField(ov::AttributeVisitor &visitor, const Field &field) {
  const auto visit = [&](auto value) {
    const auto old = value;
    visitor.on_attribute(field.name, value);
    // `set_attribute` is a visitor too.
    if (value == old) return;
    if constexpr (std::is_same_v<decltype(value), bool>) {
      Parse(field, value ? "true" : "false");
    } else {
      Parse(field, Text(value));
    }
  };
  std::visit(
      [&](auto *attr) {
        if constexpr (!std::is_same_v<decltype(attr), TensorAttr *>) {
          if (attr->known()) std::visit(visit, Show(*attr));
        }
      },
      field.attr);
}

}  // namespace opinfer::openvino_layer
