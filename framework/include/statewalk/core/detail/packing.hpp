#pragma once

// Sees through a value to the whole numbers that it is made of, and writes it as fields or as
// bytes. Two values are written alike exactly if Equal finds them equal, where `packs_faithfully`.

#include <array>
#include <bit>
#include <bitset>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <span>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include <statewalk/core/detail/buffer.hpp>
#include <statewalk/core/detail/identity.hpp>
#include <statewalk/core/hints.hpp>

namespace statewalk::detail {

/// An element of `T` that can be written to: a map's has a constant key.
template <class T>
struct Element {
  using Type = typename T::value_type;
};
template <class T>
  requires requires { typename T::mapped_type; }
struct Element<T> {
  using Type = std::pair<typename T::key_type, typename T::mapped_type>;
};

/// A bitset is its words, since every standard library keeps their spare bits at zero. So is a
/// marked floating number, which is never -0.0.
template <class T>
inline constexpr bool packs_as_words = false;
template <std::size_t Bits>
inline constexpr bool packs_as_words<std::bitset<Bits>> = Bits != 0;
template <std::floating_point Number, bool More>
inline constexpr bool packs_as_words<Marked<Number, More>> = true;

template <class T,
          class Word = std::conditional_t<sizeof(T) % 8 == 0, std::uint64_t, std::uint32_t>>
using WordsOf = std::array<Word, sizeof(T) / sizeof(Word)>;

inline constexpr std::size_t varies = std::size_t{1} << 40U;
inline constexpr std::size_t unseen = std::size_t{1} << 50U;

/// How many scalars a `T` has: `varies` if values differ in that, `unseen` if a part is opaque.
template <class T, int Levels = most_levels>
consteval std::size_t count_scalars() {
  // NOLINTBEGIN(bugprone-branch-clone): the first test that holds decides, so their order matters.
  if constexpr (packs_as_words<T>) {
    return std::tuple_size_v<WordsOf<T>>;
  } else if constexpr (Levels == 0 || (HasOwnHash<T> && !HasParts<T>)) {
    return unseen;
  } else if constexpr (anatomy<T> == Anatomy::scalar) {
    return 1;
  } else {
    const std::size_t of_parts = []<class... Parts>(Types<Parts...>) {
      return (std::size_t{0} + ... + count_scalars<Parts, Levels - 1>());
    }(PartTypes<T>{});
    const std::size_t capped = of_parts >= unseen ? unseen : std::min(of_parts, varies);
    if constexpr (anatomy<T> == Anatomy::members) {
      return capped;
    } else if constexpr (anatomy<T> == Anatomy::array) {
      return capped >= varies ? capped : capped * std::tuple_size_v<T>;
    } else if constexpr (anatomy<T> == Anatomy::optional || anatomy<T> == Anatomy::sequence ||
                         anatomy<T> == Anatomy::sorted) {
      return std::default_initializable<typename Element<T>::Type> ? std::max(capped, varies)
                                                                   : unseen;
    } else {
      return unseen;
    }
  }
  // NOLINTEND(bugprone-branch-clone)
}

template <class T>
inline constexpr std::size_t scalar_count = count_scalars<T>();

/// A value that `write_bytes` and `read_bytes` take.
template <class T>
concept Packable = scalar_count<T> < unseen;

/// A value of a few scalars, always as many, which `fields_of` and `set_fields` take.
template <class T>
concept Flat = scalar_count<T> >= 1 && scalar_count<T> <= 12;

/// Whether a part of `T` that can be seen is a pointer, or a view of memory elsewhere.
template <class T, int Levels = most_levels>
consteval bool holds_address() {
  if constexpr (std::is_pointer_v<T> || std::is_member_function_pointer_v<T> ||
                std::ranges::enable_borrowed_range<T>) {
    return true;
  } else if constexpr (Levels == 0) {
    return false;
  } else {
    return []<class... Parts>(Types<Parts...>) {
      return (holds_address<Parts, Levels - 1>() || ...);
    }(PartTypes<T>{});
  }
}

/// Whether a part of a Packable `T` has an `==` that may ignore a field.
template <class T>
consteval bool may_pack_too_much() {
  return may_ignore_fields<T>() || []<class... Parts>(Types<Parts...>) {
    return (may_pack_too_much<Parts>() || ...);
  }(PartTypes<T>{});
}

/// Whether equal values of a Packable type are written alike, to judge by `sample`.
template <class T>
bool packs_faithfully(const T& sample) {
  if constexpr (may_ignore_fields<T>()) {
    if (std::ranges::count(detail::ignored_fields(sample), true) != 0) return false;
  }
  if constexpr (!may_pack_too_much<T>()) {
    return true;
  } else if constexpr (anatomy<T> == Anatomy::members) {
    return std::apply([](const auto&... part) { return (detail::packs_faithfully(part) && ...); },
                      detail::members_of(sample));
  } else if constexpr (anatomy<T> == Anatomy::optional) {
    return detail::packs_faithfully(sample.value_or(typename T::value_type{}));
  } else if constexpr (anatomy<T> == Anatomy::array) {
    return sample.empty() || detail::packs_faithfully(sample.front());
  } else {
    return detail::packs_faithfully(sample.empty() ? typename T::value_type{} : *sample.begin());
  }
}

/// Calls `visit` with a reference to each scalar of a value that always has as many.
template <class T, class Visit>
[[gnu::always_inline]] inline void for_each_scalar(T& value, Visit& visit) {
  if constexpr (anatomy<T> == Anatomy::scalar) {
    visit(value);
  } else if constexpr (packs_as_words<T>) {
    const auto before = std::bit_cast<WordsOf<T>>(value);
    auto words = before;
    detail::for_each_scalar(words, visit);
    // A visit that only reads may be to a constant.
    if (words != before) value = std::bit_cast<T>(words);
  } else if constexpr (anatomy<T> == Anatomy::array) {
#pragma GCC unroll 12
    for (auto& element : value) detail::for_each_scalar(element, visit);
  } else {
    std::apply([&](auto&... member) { (detail::for_each_scalar(member, visit), ...); },
               detail::members_of(value));
  }
}

/// Where two neighbouring members of a small `T` are of one compound type, as the two cells of a
/// piece are, the second is written as its difference from the first, which keeps its range small.
struct CellDeltas {
  std::size_t first = 0;  ///< The first field of the first.
  std::size_t width = 0;  ///< The fields of each; 0 if there are none.
};

template <class T>
consteval CellDeltas deltas_of() {
  if constexpr (anatomy<T> == Anatomy::array) {
    constexpr std::size_t width = scalar_count<typename T::value_type>;
    return {0, std::tuple_size_v<T> == 2 && width > 1 ? width : 0};
  } else if constexpr (anatomy<T> == Anatomy::members && scalar_count<T> >= 4 &&
                       scalar_count<T> <= 6) {
    using Members = decltype(detail::members_of(std::declval<T&>()));
    CellDeltas deltas;
    [&]<std::size_t... I>(std::index_sequence<I...>) {
      [[maybe_unused]] const auto look = [&]<class A, class B>() {
        constexpr std::size_t width = scalar_count<std::remove_cvref_t<A>>;
        if (deltas.width != 0) return;
        (std::same_as<A, B> && width > 1 ? deltas.width : deltas.first) += width;
      };
      (look.template
       operator()<std::tuple_element_t<I, Members>, std::tuple_element_t<I + 1, Members>>(),
       ...);
    }(std::make_index_sequence<std::tuple_size_v<Members> - 1>{});
    return deltas;
  } else {
    return {};
  }
}

/// Negative scalars are in two's complement.
template <Flat T>
using Fields = std::array<std::uint64_t, scalar_count<T>>;

template <Flat T>
[[gnu::always_inline]] inline Fields<T> fields_of(const T& value) {
  Fields<T> fields;
  std::size_t at = 0;
  // NOLINTNEXTLINE(bugprone-signed-char-misuse): -1 must stay next to 0.
  const auto get = [&](auto scalar) { fields[at++] = static_cast<std::uint64_t>(scalar); };
  detail::for_each_scalar(const_cast<T&>(value), get);
  constexpr CellDeltas deltas = deltas_of<T>();
#pragma GCC unroll 12
  for (std::size_t i = deltas.first; i != deltas.first + deltas.width; ++i) {
    fields[i + deltas.width] -= fields[i];
  }
  return fields;
}

template <Flat T>
[[gnu::always_inline]] inline void set_fields(T& value, Fields<T> fields) {
  constexpr CellDeltas deltas = deltas_of<T>();
#pragma GCC unroll 12
  for (std::size_t i = deltas.first; i != deltas.first + deltas.width; ++i) {
    fields[i + deltas.width] += fields[i];
  }
  std::size_t at = 0;
  const auto set = [&]<class Scalar>(Scalar& scalar) {
    scalar = static_cast<Scalar>(fields[at++]);
  };
  detail::for_each_scalar(value, set);
}

/// An enumeration, so that a store of one cannot alias anything else.
enum class Byte : std::uint8_t {};

inline constexpr std::size_t longest_number = 10;

/// Seven bits a byte, with the sign in the lowest bit: one byte from -64 to 63.
inline Byte* write_number(std::uint64_t number, Byte* out) {
  number = number << 1U ^ (0 - (number >> 63U));
  for (; number >= 0x80; number >>= 7U)
    *out++ = static_cast<Byte>(static_cast<std::uint8_t>(number | 0x80U));
  *out++ = static_cast<Byte>(number);
  return out;
}

inline std::uint64_t read_number(const Byte*& in) {
  std::uint64_t number = 0;
  for (unsigned shift = 0;; shift += 7) {
    const auto byte = static_cast<std::uint64_t>(*in++);
    number |= (byte & 0x7FU) << shift;
    if (byte < 0x80) return number >> 1U ^ (0 - (number & 1U));
  }
}

/// A range that is written as it lies in memory.
template <class T>
concept RawBytes = anatomy<typename T::value_type> == Anatomy::scalar &&
                   sizeof(typename T::value_type) == 1 && requires(T& range) { range.data(); };

template <class T>
void write_bytes(const T& value, Buffer<Byte>& out) {
  const auto write_flat = [](const auto& flat, Byte* end) {
    const auto put = [&](auto scalar) {
      end = write_number(static_cast<std::uint64_t>(scalar), end);
    };
    detail::for_each_scalar(const_cast<std::remove_cvref_t<decltype(flat)>&>(flat), put);
    return end;
  };
  if constexpr (anatomy<T> == Anatomy::scalar) {
    out.end_at(write_flat(value, out.room_for(longest_number)));
  } else if constexpr (packs_as_words<T>) {
    detail::write_bytes(std::bit_cast<WordsOf<T>>(value), out);
  } else if constexpr (anatomy<T> == Anatomy::members) {
    std::apply([&](const auto&... member) { (detail::write_bytes(member, out), ...); },
               detail::members_of(const_cast<T&>(value)));
  } else if constexpr (anatomy<T> == Anatomy::optional) {
    detail::write_bytes(value.has_value(), out);
    if (value) detail::write_bytes(*value, out);
  } else {
    using Value = typename T::value_type;
    if constexpr (anatomy<T> != Anatomy::array) detail::write_bytes(value.size(), out);
    if constexpr (RawBytes<T>) {
      if (!value.empty()) std::memcpy(out.append(value.size()), value.data(), value.size());
    } else if constexpr (Flat<Value> && std::same_as<Value, typename Element<T>::Type>) {
      Byte* end = out.room_for(value.size() * scalar_count<Value> * longest_number);
      for (const Value& element : value) end = write_flat(element, end);
      out.end_at(end);
    } else {
      for (const Value& element : value) detail::write_bytes(element, out);
    }
  }
}

/// Overwrites `value`, and reuses the memory that it owns.
template <class T>
void read_bytes(T& value, const Byte*& in) {
  if constexpr (anatomy<T> == Anatomy::scalar) {
    value = static_cast<T>(read_number(in));
  } else if constexpr (packs_as_words<T>) {
    WordsOf<T> words;
    detail::read_bytes(words, in);
    value = std::bit_cast<T>(words);
  } else if constexpr (anatomy<T> == Anatomy::members) {
    std::apply([&](auto&... member) { (detail::read_bytes(member, in), ...); },
               detail::members_of(value));
  } else if constexpr (anatomy<T> == Anatomy::optional) {
    if (read_number(in) == 0) return value.reset();
    detail::read_bytes(value ? *value : value.emplace(), in);
  } else if constexpr (anatomy<T> == Anatomy::sorted) {
    value.clear();
    for (std::uint64_t left = read_number(in); left != 0; --left) {
      typename Element<T>::Type element{};
      detail::read_bytes(element, in);
      value.emplace_hint(value.end(), std::move(element));
    }
  } else {
    if constexpr (anatomy<T> == Anatomy::sequence) value.resize(read_number(in));
    if constexpr (RawBytes<T>) {
      if (!value.empty()) std::memcpy(value.data(), in, value.size());
      in += value.size();
    } else if constexpr (std::same_as<T, std::vector<bool>>) {
      for (auto&& bit : value) bit = read_number(in) != 0;
    } else {
      for (auto& element : value) detail::read_bytes(element, in);
    }
  }
}

}  // namespace statewalk::detail
