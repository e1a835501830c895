#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

namespace statewalk::detail {

/// An array that grows at its end, a chunk at a time. Elements never move, so growth neither
/// pauses the search nor doubles its memory. (std::deque's chunks are too small for gigabytes.)
template <class T>
class Arena {
 public:
  Arena() = default;
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  [[gnu::noinline]] ~Arena() { release_before(chunks_.size() * chunk_size); }

  [[nodiscard]] std::size_t size() const { return size_; }

  T& operator[](std::size_t i) { return chunk(i / chunk_size)[i % chunk_size]; }
  const T& operator[](std::size_t i) const { return chunk(i / chunk_size)[i % chunk_size]; }

  T& push_back(T value) {
    if (size_ / chunk_size == chunks_.size()) add_chunk();
    T* const place =
        std::construct_at(chunk(size_ / chunk_size) + size_ % chunk_size, std::move(value));
    ++size_;
    return *place;
  }

  void clear() {
    release_before(chunks_.size() * chunk_size);
    chunks_.clear();
    size_ = released_ = 0;
  }

  /// Frees the chunks that lie wholly before element `i`. The other elements keep their places.
  void release_before(std::size_t i) {
    for (; released_ < i / chunk_size; ++released_) {
      std::destroy_n(chunk(released_), std::min(chunk_size, size_ - released_ * chunk_size));
      std::allocator<T>().deallocate(chunk(released_), chunk_size);
    }
  }

 private:
  static constexpr std::size_t chunk_size =
      std::bit_floor(std::max<std::size_t>((std::size_t{32} << 10U) / sizeof(T), 1));

  [[nodiscard]] T* chunk(std::size_t place) const { return static_cast<T*>(chunks_[place]); }

  [[gnu::noinline]] void add_chunk() {
    chunks_.reserve(std::bit_ceil(chunks_.size() + 1));  // First, so that no chunk can leak.
    chunks_.push_back(std::allocator<T>().allocate(chunk_size));
  }

  std::vector<void*> chunks_;  // Untyped, so that all arenas share one vector's code.
  std::size_t size_ = 0;
  std::size_t released_ = 0;
};

}  // namespace statewalk::detail
