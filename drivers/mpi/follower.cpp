#include <algorithm>
#include <deque>
#include <optional>
#include <string>

#include <statewalk/judge/reader.hpp>

#include "mpi/muted.hpp"
#include "mpi/ranks.hpp"
#include "mpi/shared_case.hpp"
#include "search_flags.hpp"
#include "watch/supervisor.hpp"

namespace statewalk::driver {
namespace {

/// Rank 0 prints the notes about the puzzle's members.
std::unique_ptr<detail::Run> start_quietly(const Invocation& invocation) {
  const Muted notes(STDERR_FILENO);
  return invocation.start();
}

class Follower {
 public:
  Follower(detail::Network& network, const Invocation& invocation)
      : network_(network), invocation_(invocation) {
    supervisor_.begin({.place = "rank " + std::to_string(network.rank), .is_timed = false});
  }

  void obey(const Order& order) {
    switch (order.kind) {
      case Order::open_file:
        value_.reset();
        input_.clear();
        reader_.emplace([this](std::span<char> buffer) { return take_input(buffer); }, "the input",
                        invocation_.puzzle().format,
                        judge::ReaderOptions{.strict = invocation_.arguments.has("strict")});
        break;
      case Order::take_input:
        input_.emplace_back(detail::text_in(network_.inboxes.front()));
        break;
      case Order::begin_file:
        run_->begin_file(*reader_);
        break;
      case Order::next_case:
        value_.reset();
        static_cast<void>(run_->next_case(*reader_));
        break;
      case Order::read:
        value_.emplace(run_->read(*reader_), network_, loads_);
        break;
      case Order::solve:
      case Order::count_states:
        search(order);
        break;
    }
  }

 private:
  /// The reader is given the same pieces as that of rank 0, so it asks for no more than have come.
  std::size_t take_input(std::span<char> buffer) {
    const std::size_t size = input_.at(0).copy(buffer.data(), buffer.size());
    input_.pop_front();
    return size;
  }

  void search(const Order& order) {
    detail::in_own_job(options_, [&](detail::Job& job) {
      if (order.kind == Order::solve) {
        static_cast<void>(value_->solve({order.question}, job));
      } else {
        static_cast<void>(value_->count_states(order.question, job, order.draws));
      }
    });
  }

  /// It is for rank 0 to report a search that is stuck, so that must lose patience first.
  static constexpr int patience = 64;

  detail::Network& network_;
  const Invocation& invocation_;
  const Options options_ = search_options(invocation_);
  Supervisor supervisor_{options_.limits, patience};
  const std::unique_ptr<detail::Run> run_ = start_quietly(invocation_);
  std::deque<std::string> input_;
  std::optional<judge::Reader> reader_;
  std::vector<detail::RankLoad> loads_;
  std::optional<SharedCase> value_;
};

}  // namespace

void follow(detail::Network& network, const Invocation& invocation) {
  Follower follower(network, invocation);
  while (true) follower.obey(network.gather(Order{}).front());
}

}  // namespace statewalk::driver
