#pragma once

// Sees through a value to the whole numbers that it is made of, and writes it as fields or as
// bytes. Two values are written alike exactly if structural.hpp finds them equal.

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include <statewalk/core/detail/buffer.hpp>
#include <statewalk/core/detail/parts.hpp>
#include <statewalk/core/detail/structural.hpp>

namespace statewalk::detail {

/// How a type is taken apart. One that has a hash of its author's is opaque, as is one that may
/// hold more than it shows.
enum class Anatomy : std::uint8_t { opaque, scalar, members, array, optional, sequence, sorted };

template <class T, template <class...> class Template>
inline constexpr bool is_instance = false;
template <class... Arguments, template <class...> class Template>
inline constexpr bool is_instance<Template<Arguments...>, Template> = true;

template <class T>
concept HasParts = requires(T& value) { parts(PartsOf<T>{}, value); };

template <class T>
concept StdArray = std::same_as<T, std::array<typename T::value_type, std::tuple_size<T>::value>>;

/// std::set, std::map and their multi forms, in the natural order of their keys.
template <class T>
concept NaturallySorted = requires {
  typename T::node_type;
  requires std::same_as<typename T::key_compare, std::less<typename T::key_type>>;
};

/// Whether `T` is itself a template whose last argument is its allocator, and not a class derived
/// from one, which may have more members.
template <class T>
inline constexpr bool is_container = false;
template <template <class...> class Template, class... Arguments>
  requires requires { typename Template<Arguments...>::allocator_type; }
inline constexpr bool is_container<Template<Arguments...>> =
    (std::same_as<Arguments, std::allocator<typename Template<Arguments...>::value_type>> || ...);

// NOLINTBEGIN(bugprone-branch-clone): the first test that holds decides, so their order matters.
template <class T>
consteval Anatomy anatomy_of() {
  if constexpr (HasParts<T>) {
    return Anatomy::members;
  } else if constexpr (HasOwnHash<T>) {
    return Anatomy::opaque;
  } else if constexpr (std::integral<T> || std::is_enum_v<T>) {
    return sizeof(T) <= 8 ? Anatomy::scalar : Anatomy::opaque;
  } else if constexpr (std::same_as<T, std::string> || std::same_as<T, std::vector<bool>>) {
    return Anatomy::sequence;
  } else if constexpr (Optional<T>) {
    return Anatomy::optional;
  } else if constexpr (HasStdHash<T>) {
    return Anatomy::opaque;
  } else if constexpr (StdArray<T>) {
    return Anatomy::array;
  } else if constexpr (is_container<T>) {
    return NaturallySorted<T>                                      ? Anatomy::sorted
           : requires(T& range) { range.resize(0), range.back(); } ? Anatomy::sequence
                                                                   : Anatomy::opaque;
  } else if constexpr (is_instance<T, std::pair> || is_instance<T, std::tuple>) {
    return Anatomy::members;
  } else {
    return std::is_aggregate_v<T> && !Range<T> && !TupleLike<T> ? Anatomy::members
                                                                : Anatomy::opaque;
  }
}

template <class T>
inline constexpr Anatomy anatomy = anatomy_of<T>();

/// A tuple of references to the members.
template <class T>
auto tie_members(T& value) {
  if constexpr (HasParts<T>) {
    return parts(PartsOf<T>{}, value);
  } else if constexpr (TupleLike<T>) {
    return std::apply([](auto&... member) { return std::tie(member...); }, value);
  } else {
    return boost::pfr::structure_tie(value);
  }
}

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

inline constexpr std::size_t varies = std::size_t{1} << 40U;
inline constexpr std::size_t unseen = std::size_t{1} << 50U;

/// How many scalars a `T` has: `varies` if values differ in that, `unseen` if a part is opaque.
template <class T>
consteval std::size_t count_scalars() {
  constexpr auto capped = [](std::size_t sum) {
    return sum >= unseen ? unseen : sum >= varies ? varies : sum;
  };
  if constexpr (anatomy<T> == Anatomy::opaque) {
    return unseen;
  } else if constexpr (anatomy<T> == Anatomy::scalar) {
    return 1;
  } else if constexpr (anatomy<T> == Anatomy::members) {
    return capped([]<class... Members>(std::type_identity<std::tuple<Members...>>) {
      return (std::size_t{0} + ... + count_scalars<std::remove_cvref_t<Members>>());
    }(std::type_identity<decltype(detail::tie_members(std::declval<T&>()))>{}));
  } else if constexpr (anatomy<T> == Anatomy::array) {
    const std::size_t each = count_scalars<typename T::value_type>();
    return each >= varies ? each : each * std::tuple_size_v<T>;
  } else if constexpr (!std::default_initializable<typename Element<T>::Type>) {
    return unseen;
  } else {
    return capped(varies + count_scalars<typename Element<T>::Type>());
  }
}
// NOLINTEND(bugprone-branch-clone)

template <class T>
inline constexpr std::size_t scalar_count = count_scalars<T>();

/// A value that `write_bytes` and `read_bytes` take.
template <class T>
concept Packable = scalar_count<T> < unseen;

/// A value of a few scalars, always as many, which `fields_of` and `set_fields` take.
template <class T>
concept Flat = scalar_count<T> >= 1 && scalar_count<T> <= 12;

/// Calls `visit` with a reference to each scalar of a value that always has as many.
template <class T, class Visit>
[[gnu::always_inline]] inline void for_each_scalar(T& value, Visit& visit) {
  if constexpr (anatomy<T> == Anatomy::scalar) {
    visit(value);
  } else if constexpr (anatomy<T> == Anatomy::array) {
#pragma GCC unroll 12
    for (auto& element : value) detail::for_each_scalar(element, visit);
  } else {
    std::apply([&](auto&... member) { (detail::for_each_scalar(member, visit), ...); },
               detail::tie_members(value));
  }
}

/// Where two neighbouring members of a small `T` are of one compound type, as the two cells of a
/// piece are, the second is written as its difference from the first, which keeps its range small.
struct Twins {
  std::size_t first = 0;  ///< The first field of the first.
  std::size_t width = 0;  ///< The fields of each; 0 if there are none.
};

template <class T>
consteval Twins twins_of() {
  if constexpr (anatomy<T> == Anatomy::array) {
    constexpr std::size_t width = scalar_count<typename T::value_type>;
    return {0, std::tuple_size_v<T> == 2 && width > 1 ? width : 0};
  } else if constexpr (anatomy<T> == Anatomy::members && scalar_count<T> <= 6) {
    using Members = decltype(detail::tie_members(std::declval<T&>()));
    Twins twins;
    [&]<std::size_t... I>(std::index_sequence<I...>) {
      [[maybe_unused]] const auto look = [&]<class A, class B>() {
        constexpr std::size_t width = scalar_count<std::remove_cvref_t<A>>;
        if (twins.width != 0) return;
        (std::same_as<A, B> && width > 1 ? twins.width : twins.first) += width;
      };
      (look.template
       operator()<std::tuple_element_t<I, Members>, std::tuple_element_t<I + 1, Members>>(),
       ...);
    }(std::make_index_sequence<std::tuple_size_v<Members> - 1>{});
    return twins;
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
  constexpr Twins twins = twins_of<T>();
#pragma GCC unroll 12
  for (std::size_t i = twins.first; i != twins.first + twins.width; ++i) {
    fields[i + twins.width] -= fields[i];
  }
  return fields;
}

template <Flat T>
[[gnu::always_inline]] inline void set_fields(T& value, Fields<T> fields) {
  constexpr Twins twins = twins_of<T>();
#pragma GCC unroll 12
  for (std::size_t i = twins.first; i != twins.first + twins.width; ++i) {
    fields[i + twins.width] += fields[i];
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
  } else if constexpr (anatomy<T> == Anatomy::members) {
    std::apply([&](const auto&... member) { (detail::write_bytes(member, out), ...); },
               detail::tie_members(const_cast<T&>(value)));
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
  } else if constexpr (anatomy<T> == Anatomy::members) {
    std::apply([&](auto&... member) { (detail::read_bytes(member, in), ...); },
               detail::tie_members(value));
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
