#pragma once

#include <cassert>
#include <cstddef>
#include <cstdlib>
#include <type_traits>
#include <utility>

namespace statewalk::detail {

/// std::realloc that throws std::bad_alloc.
void* reallocate(void* block, std::size_t bytes);

/// A vector of plain values. Unlike std::vector it leaves new elements unwritten, and it grows by
/// realloc, which remaps a large block instead of holding two copies of it.
template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Buffer() = default;
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  ~Buffer() { std::free(data_); }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] std::size_t bytes() const { return capacity_ * sizeof(T); }
  [[nodiscard]] T* data() const { return data_; }
  [[nodiscard]] T* begin() const { return data_; }
  [[nodiscard]] T* end() const { return data_ + size_; }
  T& operator[](std::size_t i) const {
    assert(i < size_);
    return data_[i];
  }

  /// Returns the end, with room for `count` more elements there.
  T* room_for(std::size_t count) {
    if (count > capacity_ - size_) [[unlikely]] {
      grow(size_ + count);
    }
    return end();
  }
  /// Takes in what has been written to that room.
  void end_at(const T* last) { size_ = static_cast<std::size_t>(last - data_); }

  /// Returns the first of `count` new elements.
  T* append(std::size_t count) {
    T* const first = room_for(count);
    size_ += count;
    return first;
  }
  void push_back(T value) { *append(1) = value; }
  void resize(std::size_t size) {
    size_ = 0;
    append(size);
  }
  void clear() { size_ = 0; }

  void swap(Buffer& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

 private:
  [[gnu::noinline]] void grow(std::size_t least) {
    const std::size_t capacity = least + least / 2 + 64;
    data_ = static_cast<T*>(reallocate(data_, capacity * sizeof(T)));
    capacity_ = capacity;
  }

  T* data_ = nullptr;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace statewalk::detail
