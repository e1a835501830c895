#include <new>

#include <statewalk/core/detail/buffer.hpp>

namespace statewalk::detail {

void* reallocate(void* block, std::size_t bytes) {
  void* const moved = std::realloc(block, bytes);
  if (moved == nullptr) throw std::bad_alloc();
  return moved;
}

}  // namespace statewalk::detail
