#include <algorithm>
#include <iterator>
#include <sstream>

#include <boost/locale/utf.hpp>

#include <statewalk/core/detail/text.hpp>

namespace statewalk::detail {

namespace utf = boost::locale::utf;
using Utf8 = utf::utf_traits<char>;

Character first_character(std::string_view text) {
  const char* next = text.data();
  const utf::code_point code = Utf8::decode(next, text.data() + text.size());
  if (code == utf::illegal || code == utf::incomplete) {
    return {static_cast<unsigned char>(text.front()), 1, false};
  }
  return {code, static_cast<std::size_t>(next - text.data()), true};
}

bool continues_character(char byte) { return Utf8::is_trail(byte); }

std::size_t width_of(std::string_view text) {
  std::size_t width = 0;
  for (; !text.empty(); ++width) text.remove_prefix(first_character(text).bytes);
  return width;
}

std::string printable(std::string_view text) {
  constexpr char32_t replacement = 0xFFFD;
  constexpr char32_t control_pictures = 0x2400;
  std::string result;
  result.reserve(text.size());
  while (!text.empty()) {
    if (const char byte = text.front(); byte >= ' ' && byte <= '~') {
      result += byte;
      text.remove_prefix(1);
      continue;
    }
    const auto [code, bytes, is_utf8] = first_character(text);
    const bool valid = is_utf8 && code != 0xFFFE && code != 0xFFFF;
    const bool is_control = code < ' ' && code != '\n' && code != '\t';
    const char32_t shown = !valid ? replacement : is_control ? control_pictures + code : code;
    Utf8::encode(shown, std::back_inserter(result));
    text.remove_prefix(bytes);
  }
  return result;
}

std::vector<std::string> lines_of(std::string_view text) {
  std::vector<std::string> lines;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find('\n'), text.size());
    lines.emplace_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return lines;
}

std::vector<std::string> words_of(const std::string& text) {
  std::istringstream in(text);
  return {std::istream_iterator<std::string>(in), {}};
}

std::string spaced(const std::vector<std::string>& words) {
  std::string text;
  for (const std::string& word : words) text.append(text.empty() ? "" : " ").append(word);
  return text;
}

std::string table(const std::vector<std::vector<std::string>>& rows, std::string_view sides) {
  std::vector<std::size_t> widths(sides.size());
  for (const auto& row : rows) {
    for (std::size_t c = 0; c < row.size(); ++c) widths[c] = std::max(widths[c], width_of(row[c]));
  }
  std::string text;
  for (const auto& row : rows) {
    for (std::size_t c = 0; c < row.size(); ++c) {
      const std::string padding(widths[c] - width_of(row[c]), ' ');
      text += "  " + (sides[c] == 'r' ? padding + row[c] : row[c] + padding);
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return std::to_string(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

}  // namespace statewalk::detail
