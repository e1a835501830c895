#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <iomanip>
#include <sstream>
#include <system_error>

#include <statewalk/core/detail/text.hpp>

#include "stress/failure.hpp"

namespace statewalk::driver {
namespace {

using End = ProcessResult::End;

std::string headline(const Failure& failure) {
  const ProcessResult& ran = failure.ran;
  std::ostringstream text;
  if (ran.end == End::timed_out) {
    text << "HANG: the program did not finish within " << failure.trial.timeout.count()
         << " s (--timeout). It had " << std::fixed << std::setprecision(2)
         << ran.processor_time.count() << " s of CPU time"
         << (ran.processor_time < failure.trial.timeout / 2
                 ? ", so it was waiting, or the machine is busy."
                 : ", so it is slow or loops for ever.");
  } else if (ran.end == End::flooded) {
    text << "HANG: the program wrote output without end.";
  } else if (ran.end == End::signalled) {
    text << "CRASH: the program was ended by signal " << ran.code << " (" << strsignal(ran.code)
         << ").";
  } else if (ran.code != 0) {
    text << "CRASH: the program exited with code " << ran.code << '.';
  } else {
    text << "WRONG ANSWER";
  }
  return text.str() + '\n';
}

std::string circumstances(const Failure& failure) {
  const Trial& trial = failure.trial;
  std::string text;
  if (const auto [blank, crlf] = trial.line_ends; blank || crlf) {
    text += std::string("Second pass: this shows only when lines end in ") +
            (blank ? "a trailing blank" : "") + (blank && crlf ? " and " : "") +
            (crlf ? "CRLF" : "") +
            ", as in some judges' files. Below, · is such a blank and ␍ a CR. "
            "If your judge's files are clean, --one-pass skips this pass.\n";
  }
  if (failure.difference == Difference::empty_lines) {
    text += "Only empty lines differ: compare where the two outputs have them.\n";
  } else if (failure.difference == Difference::letter_case) {
    text += "Only the letter case differs: print the answer exactly as it is expected.\n";
  } else if (trial.cases.size() > 1) {
    text +=
        "This takes several cases in one file. Is everything reset between cases? If the program "
        "reads only one, use --per-file 1.\n";
  }
  return text;
}

/// The beginning of a program's output, with control characters replaced so that it is safe to
/// print on a terminal.
std::string excerpt(const std::string& output) {
  constexpr int most_lines = 20;
  constexpr std::size_t most_columns = 200;
  std::istringstream in(output);
  std::string text;
  int count = 0;
  for (std::string line; std::getline(in, line); ++count) {
    if (count == most_lines) return text + "[more]\n";
    if (line.ends_with('\r')) line.pop_back();
    if (line.size() > most_columns) line = line.substr(0, most_columns) + "[more]";
    const auto is_control = [](unsigned char letter) { return letter < ' ' && letter != '\t'; };
    std::ranges::replace_if(line, is_control, '?');
    text += line + '\n';
  }
  return text.empty() ? "[nothing]\n" : text;
}

}  // namespace

std::string describe(const Failure& failure, const std::string& picture) {
  std::string input;
  const LineEnds ends = failure.trial.line_ends;
  for (const std::string& line : detail::lines_of(failure.input)) {
    input.append(line, 0, line.size() - (ends.blank ? 1 : 0) - (ends.crlf ? 1 : 0));
    input.append(ends.blank ? "·" : "").append(ends.crlf ? "␍" : "") += '\n';
  }
  std::string text = headline(failure) + circumstances(failure) + "\nInput:\n" + input +
                     "\nExpected:\n" + failure.expected + "\nThe program's output:\n" +
                     excerpt(failure.ran.out);
  if (!failure.ran.err.empty()) text += "\nIts standard error:\n" + excerpt(failure.ran.err);
  if (picture.empty()) return text;
  const bool several = failure.trial.cases.size() > 1;
  return text + "\nThe right answer" +
         (several ? " to case " + std::to_string(failure.first_wrong + 1) : "") + ", drawn:\n" +
         picture;
}

std::string save_input(const Failure& failure, std::string_view puzzle) {
  for (int number = 1;; ++number) {
    std::string name = "stress-" + std::string(puzzle) + '-' + std::to_string(number) + ".in";
    std::ranges::replace(name, '/', '-');
    std::FILE* file = std::fopen(name.c_str(), "wbx");
    if (file == nullptr && errno == EEXIST) continue;
    if (file != nullptr) {
      const bool written = std::fwrite(failure.input.data(), failure.input.size(), 1, file) == 1;
      if (std::fclose(file) == 0 && written) return name;
    }
    throw std::system_error(errno, std::generic_category(), "cannot save the input as " + name);
  }
}

}  // namespace statewalk::driver
