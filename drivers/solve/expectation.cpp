#include "solve/expectation.hpp"

#include <utility>

#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/replace.hpp>

#include <statewalk/core/detail/text.hpp>

#include "input.hpp"
#include "output.hpp"

namespace statewalk::driver {

std::vector<Expectation::Line> Expectation::lines_of(std::string_view text) {
  std::string plain(text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text);
  boost::replace_all(plain, "\r\n", "\n");
  boost::replace_all(plain, "\r", "\n");
  boost::replace_all(plain, "\xC2\xA0", " ");
  std::vector<Line> lines;
  std::size_t number = 0;
  for (const std::string& line : detail::lines_of(plain)) {
    ++number;
    const std::string words = detail::spaced(detail::words_of(line));
    if (!words.empty()) lines.push_back({words, number});
  }
  return lines;
}

Expectation::Expectation(const std::string& path) {
  InputFile file(path);
  name_ = file.name();
  expected_ = lines_of(file.read_all());
}

void Expectation::compare(const std::string& case_name, const std::string& answer) {
  const std::vector<Line> lines = lines_of(answer);
  lines_a_case_ = lines.size();
  ++compared_;
  next_ += std::exchange(skipped_, 0) * lines_a_case_;
  const std::size_t first = std::exchange(next_, next_ + lines.size());
  for (std::size_t i = 0; i < lines.size(); ++i) {
    std::string fault;
    if (first + i >= expected_.size()) {
      fault = ": " + case_name + ": the file has no more answers";
    } else if (const Line& line = expected_[first + i];
               line.text != "?" && !boost::iequals(line.text, lines[i].text)) {
      fault =
          ':' + std::to_string(line.number) + ": " + case_name + ": expected '" + line.text + "'";
    } else {
      continue;
    }
    write_err(name_ + fault + ", but the answer is '" + lines[i].text + "'\n");
    ++wrong_;
    return;
  }
}

bool Expectation::finish() const {
  const std::size_t next = next_ + skipped_ * lines_a_case_;
  const bool left_over = next < expected_.size() && (compared_ != 0 || skipped_ == 0);
  if (left_over) {
    write_err(name_ + ':' + std::to_string(expected_[next].number) + ": expected '" +
              expected_[next].text + "', but the input has no more cases\n");
  }
  write_err(std::to_string(compared_ - wrong_) + " of " + std::to_string(compared_) +
            " answers are as expected" +
            (unknown_ == 0 ? "" : "; " + std::to_string(unknown_) + " UNKNOWN not compared") +
            '\n');
  return wrong_ == 0 && !left_over;
}

}  // namespace statewalk::driver
