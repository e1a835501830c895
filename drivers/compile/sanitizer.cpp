#include "compile/sanitizer.hpp"

#include <cerrno>
#include <cstdlib>
#include <dlfcn.h>
#include <string>
#include <sys/utsname.h>
#include <system_error>
#include <unistd.h>

#include <statewalk/core/detail/system.hpp>
#include <statewalk/core/usage_error.hpp>

#include "compile/compiler.hpp"

namespace statewalk::driver {
namespace {

/// Set for the second start. It holds what LD_PRELOAD was, which other programs must get back.
constexpr const char* earlier_preload = "STATEWALK_EARLIER_PRELOAD";

std::string runtime_of(const Compiler& compiler) {
  utsname system{};
  uname(&system);
  // g++'s name without a number is a script for the linker on some systems.
  const std::vector<std::string> names =
      compiler.is_clang()
          ? std::vector<std::string>{"libclang_rt.asan.so",
                                     "libclang_rt.asan-" + std::string(system.machine) + ".so"}
          : std::vector<std::string>{"libasan.so.8", "libasan.so"};
  for (const std::string& name : names) {
    if (const std::filesystem::path file = compiler.library(name); !file.empty()) return file;
  }
  throw UsageError(
      "--debug needs the compiler's " + names.back() +
      "; on Fedora install libasan and libubsan, and for clang on Debian libclang-rt-dev");
}

/// The user's own setting comes last, where a sanitizer lets it win.
void prepend(const char* name, const std::string& value) {
  const char* const own = std::getenv(name);
  setenv(name, (own == nullptr ? value : value + ':' + own).c_str(), 1);
}

}  // namespace

void require_sanitizer_runtime(char** argv) {
  const bool is_loaded = dlsym(RTLD_DEFAULT, "__asan_init") != nullptr;
  if (const char* const earlier = std::getenv(earlier_preload)) {
    if (!is_loaded) throw UsageError("--debug could not load the sanitizer's runtime");
    setenv("LD_PRELOAD", earlier, 1);
    unsetenv(earlier_preload);
  }
  if (is_loaded) return;

  const std::string runtime = runtime_of(Compiler());
  setenv(earlier_preload, variable("LD_PRELOAD").c_str(), 1);
  prepend("LD_PRELOAD", runtime);
  // An abort is a crash like any other: the answers so far are written, and the case is named.
  // The names of templates would make a stack fill the screen.
  const std::string both = "abort_on_error=1:stack_trace_format='    #%n %L'";
  prepend("ASAN_OPTIONS", both + ":detect_leaks=0:allocator_may_return_null=1:print_legend=0");
  prepend("UBSAN_OPTIONS", both + ":print_stacktrace=1");
  execv(detail::path_of_executable().c_str(), argv);
  throw std::system_error(errno, std::generic_category(), "cannot start again for --debug");
}

}  // namespace statewalk::driver
