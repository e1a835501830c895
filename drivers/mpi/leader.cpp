#include <algorithm>
#include <utility>

#include <statewalk/core/detail/names.hpp>
#include <statewalk/search/detail/engines.hpp>

#include "mpi/ranks.hpp"
#include "mpi/shared_case.hpp"
#include "table.hpp"

namespace statewalk::driver {
namespace {

/// Throws UsageError unless breadth-first search answers the request.
void require_breadth_first(const detail::Puzzle& puzzle, const detail::Request& request,
                           const Question& question) {
  if (!request.question && puzzle.uses("answer")) {
    throw UsageError(
        "statewalk-mpi cannot share the searches of a puzzle's own `answer`; put a question with "
        "--ask, or use statewalk");
  }
  const auto engines = detail::engines();
  const auto bfs = std::ranges::find(engines, Engine::bfs, &detail::EngineInfo::engine);
  if (bfs->answers({question, {.cost = puzzle.uses("cost")}})) return;
  const char* const cause = bfs->answers({question, {}})         ? ", since moves have a `cost`"
                            : bfs->answers({{question.ask}, {}}) ? " with a count"
                                                                 : "";
  throw UsageError("statewalk-mpi searches breadth-first, which cannot answer '" +
                   std::string(detail::name_of(question.ask)) + "'" + cause + "; use statewalk");
}

/// Gives the order for each search.
class LeadingCase final : public SharedCase {
 public:
  LeadingCase(SharedCase&& shared, const detail::Puzzle& puzzle)
      : SharedCase(std::move(shared)), puzzle_(puzzle) {}

  [[nodiscard]] detail::Answer solve(const detail::Request& request,
                                     detail::Job& job) const override {
    // After UNKNOWN, --show has a short beam search find something to draw.
    if (job.options.engine != Engine::bfs) return own_->solve(request, job);
    const Question asked = request.question ? *request.question : question();
    require_breadth_first(puzzle_, request, asked);
    network_.gather(Order{Order::solve, asked});
    return SharedCase::solve(request, job);
  }

  [[nodiscard]] std::vector<std::string> count_states(const Question& question, detail::Job& job,
                                                      bool draws) const override {
    network_.gather(Order{Order::count_states, question, draws});
    return SharedCase::count_states(question, job, draws);
  }

 private:
  const detail::Puzzle& puzzle_;
};

/// Gives the order for each step of reading, once it has succeeded.
class LeadingRun final : public detail::Run {
 public:
  LeadingRun(std::unique_ptr<detail::Run> own, const detail::Puzzle& puzzle,
             detail::Network& network, std::vector<detail::RankLoad>& loads)
      : own_(std::move(own)), puzzle_(puzzle), network_(network), loads_(loads) {}

  void begin_file(judge::Reader& in) override {
    network_.gather(Order{Order::open_file});
    own_->begin_file(in);
    network_.gather(Order{Order::begin_file});
  }

  [[nodiscard]] bool next_case(judge::Reader& in) override {
    const bool is_found = own_->next_case(in);
    network_.gather(Order{Order::next_case});
    return is_found;
  }

  [[nodiscard]] bool finds_cases() const override { return own_->finds_cases(); }

  [[nodiscard]] std::unique_ptr<detail::Case> read(judge::Reader& in) override {
    SharedCase shared(own_->read(in), network_, loads_);
    network_.gather(Order{Order::read});
    return std::make_unique<LeadingCase>(std::move(shared), puzzle_);
  }

 private:
  std::unique_ptr<detail::Run> own_;
  const detail::Puzzle& puzzle_;
  detail::Network& network_;
  std::vector<detail::RankLoad>& loads_;
};

class OtherRanks final : public Followers {
 public:
  OtherRanks(detail::Network& network, const detail::Puzzle& puzzle)
      : network_(network), puzzle_(puzzle) {}

  std::unique_ptr<detail::Run> lead(std::unique_ptr<detail::Run> run) override {
    return std::make_unique<LeadingRun>(std::move(run), puzzle_, network_, loads_);
  }

  void on_input(std::string_view text) override {
    for (detail::Message& outbox : network_.outboxes) detail::append_text(text, outbox);
    network_.gather(Order{Order::take_input});
  }

  [[nodiscard]] std::vector<std::vector<std::string>> statistics() const override {
    detail::RankLoad sum;
    detail::RankLoad most;
    for (const detail::RankLoad& load : loads_) {
      sum.states += load.states;
      sum.bytes_sent += load.bytes_sent;
      sum.exchanging += load.exchanging;
      most.states = std::max(most.states, load.states);
      most.peak_bytes = std::max(most.peak_bytes, load.peak_bytes);
    }
    const auto for_a_state = [&](std::uint64_t amount) {
      return static_cast<double>(amount) / static_cast<double>(sum.states);
    };
    return {{"ranks", std::to_string(loads_.size())},
            {"fullest rank to mean", fixed(for_a_state(most.states * loads_.size()), 4)},
            {"peak memory of a rank", in_mebibytes(most.peak_bytes)},
            {"bytes sent a state", fixed(for_a_state(sum.bytes_sent), 1)},
            {"seconds in exchanges", in_seconds(sum.exchanging / loads_.size())}};
  }

 private:
  detail::Network& network_;
  const detail::Puzzle& puzzle_;
  std::vector<detail::RankLoad> loads_;
};

}  // namespace

Exit lead(detail::Network& network, const Command& command, Invocation invocation) {
  if (invocation.puzzle().uses("verdict") && !invocation.arguments.has("states"))
    throw UsageError("statewalk-mpi can count the states of a two-player game, but not solve it");
  OtherRanks others(network, invocation.puzzle());
  invocation.followers = &others;
  return command.run(invocation);
}

}  // namespace statewalk::driver
