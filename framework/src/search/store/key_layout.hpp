#pragma once

// Learning a KeyLayout, and turning states into keys and back.

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include <statewalk/search/detail/store/batch.hpp>

namespace statewalk::detail {

/// The fields of one state.
struct FieldList {
  std::array<std::uint64_t, KeyLayout::most_fields> values;
  std::size_t size = 0;

  [[nodiscard]] std::span<const std::uint64_t> span() const { return {values.data(), size}; }
};

/// The bytes of one state of a batch.
inline std::span<const Byte> bytes_at(const Batch& batch, std::size_t place) {
  const Byte* const first = batch.bytes.data();
  return {first + (place == 0 ? 0 : batch.ends[place - 1]), first + batch.ends[place]};
}

FieldList fields_in(const KeyLayout& layout, const StateFormat& format, std::uint64_t key);
/// `to` must be a widening of `from`.
void convert_keys(std::span<std::uint64_t> keys, const KeyLayout& from, const KeyLayout& to,
                  const StateFormat& format);
/// Appends the bytes by which a state is stored if it has no layout.
void append_bytes(std::span<const std::uint64_t> fields, const StateFormat& format,
                  Buffer<Byte>& bytes);

/// Completes a batch that a Packer has filled with fields or bytes. If it has a layout, each key is
/// packed by that, or `has_keys` stays false. If it has none, each state gets its bytes and their
/// hash.
void make_keys(Batch& batch, const StateFormat& format);
std::uint64_t hash_of(std::span<const Byte> bytes);

/// The batch's layout, widened to hold its states too. Empty if they do not fit in one word.
std::optional<KeyLayout> widened_layout(const Batch& batch, const StateFormat& format);

}  // namespace statewalk::detail
