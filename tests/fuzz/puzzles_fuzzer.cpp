// Every bundled puzzle reads the input and searches a few nodes of each case. Input that a puzzle
// accepts must never crash it later, and input that it refuses must be an InputError.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <tuple>

#include <statewalk/judge/reader.hpp>
#include <statewalk/plugin/detail/registration.hpp>
#include <statewalk/space/detail/puzzle.hpp>

namespace {
using namespace statewalk;

constexpr std::uint64_t most_cases = 3;

void answer(const detail::Case& value) {
  const Options options{.limits = {.nodes = 100}, .record_path = true};
  detail::Budget budget(options.limits);
  detail::Workspace workspace;
  detail::Job job{options, budget, workspace};
  const detail::Answer found = value.solve({}, job);
  if (found.route) std::ignore = value.moves(*found.route);
}

void run(const detail::Puzzle& puzzle, std::string_view text) {
  const std::unique_ptr<detail::Run> cases = puzzle.start(Settings(puzzle.settings, {}));
  judge::Reader in(text, puzzle.format);
  try {
    cases->begin_file(in);
    while (in.case_number() < most_cases && cases->next_case(in)) answer(*cases->read(in));
  } catch (const judge::InputError&) {
    return;  // A refusal is a right result.
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  for (const auto* entry = statewalk_registrations(); entry != nullptr; entry = entry->next) {
    if (entry->puzzle) run(entry->puzzle(), {reinterpret_cast<const char*>(data), size});
  }
  return 0;
}
