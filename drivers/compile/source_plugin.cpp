#include "compile/source_plugin.hpp"

#include <algorithm>
#include <cstdlib>
#include <unistd.h>

#include <statewalk/core/detail/system.hpp>
#include <statewalk/core/detail/text.hpp>
#include <statewalk/core/usage_error.hpp>
#include <statewalk/plugin/detail/registration.hpp>

#include "compile/cache.hpp"
#include "compile/compiler.hpp"
#include "compile/files.hpp"
#include "layout.hpp"
#include "output.hpp"

namespace statewalk::driver {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

Words operator+(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

/// A part of the installation, or of the build tree, that this program is in.
fs::path installed(std::string_view relative_path) {
  const fs::path path = fs::path(detail::path_of_executable()).parent_path() / relative_path;
  if (fs::exists(path)) return fs::canonical(path);
  throw UsageError(
      "a source file needs statewalk's headers and library beside the command, and there is no " +
      path.lexically_normal().string());
}

/// Whether the file's first directives are includes, up to that of the framework. Otherwise it may
/// set a macro for the headers, and they must not be included ahead of it.
bool can_follow_prelude(const std::string& text) {
  for (std::string line : detail::lines_of(text)) {
    std::erase_if(line, [](char c) { return c == ' ' || c == '\t' || (c & 0x80) != 0; });
    if (!line.starts_with('#')) continue;
    if (!line.starts_with("#include<") && !line.starts_with("#include\"statewalk/")) return false;
    if (line.find("statewalk/plugin.hpp") != std::string::npos) return true;
  }
  return false;
}

/// A puzzle that makes a Solver of its own can ask it for any engine, with one of these words.
bool may_choose_engine(const std::string& text) {
  return text.find("Engine::") != std::string::npos || text.find(".engine") != std::string::npos;
}

class SourceBuilder {
 public:
  SourceBuilder(fs::path source, Build build) : source_(std::move(source)), build_(build) {
    const std::optional<std::string> text =
        fs::is_regular_file(source_) ? contents_of(source_) : std::nullopt;
    if (!text) throw UsageError("cannot read the source file '" + source_.string() + "'");
    if (build_ == Build::debug) setenv(detail::debugged_source, source_.c_str(), 1);
    uses_prelude_ = can_follow_prelude(*text);
    if (build_ == Build::solve_only && (!uses_prelude_ || may_choose_engine(*text)))
      build_ = Build::release;
  }

  void load(const std::function<void(const fs::path&)>& open) {
    const auto opens = [&](const std::optional<Cache::Entry>& entry) {
      try {
        if (entry) open(entry->product);
        return entry.has_value();
      } catch (const UsageError&) {
        return false;
      }
    };
    if (opens(cache_.find(recipe(build_)))) return;
    if (build_ == Build::solve_only && opens(cache_.find(recipe(Build::release)))) return;

    const ScratchFolder scratch;
    write_file(scratch / "prelude.hpp", "#include <statewalk/plugin/detail/prelude.hpp>\n");
    const fs::file_time_type began = fs::last_write_time(scratch / "prelude.hpp");
    const Words shared_inputs = uses_prelude_ ? precompile(scratch, began) : Words{};
    Cache::Entry built = compile(scratch);
    if (build_ == Build::solve_only && includes_choice_of_engine(built.inputs)) {
      build_ = Build::release;
      built = compile(scratch);
    }
    built.inputs = built.inputs + shared_inputs;
    if (!opens(cache_.store(recipe(build_), built, began))) open(built.product);
  }

 private:
  /// Those for the precompiled header too.
  [[nodiscard]] Words flags() const {
    Words words{"-std=c++20",
                "-fPIC",
                "-pthread",
                "-fvisibility=hidden",
                "-fvisibility-inlines-hidden",
                "-I" + include_.string()};
    if (!layout::boost_include.empty())
      words.push_back("-isystem" + std::string(layout::boost_include));
    if (build_ == Build::debug) {
      words = words + Words{"-O0",
                            "-g",
                            "-D_GLIBCXX_ASSERTIONS",
                            "-fsanitize=address,undefined",
                            "-fno-sanitize-recover=all",
                            "-Wall",
                            "-Wno-sign-compare"};
    } else {
      words = words + Words{"-O2", build_ == Build::checked ? "-D_GLIBCXX_ASSERTIONS" : "-DNDEBUG"};
    }
    return words + own_flags_;
  }

  [[nodiscard]] std::string setting() const {
    std::string text = statewalk_version() + ('\n' + compiler_.identity());
    for (const std::string& flag : flags()) text += flag + '\n';
    // The user's flags may hold relative paths.
    return own_flags_.empty() ? text : text + fs::current_path().string() + '\n';
  }

  [[nodiscard]] Cache::Recipe recipe(Build build) const {
    return {setting() + stamp_of(library_) + '\n' + fs::absolute(source_).string() +
                (build == Build::solve_only ? "\nsolve only" : ""),
            ".so"};
  }

  /// The files that the compiler has read, less our own temporary ones.
  static Words inputs_of(const ScratchFolder& scratch) {
    Words inputs = prerequisites_in(contents_of(scratch / "inputs.d").value_or(""));
    std::erase_if(
        inputs, [&](const std::string& file) { return file.starts_with((scratch / "").native()); });
    return inputs;
  }

  static Words listing_inputs(const ScratchFolder& scratch) {
    return {"-MD", "-MT", "product", "-MF", scratch / "inputs.d"};
  }

  /// Puts the precompiled header beside prelude.hpp, where both g++ and clang look for it, and
  /// returns what it was made from. Without one, they read the header itself.
  [[nodiscard]] Words precompile(const ScratchFolder& scratch, fs::file_time_type began) const {
    const fs::path beside = scratch / "prelude.hpp.gch";
    // clang refuses a precompiled header if a file that it came from has been touched.
    const Cache::Recipe header{setting(), ".gch", true};
    if (const std::optional<Cache::Entry> kept = cache_.find(header)) {
      // A hard link or a copy outlives the deletion of the cache.
      std::error_code error;
      fs::create_hard_link(kept->product, beside, error);
      if (error) fs::copy_file(kept->product, beside, error);
      if (!error) return kept->inputs;
      fs::remove(beside, error);
    }
    // It is made from an installed file, which clang requires to stay where it was.
    Words arguments =
        flags() + listing_inputs(scratch) +
        Words{"-x", "c++-header", include_ / "statewalk/plugin/detail/prelude.hpp", "-o", beside};
    if (compiler_.is_clang()) arguments.emplace_back("-fpch-instantiate-templates");
    if (!compiler_.run(arguments).succeeded()) {
      fs::remove(beside);
      return {};  // The source's own build will say why.
    }
    const Cache::Entry built{beside, inputs_of(scratch)};
    static_cast<void>(cache_.store(header, built, began));
    return built.inputs;
  }

  [[nodiscard]] Cache::Entry compile(const ScratchFolder& scratch) const {
    const fs::path product = scratch / "plugin.so";
    Words arguments = flags() + listing_inputs(scratch) + Words{"-shared", "-pipe"};
    if (uses_prelude_) arguments = arguments + Words{"-include", scratch / "prelude.hpp"};
    if (build_ == Build::solve_only)
      arguments = arguments + Words{"-include", "statewalk/plugin/detail/solve_only.hpp"};
    // The linker words a missing function better than the loader, but a sanitizer's come later.
    if (build_ != Build::debug && own_flags_.empty()) arguments.emplace_back("-Wl,-z,defs");
    if (isatty(STDERR_FILENO) != 0 && words_of_variable("NO_COLOR").empty()) {
      arguments.emplace_back("-fdiagnostics-color=always");
    }
    // To the compiler, a name that begins with @ or - is no file.
    const bool looks_like_flag = source_.native().find_first_of("@-") == 0;
    const ProcessResult ran = compiler_.run(
        arguments + Words{looks_like_flag ? "." / source_ : source_, library_, "-o", product});
    write_err(ran.out + ran.err);
    if (!ran.succeeded()) throw UsageError("'" + source_.string() + "' did not compile");
    return {product, inputs_of(scratch)};
  }

  [[nodiscard]] bool includes_choice_of_engine(const Words& inputs) const {
    return std::ranges::any_of(inputs, [&](const std::string& file) {
      return !file.starts_with(include_.native()) &&
             may_choose_engine(contents_of(file).value_or(""));
    });
  }

  fs::path source_;
  Build build_;
  bool uses_prelude_ = false;
  const fs::path include_ = installed(layout::include);
  const fs::path library_ = installed(layout::library);
  const Words own_flags_ = words_of_variable("CXXFLAGS");
  const Compiler compiler_;
  const Cache cache_;
};

}  // namespace

bool is_source_file(const fs::path& file) {
  const fs::path extension = file.extension();
  return extension == ".cpp" || extension == ".cc" || extension == ".cxx";
}

void load_source(const fs::path& source, Build build,
                 const std::function<void(const fs::path&)>& load) {
  SourceBuilder(source, build).load(load);
}

}  // namespace statewalk::driver
