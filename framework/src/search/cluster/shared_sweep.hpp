#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include <statewalk/search/detail/network_cluster.hpp>

#include "search/store/expansion.hpp"

namespace statewalk::detail {

/// The states of one depth after another, shared among the ranks of a Network.
///
/// A state's hash names the rank that owns it, which keeps it in an ordinary StateStore. A depth
/// takes several rounds. In each, a rank expands some of its states, sends every successor to its
/// owner, and stores those that it is sent. Each store learns a key layout of its own, so a state
/// is hashed and sent as its packed bytes, and never as a key.
///
/// All ranks must make the same calls. So they may decide only by the Layer that a call returns,
/// which is the same on all, and not by their own budgets.
class SharedSweep {
 public:
  /// States from one rank that have just been inserted, and the tag that came with each.
  struct Arrivals {
    const Batch& batch;
    std::size_t sender;
    std::span<const Byte* const> tags;
  };

  /// What a search sends along with each state, if anything.
  struct Tags {
    /// For the successor of a stored state. A start has its place among them as its `choice`.
    std::function<void(std::uint64_t parent, Choice choice, Message& tag)> write{};
    /// True if the search has its answer, and needs no more states.
    std::function<bool(const Arrivals&)> read{};
  };

  struct Layer {
    std::uint64_t states = 0;  ///< On all ranks.
    bool is_answered = false;
    bool is_stopped = false;  ///< Whether a rank has met a limit. All budgets have then stopped.

    [[nodiscard]] bool goes_on() const { return states != 0 && !is_answered && !is_stopped; }
  };

  SharedSweep(Network& network, Expander& expander, KeyPayload payload, Job& job, Tags tags);

  /// Makes the start states the first layer.
  Layer start();
  /// Makes the successors of `parents`, which lie in this layer, the next layer.
  Layer advance(const Parents& parents);
  /// Tells every rank the load of each, and gives the budget the use of all their stores.
  std::vector<RankLoad> finish();

  [[nodiscard]] const StateStore& store() const { return scratch_.store; }
  /// This rank's share of the layer.
  [[nodiscard]] Parents share() const { return {first_, store().size() - first_}; }

 private:
  /// What each rank tells all the others in a round.
  struct Status {
    std::uint64_t nodes = 0;     // In this round,
    std::uint64_t expanded = 0;  // likewise.
    std::uint64_t share = 0;     // Of the layer so far.
    std::uint64_t stored = 0;
    bool has_sent = false;
    bool is_answered = false;
    std::optional<Stop> stop{};
  };

  /// Runs rounds until no rank has more to send. `send` fills the outboxes, unless it is done.
  Layer fill_layer(const std::function<void()>& send);
  Status exchange();

  void send_starts();
  void send_successors(const Parents& parents, std::size_t& at);
  void write_states();
  Message& post(std::size_t place);
  void post_tag(std::uint64_t parent, Choice choice, Message& outbox);
  [[nodiscard]] std::size_t bytes_posted() const;

  void receive(std::size_t sender);
  const Byte* read_states(const Byte* in, const Byte* end);

  Network& network_;
  Expander& expander_;
  const StateFormat format_;
  const KeyPayload payload_;
  Job& job_;
  const Tags tags_;
  Scratch scratch_;
  Batch& batch_ = scratch_.batch;
  std::optional<Expansion> expansion_;

  std::uint64_t first_ = 0;  // Of the layer.
  std::size_t parents_a_round_ = 16;
  Status status_;
  Message tag_;
  std::vector<const Byte*> tags_read_;
  StoreUse use_;
  RankLoad load_;
};

}  // namespace statewalk::detail
