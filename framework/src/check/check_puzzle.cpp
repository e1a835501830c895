#include <algorithm>
#include <exception>
#include <memory>
#include <utility>

#include <statewalk/check/detail/check_puzzle.hpp>
#include <statewalk/check/detail/shrink.hpp>
#include <statewalk/core/usage_error.hpp>
#include <statewalk/judge/reader.hpp>

#include "check/checks.hpp"

namespace statewalk::detail {
namespace {

constexpr Seconds shrinking_time{15};

bool cancelled(const CheckOptions& options) {
  return options.limits.cancel != nullptr && options.limits.cancel->load();
}

/// What precedes a file's first case, less the number of cases.
std::string without_count(std::string head, const judge::Format& format) {
  if (format.framing.kind != judge::Framing::Kind::leading_count) return head;
  constexpr std::string_view digits = "0123456789";
  head.erase(head.find_last_not_of(digits, head.find_last_of(digits)) + 1);
  return head;
}

/// Checks cases that come as text, and holds on to the latest fault while that text is shrunk.
class TextChecker {
 public:
  TextChecker(const Puzzle& puzzle, const CheckOptions& options, bool strict, const OnCase& on_case)
      : puzzle_(puzzle),
        options_(options),
        settings_(puzzle.settings, options.settings),
        run_(puzzle.start(settings_)),
        strict_(strict),
        on_case_(on_case),
        shrinking_{.time = std::min(shrinking_time, options.limits.time.value_or(shrinking_time)),
                   .cancel = options.limits.cancel} {}

  CheckReport generated(void (*write)(Draft&)) {
    Sampler sampler(write, settings_, options_.seed, options_.size);
    for (std::uint64_t done = 0; done < options_.cases && !cancelled(options_); ++done) {
      begin_generated(done);
      Sample sample = sampler.next(ramp(done, options_.cases));
      announce(file_of(sample));
      fault_ = inspect(sample, coverage_);
      if (!fault_) continue;
      seek_wrong_answer(sampler, sample, done);
      begin_generated(done);
      begin_shrinking(sample);
      Budget budget(shrinking_);
      const auto fails = [&](const Sample& smaller) { return has_the_fault(smaller); };
      return report(shrink_sample(sampler, std::move(sample), fails, budget));
    }
    return report_coverage(coverage_, "generated case", describe_members(puzzle_));
  }

  CheckReport given(std::span<const JudgeFile> files) {
    for (const JudgeFile& file : files) {
      std::optional<Sample> sample = first_faulty_case(file);
      if (!sample) continue;
      begin_shrinking(*sample);
      Budget budget(shrinking_);
      const auto fails = [&](const std::string& text) {
        return has_the_fault({.opening = sample->opening, .text = text});
      };
      sample->text = shrink_text(sample->text, fails, budget);
      const auto fails_after = [&](const std::string& opening) {
        return has_the_fault({.opening = opening, .text = sample->text});
      };
      sample->opening = shrink_text(sample->opening, fails_after, budget);
      return report(*sample);
    }
    return report_coverage(coverage_, "case", describe_members(puzzle_));
  }

 private:
  void begin(std::uint64_t number, std::string origin) {
    number_ = number;
    origin_ = std::move(origin);
    is_shrinking_ = false;
    announce({});
  }

  void begin_generated(std::uint64_t done) {
    begin(done + 1, "generated case " + std::to_string(done + 1) + " of seed " +
                        std::to_string(options_.seed));
  }

  void begin_shrinking(const Sample& sample) {
    remember_fault(sample);
    is_shrinking_ = true;
  }

  /// It runs none of the puzzle's code, so it has no picture.
  void remember_fault(const Sample& sample) {
    if (on_case_)
      found_ = report_fault(*fault_, nullptr, "The case, from " + origin_, file_of(sample)).text;
  }

  void announce(std::string input) const {
    if (!on_case_) return;
    on_case_({number_, (is_shrinking_ ? "a shrunken form of " : "") + origin_, std::move(input),
              found_});
  }

  [[nodiscard]] std::string file_of(const Sample& sample) const {
    return frame(puzzle_.format, {&sample, 1});
  }

  std::optional<Fault> inspect(const Sample& sample, Coverage& coverage) const {
    std::unique_ptr<Case> subject;
    try {
      subject = read_case(puzzle_, *run_, sample, strict_);
    } catch (const judge::InputError& error) {
      return Fault{"the generator",
                   "writes a case that `read` turns down:\n" + std::string(error.what())};
    } catch (const std::exception& error) {
      return Fault{"`read`", "throws: " + std::string(error.what())};
    }
    return check_case(*subject, options_, coverage);
  }

