#include <algorithm>
#include <array>
#include <cerrno>
#include <filesystem>
#include <fstream>

#include <boost/algorithm/string/replace.hpp>

#include <statewalk/core/detail/system.hpp>

#include "command.hpp"
#include "output.hpp"
#include "shell_word.hpp"

namespace statewalk::driver {
namespace {

namespace fs = std::filesystem;

struct TemplateFile {
  std::string_view name;
  std::string_view text;
};

/// The files of drivers/template, where `placeholder` stands for the puzzle's name.
constexpr auto template_files = std::to_array<TemplateFile>({
#include "template_files.inc"
});
constexpr std::string_view placeholder = "my-puzzle";

/// The name is also a CMake target's, and CMake keeps these for itself.
constexpr auto cmake_targets = std::to_array<std::string_view>(
    {"all", "clean", "depend", "edit_cache", "help", "install", "package", "package_source",
     "preinstall", "rebuild_cache", "test", "ALL_BUILD", "INSTALL", "RUN_TESTS", "ZERO_CHECK"});

bool is_letter_or_digit(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
}

void validate(const std::string& name, const detail::Registry& registry) {
  const auto fits = [](char c) { return is_letter_or_digit(c) || c == '-' || c == '_'; };
  if (name.empty() || !is_letter_or_digit(name.front()) || !std::ranges::all_of(name, fits)) {
    throw UsageError("'" + name +
                     "' cannot be a puzzle's name: use letters and digits, with - or _ between "
                     "them, as in ice-maze. The folder is written in the current one");
  }
  if (std::ranges::find(cmake_targets, name) != cmake_targets.end()) {
    throw UsageError("CMake keeps the name '" + name + "' for itself; try " + name + "-puzzle");
  }
  for (const detail::Registry::Entry& entry : registry.entries()) {
    if (entry.puzzle->name == name) {
      throw UsageError("there is a problem called '" + name + "' already; try my-" + name);
    }
  }
}

/// Writes all of the folder or none of it.
void write_folder(const std::string& name) {
  if (fs::exists(fs::symlink_status(name))) {
    throw UsageError("./" + name + " exists already, and is left as it is");
  }
  if (std::error_code error; !fs::create_directory(name, error)) {
    throw std::system_error(error, "cannot create ./" + name);
  }
  const auto named = [&](std::string_view text) {
    return boost::replace_all_copy(std::string(text), placeholder, name);
  };
  for (const TemplateFile& file : template_files) {
    const fs::path path = fs::path(name) / named(file.name);
    std::ofstream out(path);
    if (out << named(file.text) << std::flush) continue;
    const int error = errno;
    fs::remove_all(name);
    throw std::system_error(error, std::generic_category(), "cannot write " + path.string());
  }
}

std::string next_steps(const std::string& name) {
  // An installed tree and a build tree both have the CMake package beside bin/.
  const fs::path prefix = fs::path(detail::path_of_executable()).parent_path().parent_path();
  const std::string source = name + '/' + name + ".cpp";
  const std::string build = name + "/build";
  std::string text = "Wrote " + source + ", with a sample and a CMakeLists.txt. To run it:\n\n";
  text += "  " + shell_word(detail::name_of_executable()) + " solve " + source + ' ' + name +
          "/sample.in --show\n";
  text += "\nFor a lasting project, build it as a plugin and test it:\n\n";
  text += "  cmake -S " + name + " -B " + build +
          " -DCMAKE_PREFIX_PATH=" + shell_word(prefix.native()) + '\n';
  text += "  cmake --build " + build + '\n';
  return text + "  ctest --test-dir " + build + " --output-on-failure\n";
}

Exit run_new(const Invocation& invocation) {
  const std::vector<std::string>& operands = invocation.arguments.operands();
  if (operands.size() != 1) throw UsageError("new takes one NAME, as in: statewalk new ice-maze");
  const std::string& name = operands.front();
  validate(name, invocation.registry);
  write_folder(name);
  write_out(next_steps(name));
  return Exit::ok;
}

}  // namespace

Command new_command() {
  return {"new",  "NAME", "Write the folder ./NAME, with a small working puzzle to make your own",
          {},     false,  "  statewalk new ice-maze\n",
          run_new};
}

}  // namespace statewalk::driver
