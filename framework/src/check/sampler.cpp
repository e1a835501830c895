#include <algorithm>
#include <utility>

#include <statewalk/check/detail/sampler.hpp>
#include <statewalk/judge/reader.hpp>

namespace statewalk::detail {

int ramp(std::uint64_t done, std::uint64_t total) {
  return static_cast<int>(std::min<std::uint64_t>(200 * (done + 1) / total, 100));
}

std::string text_before(const judge::Format& format, const Sample& sample, std::uint64_t place,
                        std::uint64_t count) {
  if (place > 0)
    return sample.bare || format.framing.kind == judge::Framing::Kind::blocks ? "\n" : "";
  if (format.framing.kind == judge::Framing::Kind::leading_count) {
    return sample.opening + std::to_string(count) + '\n';
  }
  return sample.opening;
}

std::string text_after_cases(const judge::Format& format) {
  std::string line;
  if (format.framing.kind != judge::Framing::Kind::terminator) return line;
  for (int zero = 1; zero < format.framing.zeros; ++zero) line += "0 ";
  return line + "0\n";
}

std::string frame(const judge::Format& format, std::span<const Sample> samples) {
  std::string file;
  for (std::size_t place = 0; place < samples.size(); ++place) {
    file += text_before(format, samples[place], place, samples.size()) + samples[place].text;
  }
  return file + text_after_cases(format);
}

std::unique_ptr<Case> read_case(const Puzzle& puzzle, Run& run, const Sample& sample, bool strict) {
  judge::Reader in(frame(puzzle.format, {&sample, 1}), puzzle.format, {.strict = strict});
  run.begin_file(in);
  std::vector<std::unique_ptr<Case>> cases;
  while (run.next_case(in)) cases.push_back(run.read(in));
  if (cases.size() == 1) return std::move(cases.front());
  throw judge::InputError("the text reads as " + std::to_string(cases.size()) + " cases, not 1");
}

}  // namespace statewalk::detail
