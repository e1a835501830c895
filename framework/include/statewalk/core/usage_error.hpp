#pragma once

#include <stdexcept>

namespace statewalk {

/// A request that cannot be met as worded: an unknown or unsound pruner, an engine that does not
/// answer the question, a bad setting. The message says what would work.
class __attribute__((visibility("default"))) UsageError : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

}  // namespace statewalk
