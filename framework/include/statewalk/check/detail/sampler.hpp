#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <random>
#include <span>
#include <string>

#include <statewalk/check/detail/sample.hpp>
#include <statewalk/space/detail/puzzle.hpp>

namespace statewalk {
class Draft;
}

namespace statewalk::detail {

/// Runs a generator. The settings must outlive it.
class Sampler {
 public:
  Sampler(void (*write)(Draft&), const Settings& settings, std::uint64_t seed,
          std::optional<int> size)
      : write_(write), settings_(settings), size_(size), random_(seed) {}

  /// A fresh case whose extents use `scale` percent of their range. If `sibling` is given, the new
  /// case has its opening, and so can stand in the same file.
  Sample next(int scale = 100, const Sample* sibling = nullptr);

  /// The case that `picks` make. Those out of range are lowered, and missing ones are 0.
  [[nodiscard]] Sample replay(const Picks& picks) const;

  /// Whether the cases are meant to keep within the judge's limits.
  [[nodiscard]] bool strict() const { return !size_; }

 private:
  void (*write_)(Draft&);
  const Settings& settings_;
  std::optional<int> size_;
  std::mt19937_64 random_;
};

/// The scale for the `done`-th of `total` cases: it rises over the first half, so that the first
/// case to show a fault is a small one.
int ramp(std::uint64_t done, std::uint64_t total);

/// What a file of `count` cases holds before `sample`, which is its `place`-th, counted from 0.
std::string text_before(const judge::Format& format, const Sample& sample, std::uint64_t place,
                        std::uint64_t count);
std::string text_after_cases(const judge::Format& format);

/// A whole judge file. The samples must share their opening.
std::string frame(const judge::Format& format, std::span<const Sample> samples);

/// Reads `sample` as a file of its own. Throws InputError if that is bad, or is not one case.
std::unique_ptr<Case> read_case(const Puzzle& puzzle, Run& run, const Sample& sample, bool strict);

}  // namespace statewalk::detail
