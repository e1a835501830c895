#include "search/store/key_layout.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <limits>
#include <string_view>

namespace statewalk::detail {
namespace {

using Field = KeyLayout::Field;

constexpr unsigned widest_coordinate = 12;

unsigned width_of(std::uint64_t span) { return static_cast<unsigned>(std::bit_width(span)); }
std::uint64_t mask_of(unsigned bits) { return bits == 0 ? 0 : ~std::uint64_t{0} >> (64 - bits); }

/// The least and the greatest of a field's values, taken as signed.
struct Extent {
  std::int64_t least = std::numeric_limits<std::int64_t>::max();
  std::int64_t most = std::numeric_limits<std::int64_t>::min();

  void add(std::uint64_t value) {
    least = std::min(least, static_cast<std::int64_t>(value));
    most = std::max(most, static_cast<std::int64_t>(value));
  }
};

/// A range that holds `extent`, and `old` if there is one. It at least doubles, towards the side on
/// which it fell short, so a field is widened at most 64 times.
Field covering(const Field* old, Extent extent) {
  bool grows_down = false;
  if (old != nullptr) {
    const auto holds = [&](std::int64_t value) {
      return static_cast<std::uint64_t>(value) - old->low <= old->mask;
    };
    const bool wraps =
        static_cast<std::int64_t>(old->low + old->mask) < static_cast<std::int64_t>(old->low);
    if (wraps) return {0, ~std::uint64_t{0}};
    if (extent.least > extent.most || (holds(extent.least) && holds(extent.most))) return *old;
    grows_down = extent.least < static_cast<std::int64_t>(old->low);
    extent.add(old->low);
    extent.add(old->low + old->mask);
  }
  const auto least = static_cast<std::uint64_t>(extent.least);
  const auto most = static_cast<std::uint64_t>(extent.most);
  const unsigned bits = width_of(most - least);
  // Most fields count from zero, as rows and columns do.
  if (bits != 0 && extent.least >= 0 && width_of(most) <= bits + 2) {
    return {0, mask_of(width_of(most))};
  }
  return {grows_down ? most - mask_of(bits) : least, mask_of(bits)};
}

/// Calls `visit(field, value)` for each field of one state of a batch.
void for_each_field(const Batch& batch, const StateFormat& format, std::size_t place,
                    auto&& visit) {
  if (format.kind == StateFormat::fields) {
    for (std::size_t i = 0; i != format.count; ++i)
      visit(i, batch.fields[place * format.count + i]);
    return;
  }
  const std::span<const Byte> bytes = bytes_at(batch, place);
  visit(0, bytes.size());
  for (std::size_t i = 0; i != bytes.size(); ++i)
    visit(i + 1, static_cast<std::uint64_t>(bytes[i]));
}

std::size_t count_fields(const KeyLayout& layout, const StateFormat& format, std::uint64_t key) {
  return format.kind == StateFormat::fields ? format.count : 1 + layout.fields[0].value_in(key);
}

std::size_t most_fields_in(const Batch& batch, const StateFormat& format) {
  if (format.kind == StateFormat::fields) return format.count;
  std::size_t longest = 0;
  for (std::size_t place = 0; place != batch.size; ++place) {
    longest = std::max(longest, bytes_at(batch, place).size());
  }
  return longest + 1;
}

}  // namespace

FieldList fields_in(const KeyLayout& layout, const StateFormat& format, std::uint64_t key) {
  FieldList list;
  list.size = count_fields(layout, format, key);
  for (std::size_t i = 0; i != list.size; ++i) list.values[i] = layout.fields[i].value_in(key);
  return list;
}

void convert_keys(std::span<std::uint64_t> keys, const KeyLayout& from, const KeyLayout& to,
                  const StateFormat& format) {
  const auto moved = [&](std::size_t i, std::uint64_t key) {
    return (from.fields[i].value_in(key) - to.fields[i].low) << to.fields[i].shift;
  };
  for (std::uint64_t& key : keys) {
    const std::size_t count = count_fields(from, format, key);
    std::uint64_t converted = 0;
    for (std::size_t i = 0; i != count; ++i) converted |= moved(i, key);
    key = converted;
  }
}

void append_bytes(std::span<const std::uint64_t> fields, const StateFormat& format,
                  Buffer<Byte>& bytes) {
  Byte* end = bytes.room_for(fields.size() * longest_number);
  if (format.kind == StateFormat::fields) {
    for (const std::uint64_t field : fields) end = write_number(field, end);
  } else {
    for (const std::uint64_t byte : fields.subspan(1)) *end++ = static_cast<Byte>(byte);
  }
  bytes.end_at(end);
}

std::uint64_t hash_of(std::span<const Byte> bytes) {
  return std::hash<std::string_view>{}({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

void make_keys(Batch& batch, const StateFormat& format) {
  const KeyLayout* const layout = batch.layout.get();
  if (layout == nullptr) {
    for (std::size_t place = 0; place != batch.size; ++place) {
      if (format.kind == StateFormat::fields) {
        append_bytes({&batch.fields[place * format.count], format.count}, format, batch.bytes);
        batch.ends[place] = batch.bytes.size();
      }
      batch.keys[place] = hash_of(bytes_at(batch, place));
    }
    batch.has_keys = true;
    return;
  }
  if (batch.size != 0 && most_fields_in(batch, format) > layout->size) return;
  std::array<std::uint64_t, KeyLayout::most_fields> strides;
  std::array<std::uint64_t, KeyLayout::most_fields> offsets_seen{};
  for (std::size_t i = 0; i != layout->size; ++i)
    strides[i] = std::uint64_t{1} << layout->fields[i].shift;
  for (std::size_t place = 0; place != batch.size; ++place) {
    std::uint64_t key = 0;
    for_each_field(batch, format, place, [&](std::size_t i, std::uint64_t value) {
      const std::uint64_t offset = value - layout->fields[i].low;
      offsets_seen[i] |= offset;
      key += offset * strides[i];
    });
    batch.keys[place] = key;
  }
  for (std::size_t i = 0; i != layout->size; ++i) {
    if (offsets_seen[i] > layout->fields[i].mask) return;
  }
  batch.has_keys = true;
}

std::optional<KeyLayout> widened_layout(const Batch& batch, const StateFormat& format) {
  const KeyLayout& old = *batch.layout;
  KeyLayout layout{.size = std::max(old.size, most_fields_in(batch, format))};
  if (layout.size > KeyLayout::most_fields) return std::nullopt;
  std::array<Extent, KeyLayout::most_fields> extents;
  for (std::size_t place = 0; place != batch.size; ++place) {
    for_each_field(batch, format, place,
                   [&](std::size_t i, std::uint64_t value) { extents[i].add(value); });
  }
  for (std::size_t i = 0; i != layout.size; ++i) {
    layout.fields[i] = covering(i < old.size ? &old.fields[i] : nullptr, extents[i]);
    layout.bits += width_of(layout.fields[i].mask);
  }
  if (layout.bits > 64) return std::nullopt;
  // The last narrow field changes fastest, so a cell's neighbours in a row have neighbouring keys.
  // Wide fields go on top: they are mostly masks, few of whose values occur.
  unsigned shift = layout.bits;
  for (const bool wide : {true, false}) {
    for (Field& field : std::span(layout.fields.data(), layout.size)) {
      if ((width_of(field.mask) > widest_coordinate) != wide) continue;
      shift -= width_of(field.mask);
      field.shift = field.mask == 0 ? 0 : shift;
    }
  }
  return layout;
}

}  // namespace statewalk::detail
