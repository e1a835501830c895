#include "input.hpp"

#include <array>
#include <cerrno>
#include <fcntl.h>
#include <poll.h>
#include <stdexcept>
#include <system_error>
#include <unistd.h>

#include <statewalk/core/detail/names.hpp>
#include <statewalk/core/usage_error.hpp>

#include "interrupt.hpp"
#include "output.hpp"

namespace statewalk::driver {

std::string name_of_file(const std::string& path) { return path == "-" ? "<stdin>" : path; }

std::string place_of(const detail::Puzzle& puzzle, const std::string& file, std::uint64_t number) {
  return std::string(puzzle.name) + ": " + file + ": case " + std::to_string(number);
}

InputFile::InputFile(const std::string& path)
    : name_(name_of_file(path)),
      descriptor_(path == "-" ? STDIN_FILENO : open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
  if (descriptor_ < 0)
    throw std::system_error(errno, std::generic_category(), "cannot open " + path);
}

InputFile::~InputFile() {
  if (descriptor_ != STDIN_FILENO) close(descriptor_);
}

bool InputFile::poll_for(int milliseconds) const {
  pollfd readable{descriptor_, POLLIN, 0};
  return poll(&readable, 1, milliseconds) > 0;
}

std::size_t InputFile::read(std::span<char> buffer) {
  while (true) {
    throw_if_cancelled();
    if (!poll_for(50)) continue;  // The signal may have gone to another thread.
    const ssize_t size = ::read(descriptor_, buffer.data(), buffer.size());
    if (size >= 0) return size;
    if (errno != EINTR && errno != EAGAIN) {
      throw std::system_error(errno, std::generic_category(), "cannot read " + name_);
    }
  }
}

std::string InputFile::read_all() {
  std::string text;
  std::array<char, 1 << 16> buffer{};
  while (const std::size_t size = read(buffer)) text.append(buffer.data(), size);
  return text;
}

CaseFile::CaseFile(const std::string& path, const Invocation& invocation, detail::Run& run,
                   std::function<void(bool)> on_wait)
    : file_(path),
      run_(run),
      on_wait_(std::move(on_wait)),
      reader_(
          [this, followers = invocation.followers](std::span<char> buffer) {
            const bool waits = !file_.is_ready();
            if (waits) on_wait_(true);
            const std::size_t size = file_.read(buffer);
            if (waits) on_wait_(false);
            bytes_read_ += size;
            if (followers != nullptr) followers->on_input({buffer.data(), size});
            return size;
          },
          file_.name(), invocation.puzzle().format,
          {.strict = invocation.arguments.has("strict"),
           .on_note = [](const std::string& note) { write_err(note + '\n'); }}) {}

template <class Step>
auto CaseFile::guarded(const Step& step) {
  try {
    return step();
  } catch (const UsageError&) {
    throw;
  } catch (const std::logic_error& error) {  // Such as std::stoi throws.
    reader_.fail("the puzzle's `read` threw an exception: " + std::string(error.what()));
  }
}

bool CaseFile::find() {
  return guarded([&] {
    if (!std::exchange(begun_, true)) run_.begin_file(reader_);
    return run_.next_case(reader_);
  });
}

std::unique_ptr<detail::Case> CaseFile::read() {
  return guarded([&] { return run_.read(reader_); });
}

CaseRange::CaseRange(const Arguments& arguments) {
  const std::optional<std::string> typed = arguments.text(cases_flag.name);
  if (!typed) return;
  const std::size_t dash = typed->find('-', 1);
  first = last = detail::parse_integer("--case", typed->substr(0, dash), 1, unbounded);
  if (dash == std::string::npos) return;
  last = detail::parse_integer("the end of --case A-B", typed->substr(dash + 1),
                               static_cast<std::int64_t>(first), unbounded);
}

void fail_no_case(std::uint64_t wanted, const std::string& file, std::uint64_t found) {
  throw UsageError("there is no case " + std::to_string(wanted) + ": " + file + " has " +
                   std::to_string(found));
}

SelectedCase select_case(const Invocation& invocation, Supervisor& supervisor) {
  const auto wanted =
      static_cast<std::uint64_t>(invocation.arguments.integer(case_flag.name, 1).value_or(1));
  SelectedCase selected{invocation.start(), nullptr, wanted, {}};
  const std::vector<std::string> files = invocation.files();
  if (files.size() > 1) throw UsageError("this command takes one FILE, not also " + files[1]);
  CaseFile file(files.front(), invocation, *selected.run, [&](bool is_waiting) {
    is_waiting ? supervisor.deadline().pause() : supervisor.deadline().resume();
  });
  for (std::uint64_t found = 0; found < wanted; ++found) {
    selected.place = place_of(invocation.puzzle(), file.name(), found + 1);
    selected.value = nullptr;
    supervisor.begin({selected.place, "reading"});
    if (!file.find()) {
      supervisor.begin({});
      fail_no_case(wanted, file.name(), found);
    }
    selected.value = file.read();
  }
  return selected;
}

}  // namespace statewalk::driver
