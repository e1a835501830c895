#include "search/store/pages.hpp"

#include <cstdlib>
#include <new>
#include <sys/mman.h>

#include <statewalk/core/detail/system.hpp>

namespace statewalk::detail {
namespace {

/// Whole huge pages, which Linux aligns.
std::size_t mapped(std::size_t bytes) { return (bytes + huge_page - 1) / huge_page * huge_page; }

}  // namespace

Pages::Pages(std::size_t bytes) : bytes_(bytes) {
  if (bytes < huge_page) {
    data_ = std::calloc(bytes, 1);
    if (data_ == nullptr) throw std::bad_alloc();
    return;
  }
  data_ = mmap(nullptr, mapped(bytes), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (data_ == MAP_FAILED) throw std::bad_alloc();
  prefer_huge_pages(data_, mapped(bytes));
}

Pages::~Pages() {
  if (bytes_ < huge_page) {
    std::free(data_);
  } else {
    munmap(data_, mapped(bytes_));
  }
}

void Pages::release(std::size_t bytes) {
  if (bytes >= huge_page) release_pages(data_, bytes / huge_page * huge_page);
}

}  // namespace statewalk::detail
