#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <utility>
#include <vector>

namespace statewalk::detail {

/// An array that grows at its end, a chunk at a time. Elements never move, so growth neither
/// pauses the search nor doubles its memory. (std::deque's chunks are too small for gigabytes.)
template <class T>
class Arena {
 public:
  [[nodiscard]] std::size_t size() const { return size_; }

  T& operator[](std::size_t i) { return chunks_[i / chunk_size][i % chunk_size].value; }
  const T& operator[](std::size_t i) const { return chunks_[i / chunk_size][i % chunk_size].value; }

  void push_back(T value) {
    if (size_ % chunk_size == 0) add_chunk();
    chunks_.back().push_back({std::move(value)});
    ++size_;
  }

  /// Frees the chunks that lie wholly before element `i`. The other elements keep their places.
  void release_before(std::size_t i) {
    for (; released_ < i / chunk_size; ++released_) chunks_[released_] = Chunk();
  }

 private:
  struct Slot {  // Keeps std::vector<bool> out.
    T value;
  };
  using Chunk = std::vector<Slot>;

  static constexpr std::size_t chunk_size =
      std::bit_floor(std::max<std::size_t>((std::size_t{32} << 10U) / sizeof(T), 1));

  [[gnu::noinline]] void add_chunk() { chunks_.emplace_back().reserve(chunk_size); }

  std::vector<Chunk> chunks_;
  std::size_t size_ = 0;
  std::size_t released_ = 0;
};

}  // namespace statewalk::detail
