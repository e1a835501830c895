#include <new>

#include <statewalk/core/detail/buffer.hpp>
#include <statewalk/core/detail/system.hpp>

namespace statewalk::detail {

void* reallocate(void* block, std::size_t bytes) {
  void* const moved = std::realloc(block, bytes);
  if (moved == nullptr) throw std::bad_alloc();
  // A large table is read at random, and faulting it in by small pages is much of a search's time.
  if (bytes >= 8 * huge_page) prefer_huge_pages_for_block(moved);
  return moved;
}

}  // namespace statewalk::detail
