#include "cases/report.hpp"

#include <string_view>
#include <utility>

namespace statewalk::driver {

using namespace std::chrono_literals;

constexpr std::size_t buffer_size = std::size_t{1} << 16U;

void Report::take_over(Report& next) {
  for (Action& action : next.actions) {
    actions.push_back({out.size() + action.after, std::move(action.run)});
  }
  if (out.empty() && next.out.size() >= buffer_size) {
    out.swap(next.out);
  } else {
    out += next.out;
  }
  cases += std::exchange(next.cases, 0);
  if (next.error) error = std::exchange(next.error, nullptr);
  next.out.clear();
  next.actions.clear();
}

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
  const std::string_view out = report.out;
  const auto append = [this](std::string_view text) {
    if (buffer_.size() + text.size() < buffer_size) {
      buffer_ += text;
    } else {
      write_buffer();
      progress_.clear();
      write_out(text);
    }
  };
  std::size_t done = 0;
  for (const Report::Action& action : report.actions) {
    append(out.substr(done, action.after - done));
    done = action.after;
    write_buffer();
    progress_.clear();
    action.run();
  }
  append(out.substr(done));
  if (report.error) write_buffer();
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