  /// A case whose own answer is wrong makes a clearer report than a latent fault does. So if the
  /// fault is latent, this looks for such a case among those not yet generated. If it finds one,
  /// that becomes `sample`, and `done` its index.
  void seek_wrong_answer(Sampler& sampler, Sample& sample, std::uint64_t& done) {
    remember_fault(sample);
    Budget budget(shrinking_);
    for (std::uint64_t next = done + 1; fault_->latent && next < options_.cases && budget.alive();
         ++next) {
      begin_generated(next);
      Sample other = sampler.next(ramp(next, options_.cases));
      const Fault first = *fault_;
      if (has_the_fault(other) && !fault_->latent) {
        sample = std::move(other);
        done = next;
      } else {
        fault_ = first;
      }
    }
  }

  bool has_the_fault(const Sample& sample) {
    Coverage uncounted;
    std::optional<Fault> fault;
    announce(file_of(sample));
    try {
      fault = inspect(sample, uncounted);
    } catch (const UsageError&) {
      return false;  // It has shrunk to something that the toolkit does not take.
    }
    if (!fault || fault->culprit != fault_->culprit) return false;
    if (fault->latent && !fault_->latent) return false;
    fault_ = std::move(fault);
    remember_fault(sample);
    return true;
  }

  [[nodiscard]] CheckReport report(const Sample& sample) const {
    announce(file_of(sample));
    const std::unique_ptr<Case> subject =
        fault_->route ? read_case(puzzle_, *run_, sample, strict_) : nullptr;
    CheckReport result =
        report_fault(*fault_, subject.get(), "The case, shrunk from " + origin_, file_of(sample));
    for (const std::string& note : notes_on(puzzle_.members, true))
      result.text += "note: " + note + '\n';
    return result;
  }

  /// Checks the file's cases in turn, and cuts the first with a fault out of it.
  std::optional<Sample> first_faulty_case(const JudgeFile& file) {
    std::string_view rest = file.text;
    const auto source = [&rest](std::span<char> buffer) {
      const std::size_t count = rest.copy(buffer.data(), buffer.size());
      rest.remove_prefix(count);
      return count;
    };
    judge::Reader in(source, file.name, puzzle_.format, {.strict = strict_});
    const auto begin_case = [&](std::uint64_t number) {
      begin(number, "case " + std::to_string(number) + " of " + file.name);
    };
    begin_case(1);
    run_->begin_file(in);
    // A puzzle that finds its own cases may read a line of one to find it.
    const bool finds_cases = run_->finds_cases();
    std::size_t from = 0;
    std::string opening;
    for (bool more = run_->next_case(in); more && !cancelled(options_);) {
      begin_case(in.case_number());
      if (!finds_cases) from = in.position().offset;
      if (number_ == 1) opening = without_count(file.text.substr(0, from), puzzle_.format);
      const std::unique_ptr<Case> subject = run_->read(in);
      // The next case's start is this one's end. An error there comes after this case's faults.
      std::exception_ptr error;
      try {
        more = run_->next_case(in);
      } catch (const judge::InputError&) {
        error = std::current_exception();
      }
      // For the last case this includes the rest of the file, which shrinking then removes.
      const std::size_t end = !more || error ? file.text.size()
                              : finds_cases  ? in.position().line_offset
                                             : in.position().offset;
      Sample sample{opening, file.text.substr(from, end - from)};
      if (!sample.text.ends_with('\n')) sample.text += '\n';
      from = end;
      announce(file_of(sample));
      fault_ = check_case(*subject, options_, coverage_);
      if (fault_) return sample;
      if (error) std::rethrow_exception(error);
    }
    return std::nullopt;
  }

  const Puzzle& puzzle_;
  const CheckOptions& options_;
  Settings settings_;
  std::unique_ptr<Run> run_;
  bool strict_;
  const OnCase& on_case_;
  Limits shrinking_;
  Coverage coverage_;
  std::optional<Fault> fault_;
  std::uint64_t number_ = 0;
  std::string origin_;
  std::string found_;
  bool is_shrinking_ = false;
};

}  // namespace

CheckReport check_files(const Puzzle& puzzle, std::span<const JudgeFile> files,
                        const CheckOptions& options, const OnCase& on_case) {
  return TextChecker(puzzle, options, options.strict, on_case).given(files);
}

CheckReport check_generated(const Puzzle& puzzle, void (*write)(Draft&),
                            const CheckOptions& options, const OnCase& on_case) {
  return TextChecker(puzzle, options, !options.size, on_case).generated(write);
}

CheckReport check_value(const Case& subject, const CheckOptions& options) {
  Coverage coverage;
  const std::optional<Fault> fault = check_case(subject, options, coverage);
  return fault ? report_fault(*fault, &subject, {}, {}) : report_coverage(coverage, "case", {});
}

}  // namespace statewalk::detail
