#include "judge/window.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace statewalk::judge {
namespace {

// The bytes asked of the source at a time. This is more than a pipe or terminal buffers, so a
// source that returns them all is a file, and can be read again without blocking.
constexpr std::size_t request_size = 128 << 10;
constexpr std::uint64_t largest_kept_case = 256 << 10;
constexpr std::uint64_t context = 1 << 10;

}  // namespace

Window::Window(Source source) : source_(std::move(source)) {}

Window::Window(std::string_view whole)
    : capacity_(whole.size()),
      buffer_(new char[capacity_]),
      at_(buffer_.get()),
      end_(std::copy(whole.begin(), whole.end(), at_)) {}

std::string_view Window::kept_from(std::uint64_t from) const {
  const std::string_view kept(buffer_.get(), end_ - buffer_.get());
  return from < base_ || from - base_ > kept.size() ? std::string_view{}
                                                    : kept.substr(from - base_);
}

bool Window::fill(std::size_t ahead) {
  while (available().size() <= ahead) {
    if (!source_ || !(waits_ || filled_request_)) return false;
    if (capacity_ - (end_ - buffer_.get()) < request_size) make_room();
    const std::size_t count = source_({end_, request_size});
    if (count == 0) {
      source_ = nullptr;
      return false;
    }
    end_ += count;
    filled_request_ = count == request_size;
    if (std::exchange(awaits_line_feed_, false) && *at_ == '\n') advance_lines(1, 0);
  }
  return true;
}

void Window::make_room() {
  const std::uint64_t here = offset();
  const std::uint64_t needed = here - case_offset_ <= largest_kept_case ? case_offset_ : here;
  const std::uint64_t from = std::max(base_, needed - std::min(needed, context));
  const std::string_view kept = kept_from(from);

  // Leave room for at least as many new bytes as are moved here, so that the total cost of moving
  // stays linear in the size of the input.
  std::unique_ptr<char[]> old;
  if (const std::size_t wanted = 2 * kept.size() + request_size; capacity_ < wanted) {
    old = std::exchange(buffer_, std::unique_ptr<char[]>(new char[2 * wanted]));
    capacity_ = 2 * wanted;
  }
  if (!kept.empty()) std::memmove(buffer_.get(), kept.data(), kept.size());
  base_ = from;
  at_ = buffer_.get() + (here - from);
  end_ = buffer_.get() + kept.size();
}

}  // namespace statewalk::judge
