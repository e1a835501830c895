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

/// The includes that a file begins with, without blanks. Only these may be precompiled, since any
/// other directive may set a macro for the headers after it.
std::string leading_includes(const std::string& text) {
  std::string includes;
  for (std::string line : detail::lines_of(text)) {
    std::erase_if(line, [](char c) { return c == ' ' || c == '\t' || (c & 0x80) != 0; });
    if (!line.starts_with('#')) continue;
    if (!line.starts_with("#include<") && !line.starts_with("#include\"statewalk/")) break;
    includes += line;
  }
  return includes;
}

/// Whether a plugin exports the symbol that search/solver.hpp explains.
bool makes_solver(const fs::path& plugin) {
  return contents_of(plugin).value_or("").find("statewalk_makes_solver") != std::string::npos;
}

class SourceBuilder {
 public:
  SourceBuilder(fs::path source, Build build) : source_(std::move(source)), build_(build) {
    const std::optional<std::string> text =
        fs::is_regular_file(source_) ? contents_of(source_) : std::nullopt;
    if (!text) throw UsageError("cannot read the source file '" + source_.string() + "'");
    if (build_ == Build::debug) setenv(detail::debugged_source, source_.c_str(), 1);
    text_ = *text;
    const std::string includes = leading_includes(text_);
    uses_prelude_ = includes.find("statewalk/plugin.hpp") != std::string::npos;
    uses_whole_library_ = includes.find("#include<bits/stdc++.h>") != std::string::npos;
    if (!uses_prelude_) build_ = std::max(build_, Build::release);
  }

  void load(const std::function<void(const fs::path&)>& open) {
    const auto opens = [&](const std::optional<Cache::Entry>& entry) {
      try {
        if (entry) open(entry->product);
        return entry.has_value();
      } catch (const UnloadableLibrary&) {
        return false;
      }
    };
    if (opens(cache_.find(recipe(build_)))) return;
    if (build_ == Build::solve_only && opens(cache_.find(recipe(Build::release)))) return;

    const ScratchFolder scratch;
    write_file(scratch / "prelude.hpp", "#include <statewalk/plugin/detail/prelude.hpp>\n");
    const Moment began = changed_at(scratch / "prelude.hpp");
    const Words shared_inputs = uses_prelude_ ? precompile(scratch, began) : Words{};
    Cache::Entry built = compile(scratch);
    if (build_ == Build::solve_only && makes_solver(built.product)) {
      build_ = Build::release;
      built = compile(scratch);
    }
    built.inputs = built.inputs + shared_inputs;
    if (!opens(cache_.store(recipe(build_), built, began))) open(built.product);
  }

 private:
  /// Those for the precompiled header too. The user's own come after these.
  [[nodiscard]] Words flags() const {
    // CMake's default dialect too, less its two macros with names that a puzzle might use.
    Words words{"-std=gnu++20",
                "-Ulinux",
                "-Uunix",
                "-fPIC",
                "-pthread",
                "-fvisibility=hidden",
                "-fvisibility-inlines-hidden",
                "-I" + include_.string()};
    if (uses_whole_library_) words.emplace_back("-DSTATEWALK_DETAIL_WHOLE_LIBRARY");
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
    return words;
  }

  [[nodiscard]] std::string setting() const {
    std::string text = statewalk_version() + ('\n' + compiler_.identity());
    for (const std::string& flag : flags() + own_flags_) text += flag + '\n';
    // The user's flags may hold relative paths.
    return own_flags_.empty() ? text : text + fs::current_path().string() + '\n';
  }

  [[nodiscard]] Cache::Recipe recipe(Build build) const {
    // With the text as it was beforehand, a file that is replaced meanwhile matches no entry.
    return {setting() + stamp_of(library_) + '\n' + fs::absolute(source_).string() + '\n' +
                std::to_string(static_cast<int>(build)) + '\n' + text_,
            ".so"};
  }

  /// The files that the compiler has read, less our own temporary ones.
  static Words inputs_of(const ScratchFolder& scratch) {
    Words inputs = prerequisites_in(contents_of(scratch / "inputs.d").value_or(""));
    std::erase_if(
        inputs, [&](const std::string& file) { return file.starts_with((scratch / "").native()); });
    return inputs;
  }

  /// Likewise for the linker. The framework's own library is part of the recipe.
  [[nodiscard]] Words linked_inputs_of(const ScratchFolder& scratch) const {
    const std::string rules = contents_of(scratch / "linked.d").value_or("");
    Words inputs = prerequisites_in(rules.substr(0, rules.find("\n\n")));
    std::ranges::sort(inputs);
    inputs.erase(std::unique(inputs.begin(), inputs.end()), inputs.end());
    std::erase_if(inputs,
                  [&](const std::string& file) { return file == library_ || !fs::exists(file); });
    return inputs;
  }

  static Words listing_inputs(const ScratchFolder& scratch) {
    return {"-MD", "-MT", "product", "-MF", scratch / "inputs.d"};
  }

  /// Puts the precompiled header beside prelude.hpp, where both g++ and clang look for it, and
  /// returns what it was made from. Without one, they read the header itself.
  [[nodiscard]] Words precompile(const ScratchFolder& scratch, Moment began) {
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
    // It is made from an installed file, which clang requires to stay where it was. Without -c, a
    // library among the user's flags would start the linker.
    Words arguments =
        flags() + own_flags_ + listing_inputs(scratch) +
        Words{"-c", "-x",  "c++-header", include_ / "statewalk/plugin/detail/prelude.hpp",
              "-o", beside};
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
    // Collecting its garbage would take g++ a tenth of the time.
    if (!compiler_.is_clang()) arguments.emplace_back("--param=ggc-min-heapsize=524288");
    if (uses_prelude_) arguments = arguments + Words{"-include", scratch / "prelude.hpp"};
    if (build_ == Build::solve_only)
      arguments = arguments + Words{"-include", "statewalk/plugin/detail/solve_only.hpp"};
    if (!own_flags_.empty()) {
      arguments =
          arguments + Words{"-Xlinker", "--dependency-file=" + (scratch / "linked.d").string()};
    }
    // The linker words a missing function better than the loader, but a sanitizer's come later.
    if (build_ != Build::debug && own_flags_.empty()) arguments.emplace_back("-Wl,-z,defs");
    if (isatty(STDERR_FILENO) != 0 && variable("NO_COLOR").empty()) {
      arguments.emplace_back("-fdiagnostics-color=always");
    }
    // To the compiler, a name that begins with @ or - is no file.
    const bool looks_like_flag = source_.native().find_first_of("@-") == 0;
    arguments.emplace_back(looks_like_flag ? "." / source_ : source_);
    // The linker takes from a library only what the files before it lack.
    const ProcessResult ran =
        compiler_.run(arguments + own_flags_ + Words{library_, "-o", product});
    write_err(ran.out + ran.err);
    if (!ran.succeeded()) throw UsageError("'" + source_.string() + "' did not compile");
    return {product, inputs_of(scratch) + linked_inputs_of(scratch)};
  }

  fs::path source_;
  std::string text_;
  Build build_;
  bool uses_prelude_ = false;
  bool uses_whole_library_ = false;
  const fs::path include_ = installed(layout::include);
  const fs::path library_ = installed(layout::library);
  const Words own_flags_ = detail::words_of(variable("CXXFLAGS"));
  const Compiler compiler_;
  Cache cache_;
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
