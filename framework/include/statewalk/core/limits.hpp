#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

#include <statewalk/core/question.hpp>

namespace statewalk {

using Seconds = std::chrono::duration<double>;

/// What stopped a search before it had an answer. `width` is that of a beam's only pass.
enum class Stop : std::uint8_t { time, nodes, memory, cancelled, width };

/// How far a running search has come.
struct Progress {
  std::uint64_t nodes = 0;
  Seconds elapsed{};
  std::string_view activity{};  ///< Empty while searching; else, say, the table being built.
};

/// What a search may use. One that meets a limit reports Status::unknown, never a wrong answer.
struct Limits {
  std::optional<Seconds> time{};
  /// A search may pass it by the siblings of the nodes on its path.
  std::uint64_t nodes = unlimited;
  /// Resident bytes of the whole process. By default, half of the memory that it may use.
  std::optional<std::size_t> memory{};
  /// Above 1, a long depth-first search is split into subtrees, unless `nodes` is set.
  unsigned threads = 1;
  /// Set the flag, from any thread or a signal handler, to stop the search.
  const std::atomic<bool>* cancel = nullptr;
  /// Called every few milliseconds, on the thread that started the search.
  std::function<void(const Progress&)> on_progress{};
};

}  // namespace statewalk
