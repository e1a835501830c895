#pragma once

// The fields of Reader::match with their types erased, so that the matching is compiled once.

#include <concepts>
#include <cstdint>
#include <limits>
#include <string>
#include <utility>
#include <vector>

namespace statewalk::judge {
struct Token;
}

namespace statewalk::detail {

/// A field's value, in the member that its kind uses.
struct FieldValue {
  judge::Token& token;
  std::int64_t integer = 0;
  double real = 0;
};

struct PatternField {
  enum class Kind : std::uint8_t { integer, real, character, word };

  Kind kind;
  void* target;
  void (*store)(void* target, const FieldValue& value);
  bool is_list;
  std::int64_t least = 0;  ///< Of an integer.
  std::int64_t most = 0;
};

template <class T>
struct FieldType {
  using Item = T;
  static void add(T& target, T item) { target = std::move(item); }
};

template <class T>
struct FieldType<std::vector<T>> {
  using Item = T;
  static void add(std::vector<T>& target, T item) { target.push_back(std::move(item)); }
};

template <class T>
PatternField field_for(T& target) {
  using Item = typename FieldType<T>::Item;
  const auto store = [](void* into, const auto& value) {
    T& typed = *static_cast<T*>(into);
    if constexpr (std::same_as<Item, char>) {
      FieldType<T>::add(typed, value.token.text.front());
    } else if constexpr (std::integral<Item>) {
      FieldType<T>::add(typed, static_cast<Item>(value.integer));
    } else if constexpr (std::same_as<Item, double>) {
      FieldType<T>::add(typed, value.real);
    } else if constexpr (std::same_as<Item, std::string>) {
      FieldType<T>::add(typed, std::move(value.token.text));
    } else {
      static_assert(std::same_as<Item, judge::Token>,
                    "a field is a whole number, double, char, std::string or judge::Token, or a "
                    "std::vector of one of those");
      FieldType<T>::add(typed, std::move(value.token));
    }
  };

  using enum PatternField::Kind;
  PatternField field{word, &target, store, !std::same_as<T, Item>};
  if constexpr (std::same_as<Item, char>) {
    field.kind = character;
  } else if constexpr (std::integral<Item>) {
    using Limits = std::numeric_limits<Item>;
    field.kind = integer;
    field.least = std::int64_t{Limits::min()};
    field.most = Limits::digits < 64 ? static_cast<std::int64_t>(Limits::max()) : INT64_MAX;
  } else if constexpr (std::same_as<Item, double>) {
    field.kind = real;
  }
  return field;
}

}  // namespace statewalk::detail
