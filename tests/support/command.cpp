#include "support/command.hpp"

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <sys/wait.h>

namespace statewalk::test {
namespace {

std::string slurp(const std::filesystem::path& file) {
  std::ostringstream text;
  text << std::ifstream(file, std::ios::binary).rdbuf();
  return text.str();
}

}  // namespace

Ran shell(const std::string& command, std::string_view input) {
  std::string name = std::filesystem::temp_directory_path() / "statewalk-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot create " + name);
  const std::filesystem::path folder = name;
  std::filesystem::create_directory(folder / "work");
  std::ofstream(folder / "in", std::ios::binary) << input;
  std::ofstream(folder / "script")
      << "export SOURCE='" STATEWALK_SOURCE_DIR "' BUILD='" STATEWALK_BINARY_DIR
         "'\nPATH=\"$BUILD/bin:$PATH\"\ncd work\n"
      << command << '\n';
  const int status = std::system(("cd '" + name + "' && bash script <in >out 2>err").c_str());
  Ran ran{WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), slurp(folder / "out"),
          slurp(folder / "err")};
  std::filesystem::remove_all(folder);
  return ran;
}

}  // namespace statewalk::test
