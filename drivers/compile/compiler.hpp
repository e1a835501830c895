#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "process.hpp"

namespace statewalk::driver {

/// The user's C++ compiler: $CXX, or else c++.
class Compiler {
 public:
  /// Throws UsageError if there is no such program.
  Compiler();

  /// Changes when the compiler does, or the environment that steers it.
  [[nodiscard]] const std::string& identity() const { return identity_; }

  /// Runs it with `arguments`, and no shell. Throws Interrupted after Ctrl-C.
  [[nodiscard]] ProcessResult run(const std::vector<std::string>& arguments) const;

  [[nodiscard]] bool is_clang() const;
  /// Where it keeps the library `name`; empty if it has none.
  [[nodiscard]] std::filesystem::path library(const std::string& name) const;

 private:
  std::vector<std::string> command_;
  std::string identity_;
};

/// The files that a rule written by -MD names after its colon, as absolute paths.
std::vector<std::string> prerequisites_in(const std::string& rule);

}  // namespace statewalk::driver
