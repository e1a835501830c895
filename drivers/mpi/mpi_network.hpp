#pragma once

// Every call of MPI is behind this header.

#include <cstddef>
#include <stdexcept>
#include <string_view>

#include <statewalk/search/detail/network.hpp>

namespace statewalk::driver {

/// Starts MPI, and ends it. If a call of MPI fails, MPI itself ends the job.
class MpiSession {
 public:
  MpiSession(int& argc, char**& argv);
  MpiSession(const MpiSession&) = delete;
  MpiSession& operator=(const MpiSession&) = delete;
  ~MpiSession();
};

/// Thrown on every rank once one of them has left. On rank 0 it says which, and why.
struct RankLeft : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// All the processes of the job. For one thread at a time.
class MpiNetwork final : public detail::Network {
 public:
  explicit MpiNetwork(const MpiSession& session);

  void exchange() override;
  /// Takes the place of this rank's next exchange, and is the last. It does nothing if another rank
  /// has left already.
  void leave(std::string_view reason);

  /// How many ranks share this one's memory, itself included.
  const std::size_t ranks_on_machine;

 private:
  /// Returns the first rank that is leaving, or `ranks`.
  std::size_t transfer(bool is_leaving) noexcept;

  bool has_ended_ = false;
};

}  // namespace statewalk::driver
