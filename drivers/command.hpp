#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <statewalk/core/usage_error.hpp>
#include <statewalk/plugin/detail/registry.hpp>
#include <statewalk/space/detail/puzzle.hpp>

namespace statewalk::driver {

enum class Exit : std::uint8_t {
  ok = 0,
  fault = 1,    ///< `check`, `stress`, `play` or `--expect` found one.
  error = 2,    ///< Bad usage, bad input or a failed write: any exception ends in this.
  unknown = 3,  ///< A limit stopped some case.
  interrupted = 130,
};

/// A flag, with all that help says about it.
struct Flag {
  std::string_view name;   ///< Without dashes; "output,o" also has a short form.
  std::string_view value;  ///< What help calls its value; empty for a switch.
  std::string_view help;
  bool repeats = false;
  std::span<const std::string_view>
      choices{};  ///< If these are its only values; the default first.

  [[nodiscard]] std::string long_name() const {
    return std::string(name.substr(0, name.find(',')));
  }
};

/// The flags that a command was given, and its operands. A bad value throws UsageError.
class Arguments {
 public:
  /// Parses `words`, which follow the command's name, with Boost.Program_options.
  Arguments(const std::vector<std::string>& words, const std::vector<Flag>& flags);

  [[nodiscard]] bool has(std::string_view flag) const { return values_.contains(flag); }
  [[nodiscard]] std::vector<std::string> all(std::string_view flag) const;
  [[nodiscard]] std::optional<std::string> text(std::string_view flag) const;
  [[nodiscard]] std::optional<std::int64_t> integer(std::string_view flag, std::int64_t least,
                                                    std::int64_t most = unbounded) const;
  /// A positive number of seconds.
  [[nodiscard]] std::optional<Seconds> seconds(std::string_view flag) const;
  /// One of the flag's choices; the first if it is absent.
  [[nodiscard]] std::string choice(const Flag& flag) const;
  /// As if the flag had been given just this value.
  void set(const std::string& flag, const std::string& value) { values_[flag] = {value}; }
  /// The names of the flags that were given.
  [[nodiscard]] std::vector<std::string> given() const;

  /// The words that are no flags, up to `--`: PROBLEM first.
  [[nodiscard]] const std::vector<std::string>& operands() const { return operands_; }
  /// The words after `--`.
  [[nodiscard]] const std::vector<std::string>& trailing() const { return trailing_; }

 private:
  std::map<std::string, std::vector<std::string>, std::less<>> values_;
  std::vector<std::string> operands_;
  std::vector<std::string> trailing_;
};

/// The table of `flags` for --help.
std::string describe(const std::vector<Flag>& flags, const std::string& caption);

/// The other processes of statewalk-mpi, which read the same cases and share each search.
class Followers {
 public:
  virtual ~Followers() = default;

  /// `run`, with each of its steps and searches repeated by them.
  virtual std::unique_ptr<detail::Run> lead(std::unique_ptr<detail::Run> run) = 0;
  /// Is given each piece of the input as it is read.
  virtual void on_input(std::string_view text) = 0;
  /// For --stats: rows about the last search.
  [[nodiscard]] virtual std::vector<std::vector<std::string>> statistics() const = 0;
};

/// What a command works with.
struct Invocation {
  Arguments arguments;
  detail::Registry registry;
  /// If the first operand is a source file: the puzzle that it registers.
  const detail::Puzzle* compiled = nullptr;
  Followers* followers = nullptr;

  /// The puzzle that the first operand names.
  [[nodiscard]] const detail::Puzzle& puzzle() const;
  /// Its settings, from --set.
  [[nodiscard]] Settings settings() const;
  [[nodiscard]] std::unique_ptr<detail::Run> start() const;
  /// The operands after PROBLEM; "-", standard input, if there are none.
  [[nodiscard]] std::vector<std::string> files() const;
};

/// A subcommand.
struct Command {
  std::string_view name;
  std::string_view operands;  ///< As in the usage line: "PROBLEM [FILE...]".
  std::string_view summary;
  std::vector<Flag> flags;  ///< Its own.
  bool searches;            ///< Whether it takes the flags of search_flags.hpp too.
  std::string_view examples;
  Exit (*run)(const Invocation&);
  /// For the help, if the operands have a FILE.
  std::string_view without_file = "Without a FILE, or for -, it reads standard input.";

  [[nodiscard]] bool takes(std::string_view operand) const {
    return operands.find(operand) != std::string_view::npos;
  }
};

/// Those that every command takes.
std::vector<Flag> common_flags();

/// Removes the command's name from `words`. Null if there is none; an unknown one throws
/// UsageError.
const Command* take_command(std::vector<std::string>& words, const std::vector<Command>& commands);

// Each is defined in commands/NAME.cpp.
Command list_command();
Command solve_command();
Command count_command();
Command play_command();
Command export_command();
Command analyze_command();
Command generate_command();
Command check_command();
Command stress_command();
Command new_command();

}  // namespace statewalk::driver
