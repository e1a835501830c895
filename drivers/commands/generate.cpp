#include <string>
#include <tuple>
#include <utility>

#include <statewalk/check/detail/sampler.hpp>

#include "generator_flags.hpp"
#include "interrupt.hpp"
#include "output.hpp"
#include "watch/supervisor.hpp"

namespace statewalk::driver {
namespace {

Exit run(const Invocation& invocation) {
  const judge::Format& format = invocation.puzzle().format;
  if (const auto& operands = invocation.arguments.operands(); operands.size() > 1) {
    throw UsageError("generate writes to standard output, and takes no '" + operands[1] + "'");
  }
  const auto [seed, cases, size] = generation(invocation.arguments, 10);
  const Settings settings = invocation.settings();
  std::ignore = invocation.start();  // It turns down bad settings.
  detail::Sampler sampler(generator_of(invocation).write, settings, seed, size);

  Supervisor supervisor({});
  supervisor.begin({std::string(invocation.puzzle().name), "generating cases", false});

  constexpr std::size_t chunk = std::size_t{64} << 10U;
  std::string text;
  detail::Sample sample;
  for (std::uint64_t place = 0; place < cases; ++place) {
    throw_if_cancelled();
    sample = sampler.next(100, &sample);
    text += detail::text_before(format, sample, place, cases) + sample.text;
    if (text.size() >= chunk) write_out(std::exchange(text, {}));
  }
  write_out(text + detail::text_after_cases(format));
  return Exit::ok;
}

}  // namespace

Command generate_command() {
  return {"generate",
          "PROBLEM",
          "Write seeded random cases in the judge's format",
          generator_flags("how many (default 10)"),
          false,
          "  statewalk generate tempter --cases 100 --seed 7 > mazes.txt\n"
          "  statewalk generate tempter --size 12 | statewalk solve tempter\n",
          run};
}

}  // namespace statewalk::driver
