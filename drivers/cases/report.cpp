#include "cases/report.hpp"

#include <string_view>
#include <utility>

namespace statewalk::driver {

using namespace std::chrono_literals;

void OrderedOutput::add(std::uint64_t first, Report report) {
  bytes_waiting_ += report.out.size();
  waiting_.emplace(first, std::move(report));
  while (!error_ && !waiting_.empty() && waiting_.begin()->first == written_) {
    const Report next = std::move(waiting_.extract(waiting_.begin()).mapped());
    bytes_waiting_ -= next.out.size();
    written_ += next.cases;
    try {
      pass_on(next);
    } catch (...) {
      error_ = std::current_exception();
    }
  }
}

void OrderedOutput::pass_on(const Report& report) {
  std::size_t done = 0;
  for (const Report::Action& action : report.actions) {
    buffer_.append(report.out, done, action.after - done);
    done = action.after;
    write_buffer();
    progress_.clear();
    action.run();
  }
  buffer_.append(report.out, done);
  if (buffer_.size() >= std::size_t{1} << 16U || report.error) write_buffer();
  if (report.error) std::rethrow_exception(report.error);
}

void OrderedOutput::write_buffer() {
  flushed_ = std::chrono::steady_clock::now();
  if (buffer_.empty()) return;
  progress_.clear();
  write_out(buffer_);
  buffer_.clear();
}

void OrderedOutput::flush(bool at_once) {
  if (!at_once && std::chrono::steady_clock::now() - flushed_ < 20ms) return;
  try {
    if (!error_) write_buffer();
  } catch (const WriteError&) {
    error_ = std::current_exception();
  }
}

}  // namespace statewalk::driver
