#include "compile/compiler.hpp"

#include <sstream>
#include <unistd.h>

#include <statewalk/core/detail/text.hpp>
#include <statewalk/core/usage_error.hpp>

#include "compile/files.hpp"
#include "interrupt.hpp"

namespace statewalk::driver {
namespace {

namespace fs = std::filesystem;

/// The file that `name` would run, past any links; empty if there is none.
fs::path find_program(const std::string& name) {
  std::istringstream folders(name.find('/') == std::string::npos ? variable("PATH") : ".");
  for (std::string folder; std::getline(folders, folder, ':');) {
    const fs::path file = fs::path(folder) / name;
    std::error_code error;
    if (fs::is_regular_file(file, error) && access(file.c_str(), X_OK) == 0)
      return fs::canonical(file);
  }
  return {};
}

}  // namespace

Compiler::Compiler() : command_(detail::words_of(variable("CXX"))) {
  // It may be several words, as "ccache g++" is, or one path with a blank in it.
  if (!find_program(variable("CXX")).empty()) command_ = {variable("CXX")};
  if (command_.empty()) command_ = {"c++"};
  if (find_program(command_.front()).empty()) {
    throw UsageError("a source file needs a C++20 compiler, and there is no '" + command_.front() +
                     "'; install g++, or name another in CXX");
  }
  for (const std::string& word : command_) {
    const fs::path program = find_program(word);
    identity_ += word + ' ' + program.string() + ' ' + stamp_of(program) + '\n';
  }
  for (const char* const name : {"CPATH", "CPLUS_INCLUDE_PATH"}) identity_ += variable(name) + '\n';
}

ProcessResult Compiler::run(const std::vector<std::string>& arguments) const {
  std::vector<std::string> command = command_;
  command.insert(command.end(), arguments.begin(), arguments.end());
  ProcessResult result = run_process(command, "", {.cancel = &cancel_flag()});
  throw_if_cancelled();
  return result;
}

bool Compiler::is_clang() const {
  return run({"--version"}).out.find("clang") != std::string::npos;
}

fs::path Compiler::library(const std::string& name) const {
  // For one that it lacks, it prints the name again.
  const std::string out = run({"-print-file-name=" + name}).out;
  const fs::path file = out.substr(0, out.find('\n'));
  return file.is_absolute() && fs::exists(file) ? file : fs::path();
}

std::vector<std::string> prerequisites_in(const std::string& rule) {
  std::vector<std::string> files;
  std::string name;
  const auto end_name = [&] {
    if (!name.empty()) files.push_back(fs::absolute(name));
    name.clear();
  };
  for (std::size_t at = rule.find(':') + 1; at < rule.size(); ++at) {
    const std::string_view pair = std::string_view(rule).substr(at, 2);
    if (pair == "\\ " || pair == "\\#" || pair == "$$") {
      name += rule[++at];
    } else if (pair == "\\\n" || rule[at] == ' ' || rule[at] == '\n') {
      end_name();
    } else {
      name += rule[at];
    }
  }
  end_name();
  return files;
}

}  // namespace statewalk::driver
