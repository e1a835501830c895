#pragma once

// What a value is made of. Equality and hashing (identity.hpp), packing and labels all go by this
// one account, so that they cannot disagree about when two states are the same.

#include <algorithm>
#include <array>
#include <chrono>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iterator>
#include <optional>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include <statewalk/core/detail/aggregate.hpp>
#include <statewalk/core/detail/parts.hpp>

namespace statewalk::detail {

enum class Anatomy : std::uint8_t {
  scalar,     ///< A whole number or an enumeration, of at most 64 bits.
  opaque,     ///< It has an `==` and a hash, and is not looked into.
  number,     ///< It has an `==` and no hash: a 128-bit or complex number, or a time.
  bytes,      ///< It converts to a number that may leave something out, and has no padding.
  members,    ///< What `members_of` ties.
  optional,   ///< std::optional
  variant,    ///< std::variant
  array,      ///< std::array
  sequence,   ///< A standard container that can be resized.
  sorted,     ///< std::set, std::map or their multi forms, in the natural order of the keys.
  elements,   ///< Any other range.
  unordered,  ///< A container whose order means nothing.

  // These cannot be looked into. Each but the first has a remedy of its own.
  unknown,
  c_array,
  bit_field,
  derived,
};

template <class T, template <class...> class Template>
inline constexpr bool is_instance = false;
template <class... Arguments, template <class...> class Template>
inline constexpr bool is_instance<Template<Arguments...>, Template> = true;

template <class T>
concept Range = requires(const T& range) { std::begin(range) != std::end(range); };

/// libc++'s std::vector<bool> yields proxies even when it is const.
template <class Iterator>
concept YieldsBools = std::same_as<std::iter_value_t<Iterator>, bool>;

template <Range T, class Iterator = decltype(std::begin(std::declval<const T&>()))>
using ElementOf = std::conditional_t<YieldsBools<Iterator>, bool,
                                     std::remove_cvref_t<decltype(*std::declval<Iterator>())>>;

template <class T>
concept StdArray = std::same_as<T, std::array<typename T::value_type, std::tuple_size<T>::value>>;

template <class T>
concept StdTuple = is_instance<T, std::pair> || is_instance<T, std::tuple>;

/// Whether `T` is itself a template with an allocator, and not a class derived from one.
template <class T>
inline constexpr bool is_container = false;
template <template <class...> class Template, class... Arguments>
  requires requires { typename Template<Arguments...>::allocator_type; }
inline constexpr bool is_container<Template<Arguments...>> =
    (std::same_as<Arguments, typename Template<Arguments...>::allocator_type> || ...);

/// Likewise for std::queue, std::stack and std::priority_queue.
template <class T>
inline constexpr bool is_adaptor = false;
template <template <class...> class Template, class Value, class Container, class... Order>
  requires std::same_as<typename Template<Value, Container, Order...>::container_type, Container>
inline constexpr bool is_adaptor<Template<Value, Container, Order...>> =
    !Range<Template<Value, Container, Order...>> &&
    requires(Template<Value, Container, Order...>& adaptor) { adaptor.pop(); };

template <class T>
concept HasParts = requires(T& value) { parts(PartsOf<T>{}, value); };

/// It declares an `==` whether or not its contents have one.
template <class T>
concept Wrapper = StdTuple<T> || StdArray<T> || is_container<T> || is_adaptor<T> || HasParts<T> ||
                  is_instance<T, std::optional> || is_instance<T, std::variant>;

#ifdef __SIZEOF_INT128__
template <class T>
concept WideInteger = std::same_as<T, __int128_t> || std::same_as<T, __uint128_t>;
#else
template <class T>
concept WideInteger = false;
#endif

template <class T>
concept Time = is_instance<T, std::chrono::duration> || is_instance<T, std::chrono::time_point>;

template <class T>
concept Complex = requires(const T& value) { T(value.real(), value.imag()) == value; };

template <class T>
concept HasOwnHash = requires(const T& value) {
  { hash_value(value) } -> std::convertible_to<std::size_t>;
};

template <class T>
concept HasStdHash = requires(const T& value) { std::hash<T>{}(value); };

// The base of a derived class, where deduction can name it: a template, or the class of `size`.
template <class Result, class Class>
std::type_identity<Class> class_of(Result (Class::*)() const);
template <template <class...> class Template, class... Arguments>
std::type_identity<Template<Arguments...>> template_base(const Template<Arguments...>*);

template <class T>
auto find_base() {
  if constexpr (requires {
                  requires !std::same_as<typename decltype(class_of(&T::size))::type, T>;
                }) {
    return decltype(class_of(&T::size)){};
  } else if constexpr (requires(const T* value) { detail::template_base(value); }) {
    return decltype(detail::template_base(std::declval<const T*>())){};
  } else {
    return std::type_identity<T>{};
  }
}

template <class T>
using BaseOf = typename decltype(find_base<T>())::type;

template <class T>
concept HasNamedBase =
    !std::same_as<BaseOf<T>, T> && !std::is_empty_v<BaseOf<T>> && std::derived_from<T, BaseOf<T>>;

/// Whether the `==` that `T` inherits is that of a base which passes `Test`.
template <class T, class Test>
concept ComparesAs = requires(const T& value, const AnyBase<T, Test>& base) { value == base; };

/// Whether `T` has members beside those of its base.
template <class T>
concept ExtendsBase = spans_classes<T>() || (HasNamedBase<T> && sizeof(BaseOf<T>) < sizeof(T)) ||
                      ComparesAs<T, SizeBetween<1, sizeof(T) - 1>>;

namespace equality_probe {

struct Undeclared {};

/// Overload resolution puts this behind an `==` that is declared for the type itself, and ahead of
/// one that needs a conversion, to a base or to a number.
template <class A, class B>
Undeclared operator==(const A&, const B&);

template <class T>
concept Declared = !requires(const T& value) {
  { value == value } -> std::same_as<Undeclared>;
};

}  // namespace equality_probe

// NOLINTBEGIN(bugprone-branch-clone): the first test that holds decides, so their order matters.
/// Whether a class has an `==` that its author meant for all of it.
template <class T>
consteval bool has_own_equality() {
  if constexpr (!(std::is_class_v<T> || std::is_union_v<T>) || Wrapper<T>) {
    return false;
  } else if constexpr (!std::equality_comparable<T>) {
    return false;
  } else if constexpr (equality_probe::Declared<T>) {
    return true;
  } else if constexpr (HasNamedBase<T> || ExtendsBase<T>) {
    return false;
  } else {
    return ComparesAs<T, NotEmpty> || (!std::is_aggregate_v<T> && !std::convertible_to<T, bool>);
  }
}

template <class T>
concept HasOwnEquality = has_own_equality<T>();

template <class T>
consteval Anatomy anatomy_of_wrapper() {
  if constexpr (is_instance<T, std::optional>) {
    return Anatomy::optional;
  } else if constexpr (is_instance<T, std::variant>) {
    return Anatomy::variant;
  } else if constexpr (StdArray<T>) {
    return Anatomy::array;
  } else if constexpr (!is_container<T>) {
    return requires { typename T::value_compare; } ? Anatomy::unordered : Anatomy::members;
  } else if constexpr (requires {
                         typename T::node_type;
                         requires std::same_as<typename T::key_compare,
                                               std::less<typename T::key_type>>;
                       }) {
    return Anatomy::sorted;
  } else {
    return requires { typename T::hasher; }                        ? Anatomy::unordered
           : requires(T& range) { range.resize(0), range.back(); } ? Anatomy::sequence
                                                                   : Anatomy::elements;
  }
}

template <class T>
consteval Anatomy anatomy_of_class() {
  constexpr Anatomy range =
      requires { typename T::hasher; } ? Anatomy::unordered : Anatomy::elements;
  if constexpr (HasOwnEquality<T> && (HasOwnHash<T> || HasStdHash<T>)) {
    return Anatomy::opaque;
  } else if constexpr (ExtendsBase<T>) {
    return HasOwnEquality<T> && Range<T> ? range : Anatomy::derived;
  } else if constexpr (HasNamedBase<T>) {
    return Anatomy::members;
  } else if constexpr (Time<T> || (!std::is_aggregate_v<T> && Complex<T>)) {
    return Anatomy::number;
  } else if constexpr (count_members<T>() <= most_members) {
    using Tied = decltype(detail::bind_members(std::declval<T&>(), Binding<count_members<T>()>{}));
    return std::is_void_v<Tied>                         ? Anatomy::bit_field
           : has_c_array<T>(ValuesOf<T>{}) && !Range<T> ? Anatomy::c_array
                                                        : Anatomy::members;
  } else if constexpr (std::is_aggregate_v<T> && std::is_class_v<T>) {
    return count_bases<T, NotEmpty>() == 0 ? Anatomy::c_array : Range<T> ? range : Anatomy::unknown;
  } else if constexpr (Range<T>) {
    return range;
  } else {
    return std::convertible_to<T, bool> && std::has_unique_object_representations_v<T>
               ? Anatomy::bytes
               : Anatomy::unknown;
  }
}

template <class T>
consteval Anatomy anatomy_of() {
  if constexpr (WideInteger<T>) {
    return Anatomy::number;
  } else if constexpr (std::integral<T> || std::is_enum_v<T>) {
    return sizeof(T) <= 8 ? Anatomy::scalar : Anatomy::opaque;
  } else if constexpr (std::is_array_v<T>) {
    return Anatomy::elements;
  } else if constexpr (std::is_scalar_v<T>) {
    return Anatomy::opaque;
  } else if constexpr (Wrapper<T>) {
    return anatomy_of_wrapper<T>();
  } else {
    return anatomy_of_class<T>();
  }
}
// NOLINTEND(bugprone-branch-clone)

template <class T>
inline constexpr Anatomy anatomy = anatomy_of<std::remove_cv_t<T>>();

template <class T>
concept HasElements = anatomy<T> >= Anatomy::array && anatomy<T> <= Anatomy::unordered;

/// The container that holds the elements of `value`: that itself, or the one inside an adaptor.
template <class T>
constexpr auto& elements_of(T& value) {
  using Plain = std::remove_const_t<T>;
  if constexpr (is_adaptor<Plain>) {
    struct Inside : Plain {
      static constexpr auto container() { return &Inside::c; }
    };
    return value.*Inside::container();
  } else {
    return value;
  }
}

/// A tuple of references to the members of `value`, which may be const.
template <class T>
constexpr auto members_of(T& value) {
  using Plain = std::remove_const_t<T>;
  if constexpr (HasParts<Plain>) {
    return parts(PartsOf<Plain>{}, const_cast<Plain&>(value));
  } else if constexpr (StdTuple<Plain>) {
    return std::apply([](auto&... member) { return std::tie(member...); }, value);
  } else if constexpr (is_adaptor<Plain>) {
    return std::tie(detail::elements_of(value));
  } else if constexpr (HasNamedBase<Plain>) {
    using Base = std::conditional_t<std::is_const_v<T>, const BaseOf<Plain>, BaseOf<Plain>>;
    return std::tuple<Base&>(value);
  } else {
    return detail::bind_members(value, Binding<count_members<Plain>()>{});
  }
}

template <class... T>
struct Types {};

template <class... T, template <class...> class List>
Types<std::remove_cvref_t<T>...> types_in(const List<T...>*);

template <class T>
auto find_part_types() {
  if constexpr (anatomy<T> == Anatomy::members) {
    using Tied = decltype(detail::members_of(std::declval<T&>()));
    return decltype(detail::types_in(std::declval<const Tied*>())){};
  } else if constexpr (anatomy<T> == Anatomy::optional || anatomy<T> == Anatomy::variant) {
    return decltype(detail::types_in(std::declval<const T*>())){};
  } else if constexpr (HasElements<T>) {
    using Container = std::remove_reference_t<decltype(detail::elements_of(std::declval<T&>()))>;
    return Types<ElementOf<Container>>{};
  } else {
    return Types<>{};
  }
}

/// The types of the members, alternatives or elements of a `T`.
template <class T>
using PartTypes = decltype(find_part_types<T>());

/// A type may contain itself, so a walk over its parts' types stops after this many levels.
inline constexpr int most_levels = 10;

}  // namespace statewalk::detail
