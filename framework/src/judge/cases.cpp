#include "judge/cases.hpp"

#include <algorithm>

#include "judge/blocks.hpp"
#include "judge/quote.hpp"
#include "judge/values.hpp"

namespace statewalk::judge {
namespace {

/// Skips a terminator of up to `zeros` zeros on one line, and returns their number. Fewer zeros
/// followed by another number are a header, such as "0 5 5": then it skips nothing and returns 0.
int pass_zeros(Scanner& in, int zeros) {
  std::size_t ahead = 0;
  int found = 0;
  for (; found < zeros && in.peek(ahead) == '0'; ++found) {
    while (in.peek(ahead) == '0') ++ahead;
    if (in.starts_number(ahead)) return 0;
    ahead = in.past_blanks(ahead);
  }
  if (found < zeros && in.starts_number(ahead)) return 0;
  in.advance(ahead);
  return found;
}

/// Notes any text after the last case. The cases are complete, so it looks only at input that has
/// already arrived, and never blocks for more.
void note_leftovers(Scanner& in, int zeros_due, std::string_view after) {
  in.stop_waiting();
  while (in.skip_space() == '0' && zeros_due > 0) {
    const int found = pass_zeros(in, zeros_due);
    zeros_due = found == 0 ? 0 : zeros_due - found;
  }
  if (in.peek() != Window::end)
    in.note(in.position(), "skipped the text after " + std::string(after));
}

/// `found`, unless the file has ended without a case.
bool require_first(Scanner& in, bool found, std::string_view expected = "a case") {
  if (!found && in.case_number() == 0) {
    in.set_case_number(1);
    in.fail_cut_short(in.position(), expected);
  }
  return found;
}

bool find_before_terminator(Scanner& in, int zeros) {
  const int next = in.seek_number();
  if (next != '0') return require_first(in, next != Window::end);
  const int found = pass_zeros(in, zeros);
  if (found != 0) note_leftovers(in, zeros - found, "the terminator");
  return found == 0;
}

/// Whether a number follows on this line, and the next line begins with one too. After the number
/// of cases, that suggests that the count is missing and a header was read in its place. Input
/// pasted without its line breaks has no next line, and so is still accepted.
bool shares_line_and_goes_on(Scanner& in) {
  constexpr std::size_t most_ahead = 200;
  if (in.at_line_end() || !in.starts_number()) return false;
  std::size_t ahead = in.look_at_line(most_ahead).size();
  while (ahead < most_ahead && (is_line_break(in.peek(ahead)) || in.blank_length(ahead) != 0)) {
    ahead += std::max<std::size_t>(in.blank_length(ahead), 1);
  }
  return ahead < most_ahead && in.starts_number(ahead);
}

}  // namespace

bool Cases::next(Scanner& in) {
  in.open();
  ended_ = ended_ || !find(in);
  return begin(in);
}

bool Cases::next(Scanner& in, const std::function<NextCase()>& own_find) {
  in.open();
  if (ended_) return false;
  // An error on the way belongs to the case that is sought.
  const std::uint64_t last = in.case_number();
  in.set_case_number(last + 1);
  const bool found = own_find() == NextCase::found;
  in.set_case_number(last);
  ended_ = !require_first(in, found);
  return begin(in);
}

bool Cases::begin(Scanner& in) const {
  if (ended_) return false;
  in.set_case_number(in.case_number() + 1);
  in.begin_case();
  in.set_value(in.position());
  return true;
}

bool Cases::find(Scanner& in) {
  const Framing& framing = in.format().framing;
  switch (framing.kind) {
    case Framing::Kind::terminator:
      return find_before_terminator(in, framing.zeros);
    case Framing::Kind::leading_count:
      return find_counted(in);
    case Framing::Kind::blocks:
      block_cells_.assign(framing.cells, {}, in.format());
      if (seek_block(in, block_cells_)) return true;
      return require_first(in, false,
                           "a level, whose rows have the wall " + quote({&framing.wall, 1}) +
                               " and in each cell " + block_cells_.describe());
    case Framing::Kind::end_of_file:
      break;
  }
  return require_first(in, in.skip_space() != Window::end);
}

bool Cases::find_counted(Scanner& in) {
  if (in.case_number() == 0) {
    promised_ = scan_integer(in, "the number of cases", {.least = 0});
    count_line_ = in.value().line;
    if (promised_ != 0 && shares_line_and_goes_on(in)) {
      in.fail(in.value(), "expected the number of cases alone on its line; is it missing?");
    }
  }
  const auto promise = [&] {
    return "the " + detail::counted(promised_, "case") + " that line " +
           std::to_string(count_line_) + " announces";
  };
  if (in.case_number() == promised_) {
    note_leftovers(in, 0, promise());
    return false;
  }
  if (const Position before = in.position(); in.skip_space() == Window::end) {
    in.set_case_number(in.case_number() + 1);
    in.fail_cut_short(before, promise());
  }
  return true;
}

}  // namespace statewalk::judge
